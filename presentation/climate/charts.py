"""The study's charts, other than its maps."""

from dataclasses import replace

import numpy as np

from scenarist.analysis.climate.parameters import Parameter
from scenarist.analysis.climate.records import Records
from scenarist.analysis.climate.regions import REGIONS, UNKNOWN
from scenarist.analysis.climate.study import ClimateStudy
from scenarist.analysis.climate.tree import CLEAR_CCC, Tree
from scenarist.analysis.climate.zoning import Zoning
from scenarist.presentation.charts import (
    Axis,
    Bars,
    Boxes,
    Chart,
    Heat,
    Line,
    Points,
    box_percentiles,
)
from scenarist.presentation.clicks import Sets
from scenarist.presentation.climate.zone_marks import zone_badges, zone_colours, zone_points
from scenarist.presentation.clustering.charts import CURVES, score_against_k
from scenarist.presentation.palette import FAINT, series_colour
from scenarist.presentation.titles import METHOD_NAMES

REGION_COLOURS = dict(
    zip((*REGIONS, UNKNOWN), (*map(series_colour, (0, 2, 3, 1)), FAINT), strict=True)
)
_BADGE = (0.04, 0.06)  # a zone's number, as shares of a plot's width and height


def coverage_chart(records: Records) -> Chart | None:
    if not records.dated:
        return None
    counts = records.values.groupby("year").count()
    counts = counts.reindex(range(counts.index[0], counts.index[-1] + 1), fill_value=0)
    years, labels = [str(year) for year in counts.index], [p.label for p in records.parameters]
    limits = (0, len(records.stations))
    return Chart(
        "Stations with a value",
        [Heat(years, labels, counts.T.to_numpy(), "Stations", limits=limits, gap=1)],
        y=Axis(reverse=True),
        note="Pale cells are years in which few stations have that parameter.",
        height=min(110 + 26 * len(labels), 640),
    )


def criterion_chart(tree: Tree, column: str, k: int) -> Chart:
    title, axis, note = CURVES[column]
    scores = tree.criteria[column].loc[2:]
    chart = score_against_k(
        title,
        # With room above the curve for the suggestion's label.
        Axis(axis, (0, 1.15), percent=True) if column == "r_squared" else Axis(axis),
        {axis: (scores.index.tolist(), scores)},
        chosen=k,
        suggested={"Suggested": tree.suggestion.k},
        note=note
        if column != "ccc"
        else f"R² against that of evenly spread data. Look for a peak or a jump above {CLEAR_CCC}.",
        k_title="Number of zones",
        height=270,
        picks=lambda _, zones: Sets({"choice.k": zones}),
    )
    ks = tree.suggestion.shortlists.get(column, [])
    hover = [f"{axis} points to {zones} zones" for zones in ks]
    picks = [Sets({"choice.k": zones}) for zones in ks]
    pointers = Points(
        ks, scores.loc[ks], "", series_colour(1), 9, "diamond", hover=hover, clicks=picks
    )
    marks = [replace(mark, width=1.5) if isinstance(mark, Line) else mark for mark in chart.marks]
    return replace(chart, marks=[*marks, pointers] if ks else marks)


def component_chart(study: ClimateStudy, zoning: Zoning, axes: tuple[int, int] = (0, 1)) -> Chart:
    matrix, tree = study.matrix, study.tree
    scores = np.pad(tree.components.scores, ((0, 0), (0, 2)))[matrix.record]
    shares = np.diff([0, *tree.components.cumulative[:3], 1, 1])
    x, y = scores[:, axes].T
    marks = zone_points(matrix, zoning, x, y, size=5)
    zones = zoning.zones
    centres = [np.bincount(zones, along) / np.bincount(zones) for along in (x, y)]
    named = _uncrowded(np.c_[centres[0] / (np.ptp(x) or 1), centres[1] / (np.ptp(y) or 1)], zones)
    labels = zone_badges(zoning, named, centres[0][named], centres[1][named])
    titles = [Axis(f"Component {axis + 1} ({shares[axis]:.0%} of the variation)") for axis in axes]
    note = "Stations that lie close together should share a zone."
    note += " Crowded numbers are left off." * (len(named) < zoning.k)
    title = f"{METHOD_NAMES[zoning.method]}: components {axes[0] + 1} and {axes[1] + 1}"
    return Chart(title, [*marks, labels], titles[0], titles[1], note, height=440)


def _uncrowded(centres: np.ndarray, zones: np.ndarray) -> list[int]:
    """The zones whose numbers fit without overlapping, the largest first."""
    named: list[int] = []
    for zone in np.argsort(-np.bincount(zones), kind="stable").tolist():
        if (np.linalg.norm((centres[named] - centres[zone]) / _BADGE, axis=1) >= 1).all():
            named.append(zone)
    return named


def parameter_chart(study: ClimateStudy, parameter: Parameter) -> Chart:
    zoning, units = study.zoning, study.settings.units
    values = parameter.unit(units).shown(study.matrix.means[parameter.key].to_numpy())
    boxes = Boxes(
        [f"Zone {zone + 1}" for zone in range(zoning.k)],
        [box_percentiles(values[zoning.zones == zone]) for zone in range(zoning.k)],
        zone_colours(zoning).tolist(),
    )
    note = "Each box holds the middle half of a zone's stations; its whiskers, the middle 80%."
    title, axis = f"{parameter.label} by zone", Axis(parameter.heading(units))
    return Chart(title, [boxes], axis, note=note, height=min(120 + 18 * zoning.k, 1300))


def region_chart(zoning: Zoning) -> Chart:
    counts = zoning.by_region
    bars = [
        Bars(counts.index + 1, counts[region], region, colour)
        for region, colour in REGION_COLOURS.items()
        if counts[region].any()
    ]
    ticks = {float(zone): str(zone) for zone in range(1, zoning.k + 1, -(-zoning.k // 27))}
    return Chart(
        "Each zone's stations by customary region",
        bars,
        Axis("Zone, warmest first", ticks=ticks, grid=False),
        Axis("Stations"),
        "A bar of several colours is a zone that the customary regions would split.",
        stacked=True,
    )
