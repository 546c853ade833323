"""Maps that need no network: ordinary Charts in longitude and latitude, over stored outlines.

    map_chart("Zones", [Points(longitudes, latitudes, name="Zone 1")], units=settings.units)

Data that may straddle the 180th meridian goes through `unwrap_longitudes` first, all at once.
"""

from scenarist.presentation.maps.chart import MapView, fitted_view, map_chart, unwrap_longitudes

View = MapView  # TRANSITION

__all__ = ["MapView", "fitted_view", "map_chart", "unwrap_longitudes"]
