"""What the Data step and the memo say about a corridor's data: coverage, spans and findings."""

import numpy as np
import pandas as pd
from scenarist.analysis.readers import findings
from scenarist.analysis.readers.corridor import CorridorData
from scenarist.presentation.charts import Axis, Chart, Heat, Line
from scenarist.presentation.palette import ACCENT, series_colour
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
_MOST_ROWS, _MOST_COLUMNS = 60, 400
_NONE_TO_ALL = ("#b2432f", "#f3c98b", "#cfe0ee", ACCENT)


def coverage_chart(data: CorridorData, source: str) -> Chart:
    shares = data.coverage[source]
    noun = "station" if source == "detectors" else "segment"
    note = "The share of each day's intervals that were observed. Filled ones do not count."
    if len(shares) > _MOST_ROWS:
        note += f" These are the {_MOST_ROWS} least complete of {len(shares):,} {noun}s."
        shares = shares[shares.mean(axis=1).rank(method="first") <= _MOST_ROWS]
    first, days = shares.columns[0], (shares.columns[-1] - shares.columns[0]).days + 1
    width = -(-days // _MOST_COLUMNS)
    column = (shares.columns - first).days // width
    widths = np.bincount(np.arange(days) // width)
    cells = shares.T.groupby(column).sum().reindex(range(len(widths)), fill_value=0).T / widths
    if width > 1:
        note += f" Each column is {width} days."
    middles = first + pd.to_timedelta((np.arange(len(widths)) + 0.5) * width, unit="D")
    heat = Heat(
        middles.to_numpy(),
        list(shares.index),
        np.round(100 * cells.to_numpy()),
        "% observed",
        _NONE_TO_ALL,
        (0, 100),
    )
    return Chart(
        f"Coverage by {noun} and day",
        [heat],
        Axis("Date", grid=False),
        Axis(grid=False, reverse=True),
        note,
        height=max(190, 100 + 16 * len(shares)),
    )


def source_spans(data: CorridorData) -> pd.DataFrame:
    """source, start, end: the runs of days on which each source has something to say."""
    days = {}
    for source, shares in data.coverage.items():
        days[source] = shares.columns[shares.max() > 0].to_numpy()
    middles = data.weather["start"] + (data.weather["end"] - data.weather["start"]) / 2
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


def spans_chart(data: CorridorData) -> Chart | None:
    spans = source_spans(data)
    if spans.empty:
        return None
    marks, labels = [], {}
    for row, (source, own) in enumerate(spans.groupby("source", sort=False)):
        edges = own[["start", "end", "end"]].to_numpy("datetime64[s]").ravel()
        hover = [
            f"{SOURCE_NAMES[str(source)]}: {_dates(*span)}"
            for span in own[["start", "end"]].to_numpy()
        ]
        heights = np.tile([row, row, np.nan], len(own))
        marks.append(
            Line(
                edges,
                heights,
                colour=series_colour(row),
                width=14,
                hover=np.repeat(hover, 3).tolist(),
            )
        )
        labels[float(row)] = SOURCE_NAMES[str(source)]
    return Chart(
        "Time covered by each source",
        marks,
        Axis("Date"),
        Axis(ticks=labels, limits=(-0.6, len(labels) - 0.4), grid=False, reverse=True),
        "Time that a source does not cover is unknown, never dry or free of incidents.",
        legend=False,
        height=100 + 32 * len(labels),
    )


def source_lines(data: CorridorData) -> list[str]:
    """A sentence on each source that is present."""
    spans, lines = source_spans(data), []
    traffic_days = _days_in(spans[spans["source"].isin(list(data.coverage))])

    def period(source: str) -> str:
        own = spans[spans["source"] == source]
        if not len(own):
            return ""
        dates = f", {_dates(own['start'].min(), own['end'].max())}"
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
    if len(data.weather):
        kind = "daily total" if data.weather_is_daily else "reading"
        gauge = f" from {data.gauge}" if data.gauge else ""
        lines.append(f"Weather: {counted(len(data.weather), kind)}{gauge}{period('weather')}.")
    elif (data.findings["source"] == "weather").any():
        lines.append("Weather: no reading can be trusted, so it is unknown throughout.")
    return lines


def headline(data: CorridorData) -> str:
    counts = data.findings.groupby("finding")["count"].sum()
    lost = int(counts[counts.index.isin(findings.LOST)].sum())
    filled = int(data.detectors["filled"].sum() + data.travel_times["filled"].sum())
    parts = [
        f"{counted(lost, 'reading')} could not be trusted and "
        f"{'is' if lost == 1 else 'are'} treated as missing"
        if lost
        else "",
        f"{counted(filled, 'interval')} {'was' if filled == 1 else 'were'} filled in"
        if filled
        else "",
    ]
    return (
        "; ".join(filter(None, parts)) + "." if lost or filled else "No faulty readings were found."
    )


def findings_summary(data: CorridorData) -> pd.DataFrame:
    """A row for each kind of finding in each source, under headings for display."""
    rows = []
    for (source, finding), own in data.findings.groupby(["source", "finding"]):
        own = own.sort_values("count", ascending=False, kind="stable")
        places = own["station"].mask(own["station"] == "", own["file"]).unique()
        what, _, done = str(finding).partition(": ")
        example = own["example"].min() if finding != findings.UNREAD else own["example"].iloc[0]
        rows.append(
            (
                SOURCE_NAMES[str(source)],
                what,
                done.capitalize(),
                own["count"].sum(),
                listed(places, 3),
                example,
            )
        )
    return pd.DataFrame(
        rows, columns=["Source", "Finding", "What was done", "Count", "Where", "First example"]
    )


def assumptions(data: CorridorData) -> list[str]:
    """What was assumed, each note once, with the files that it concerns."""
    files: dict[str, list[str]] = {}
    for report in data.files:
        for note in () if report.content == "skip" or report.problem else report.notes:
            files.setdefault(note, []).append(report.name)
    return [*data.notes, *(f"{listed(names, 2)}: {note}" for note, names in files.items())]


def _days_in(spans: pd.DataFrame) -> set[int]:
    edges = spans[["start", "end"]].to_numpy("datetime64[D]").astype("int64")
    return {day for first, end in edges.tolist() for day in range(first, end)}


def _dates(start: object, end: object) -> str:
    return (
        f"{pd.Timestamp(start):%Y-%m-%d} to {pd.Timestamp(end) - pd.Timedelta(seconds=1):%Y-%m-%d}"
    )


def _percent(share: float) -> str:
    """Never rounded up to 100%."""
    return "100%" if share > 1 - 1e-9 else f"{min(share, 0.999):.1%}"
