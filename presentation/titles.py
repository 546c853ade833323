"""What the methods, measures and calendars that the analysis knows by key are called."""

METHOD_NAMES = {
    "kprototypes": "K-prototypes",
    "kmeans": "K-means",
    "pcamix": "PCAmix + K-means",
    "kmedoids": "K-medoids",
    "two-step": "Two-step",
    "ward": "Ward linkage",
    "average-kmeans": "Average link + K-means",
    "complete": "Complete linkage",
    "average": "Average linkage",
    "centroid": "Centroid linkage",
    "single": "Single linkage",
    "kmodes": "K-modes",
}
SCHEDULE_METHOD_NAMES = {"exact": "Exact best", "kmeans": "K-means rule"}
TRIP_METHOD_NAMES: dict[str, str] = {
    "optics": "Whole trips (OPTICS)",
    "traclus": "Shared corridors (TRACLUS)",
    "convoys": "Convoys",
    "flocks": "Flocks",
    "moving-clusters": "Moving clusters",
    "close-segments": "Close for a length of time",
    "rectangles": "Same rectangle, similar times",
}
DISTANCE_NAMES: dict[str, str] = {
    "destination": "Common destination",
    "origin": "Common origin",
    "origin-destination": "Common origin and destination",
    "route": "Route similarity",
}
USE_NAMES: dict[str, str] = {
    "number": "Number",
    "category": "Category",
    "ordered": "Ordered category",
    "ignore": "Not clustered",
}
MEASURE_TITLES: dict[str, str] = {
    "travel_time": "Travel time",
    "volume": "Volume",
    "speed": "Speed",
    "occupancy": "Occupancy",
}
CALENDAR_NAMES = {
    "US": "United States", "CA": "Canada", "MX": "Mexico", "GB-ENG": "England", "IE": "Ireland",
    "AU": "Australia", "NZ": "New Zealand", "TW": "Taiwan", "JP": "Japan", "KR": "South Korea",
    "CN": "China", "SG": "Singapore", "DE": "Germany", "FR": "France", "NL": "Netherlands",
    "BE": "Belgium", "ES": "Spain", "IT": "Italy", "SE": "Sweden", "NO": "Norway",
    "DK": "Denmark", "FI": "Finland", "BR": "Brazil",
}  # fmt: skip
_TITLES = METHOD_NAMES | TRIP_METHOD_NAMES | MEASURE_TITLES | CALENDAR_NAMES


def title_of(key: str) -> str:
    return _TITLES.get(key, key)
