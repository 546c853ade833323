"""What the Data step and the memo say about a corridor's data: coverage, spans and findings."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from scenarist.analysis.inputs import FileReport
from scenarist.analysis.notes import Note
from scenarist.analysis.readers import findings
from scenarist.analysis.readers.corridor import CorridorData
from scenarist.presentation.messages import Reader, sentences, worded
from scenarist.presentation.wording import counted, listed

SOURCE_NAMES = {
    "detectors": "Detectors",
    "probe": "Probe travel times",
    "incident": "Incidents",
    "incidents": "Incidents",
    "work_zone": "Work zones",
    "special_event": "Special events",
    "weather": "Weather",
}
_DAY = pd.Timedelta(days=1)


def source_spans(data: CorridorData) -> pd.DataFrame:
    """source, start, end: the runs of days on which each source has something to say."""
    days = {}
    for source, shares in data.coverage.items():
        days[source] = shares.columns[shares.max() > 0].to_numpy()
    measured = data.weather.dropna(subset="precipitation_in")
    middles = measured["start"] + (measured["end"] - measured["start"]) / 2
    days["weather"] = np.unique(middles.dt.floor("D"))
    runs = [
        (source, run[0], run[-1] + _DAY)
        for source, dates in days.items()
        for run in np.split(dates, np.flatnonzero(np.diff(dates) > _DAY) + 1)
        if len(run)
    ]
    rows = [*runs, *data.log_spans.itertuples(index=False)]
    rows.sort(key=lambda row: list(SOURCE_NAMES).index(row[0]))
    return pd.DataFrame(rows, columns=["source", "start", "end"])


def source_lines(data: CorridorData) -> list[str]:
    """A sentence on each source that is present."""
    spans, lines = source_spans(data), []
    traffic_days = _days_in(spans[spans["source"].isin(list(data.coverage))])

    def period(source: str) -> str:
        own = spans[spans["source"] == source]
        if not len(own):
            return ""
        dates = f", {dates_text(own['start'].min(), own['end'].max())}"
        covered = _days_in(own).intersection(traffic_days)
        if source in data.coverage or len(covered) == len(traffic_days):
            return dates
        count = f"{len(covered):,}" if covered else "none"
        return (
            f"{dates}, covering {count} of the traffic data's {counted(len(traffic_days), 'day')}"
        )

    for source, places, noun, minutes in (
        ("detectors", data.stations, "station", data.detector_minutes),
        ("probe", data.segments, "segment", data.probe_minutes),
    ):
        if source in data.coverage:
            shares = data.coverage[source]
            lines.append(
                f"{SOURCE_NAMES[source]}: {counted(len(places), noun)} every {minutes} minutes on "
                f"{counted(shares.shape[1], 'day')}{period(source)}; "
                f"{_percent(shares.to_numpy().mean())} of those days' intervals were observed."
            )
        elif len(places):
            lines.append(f"A list of {counted(len(places), noun)}, with no readings yet.")
    for category, count in data.incidents["category"].value_counts().items():
        lines.append(f"{SOURCE_NAMES[str(category)]}: {count:,} logged{period(str(category))}.")
    if len(data.advisories):
        lines.append(f"Congestion reports and advisories: {len(data.advisories):,}, not counted.")
    if readings := data.weather["precipitation_in"].count():
        kind = "daily total" if data.weather_is_daily else "reading"
        gauge = f" from {data.gauge}" if data.gauge else ""
        lines.append(f"Weather: {counted(readings, kind)}{gauge}{period('weather')}.")
    elif (data.findings["source"] == "weather").any():
        lines.append("Weather: no reading can be trusted, so it is unknown throughout.")
    return lines


def headline(data: CorridorData) -> str:
    counts = data.findings.groupby("finding")["count"].sum()
    lost = int(counts[counts.index.isin(findings.LOST)].sum())
    filled = int(data.detectors["filled"].sum() + data.travel_times["filled"].sum())
    parts = []
    if lost:
        verb = "is" if lost == 1 else "are"
        parts.append(
            f"{counted(lost, 'reading')} could not be trusted and {verb} treated as missing"
        )
    if overlong := int(counts.get(findings.OVERLONG, 0)):
        parts.append(f"{counted(overlong, 'event was', 'events were')} set aside as far too long")
    if filled:
        parts.append(f"{counted(filled, 'interval was', 'intervals were')} filled in")
    return "; ".join(parts) + "." if parts else "No faulty readings were found."


def findings_table(data: CorridorData) -> pd.DataFrame:
    """file, source, station, finding, count, example: a row for each finding at each place."""
    found = data.findings
    table = found.assign(
        finding=[worded(Note(code)) for code in found["finding"]],
        example=[worded(each) if isinstance(each, Note) else each for each in found["example"]],
    )
    table = table.astype(dict.fromkeys(table, "str") | {"count": "int64"}).sort_values("example")
    grouped = table.groupby(["file", "source", "station", "finding"], as_index=False)
    merged = grouped.agg(count=("count", "sum"), example=("example", "first"))
    return merged.sort_values(["source", "finding", "station", "file"], ignore_index=True)


def findings_summary(data: CorridorData) -> pd.DataFrame:
    """A row for each kind of finding in each source, under headings for display."""
    rows, unread = [], worded(Note(findings.UNREAD))
    for (source, finding), own in findings_table(data).groupby(["source", "finding"]):
        own = own.sort_values("count", ascending=False, kind="stable")
        places = listed(own["station"].mask(own["station"] == "", own["file"]).unique(), 3)
        what, _, done = str(finding).partition(": ")
        example = own["example"].iloc[0] if finding == unread else own["example"].min()
        count = own["count"].sum()
        rows.append((SOURCE_NAMES[str(source)], what, done.capitalize(), count, places, example))
    headings = ["Source", "Finding", "What was done", "Count", "Where", "First example"]
    return pd.DataFrame(rows, columns=headings)


def notes_by_file(reports: Iterable[FileReport], reader: Reader) -> list[str]:
    """Each note once, with the files that it concerns."""
    files: dict[str, list[str]] = {}
    for report in reports:
        for sentence in sentences(report.notes, reader):
            files.setdefault(sentence, []).append(report.name)
    return [f"{listed(names, 2)}: {sentence}" for sentence, names in files.items()]


def assumptions(data: CorridorData, reader: Reader) -> list[str]:
    used = [report for report in data.files if report.used and not report.problem]
    used.sort(key=lambda report: all(note.severity == "info" for note in report.notes))
    return [*dict.fromkeys(sentences(data.notes, reader)), *notes_by_file(used, reader)]


def _days_in(spans: pd.DataFrame) -> set[int]:
    edges = spans[["start", "end"]].to_numpy("datetime64[D]").astype("int64")
    return {day for first, end in edges.tolist() for day in range(first, end)}


def dates_text(start: object, end: object) -> str:
    return (
        f"{pd.Timestamp(start):%Y-%m-%d} to {pd.Timestamp(end) - pd.Timedelta(seconds=1):%Y-%m-%d}"
    )


def _percent(share: float) -> str:
    """Never rounded up to 100%."""
    return "100%" if share > 1 - 1e-9 else f"{min(share, 0.999):.1%}"
