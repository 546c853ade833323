"""When each source has data, and how complete the traffic's is."""

import numpy as np
import pandas as pd

from scenarist.analysis.readers.corridor import CorridorData
from scenarist.presentation.charts import Axis, Chart, Heat, Line
from scenarist.presentation.palette import ACCENT, series_colour
from scenarist.presentation.readings.quality import SOURCE_NAMES, dates_text, source_spans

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


def spans_chart(data: CorridorData) -> Chart | None:
    spans = source_spans(data)
    if spans.empty:
        return None
    marks, labels = [], {}
    for row, (source, own) in enumerate(spans.groupby("source", sort=False)):
        edges = own[["start", "end", "end"]].to_numpy("datetime64[s]").ravel()
        name = labels[float(row)] = SOURCE_NAMES[str(source)]
        hover = [f"{name}: {dates_text(*span)}" for span in own[["start", "end"]].to_numpy()]
        heights, hover = np.tile([row, row, np.nan], len(own)), np.repeat(hover, 3).tolist()
        marks.append(Line(edges, heights, colour=series_colour(row), width=14, hover=hover))
    return Chart(
        "Time covered by each source",
        marks,
        Axis("Date"),
        Axis(ticks=labels, limits=(-0.6, len(labels) - 0.4), grid=False, reverse=True),
        "Time that a source does not cover is unknown, never dry or free of incidents.",
        legend=False,
        height=100 + 32 * len(labels),
    )
