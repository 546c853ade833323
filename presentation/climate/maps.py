"""The stations on a map: by zone, by customary region, and around a new site."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from scenarist.analysis.climate.study import ClimateStudy
from scenarist.analysis.climate.zoning import Zoning
from scenarist.analysis.extent import Extent, fitted_extent, unwrap_longitudes
from scenarist.presentation.charts import Chart, Points
from scenarist.presentation.clicks import Sets
from scenarist.presentation.climate.charts import REGION_COLOURS
from scenarist.presentation.climate.zone_marks import (
    station_names,
    thinned,
    zone_badges,
    zone_points,
)
from scenarist.presentation.maps import map_chart
from scenarist.presentation.palette import BAD, FAINT
from scenarist.presentation.wording import counted, listed

# A few far stations, such as Hawaii's and Alaska's, would shrink everything else.
_OUTLYING, _SHRINKS = 0.015, 1.5


def zone_map(
    study: ClimateStudy,
    zoning: Zoning,
    *,
    only: int | None = None,
    whole: bool = False,
    clickable: bool = False,
) -> Chart | None:
    """`only` picks out one zone. `whole` fits the view to every station, however far."""
    matrix, (x, y) = study.matrix, _positions(study)
    zones, label_at = zoning.zones, zoning.styles["label_at"]
    marks = zone_points(matrix, zoning, x, y, 7 if only is None else 9, only)
    if only is None:
        at = label_at[label_at >= 0]
        badges = zone_badges(zoning, at.index, x[at], y[at])
        picks = [Sets({"view.zone_of": station}) for station in matrix.stations.index[at]]
        marks.append(replace(badges, clicks=picks) if clickable else badges)
        note = "Neighbouring zones differ in colour. Each number stands on one of its stations."
        far = np.setdiff1d(at.index, zones[~_outside(_main_view(x, y), x, y)]) + 1
        if len(far) and not whole:
            note += f" Out of view: zone{'s' * (len(far) > 1)} {listed(far)}."
    else:
        rest = thinned(~np.isnan(x) & (zones != only), zones)
        marks.insert(0, Points(x[rest], y[rest], colour=FAINT, size=4, hover=False))
        note = "The other zones' stations are grey."
        whole = whole or bool(_outside(_main_view(x, y), x, y)[zones == only].any())
    title = f"{zoning.k} climate zones" if only is None else f"Zone {only + 1}"
    title += ": every station" * (whole and only is None)
    return _map(study, title, marks, note, whole)


def region_map(study: ClimateStudy) -> Chart | None:
    matrix, zoning, (x, y) = study.matrix, study.zoning, _positions(study)
    rows, marks = thinned(~np.isnan(x), zoning.zones), []
    for region, colour in REGION_COLOURS.items():
        if len(own := rows[zoning.regions.to_numpy()[rows] == region]):
            marks.append(Points(x[own], y[own], region, colour, hover=station_names(matrix, own)))
    note = "Wet is over 508 mm (20 in) a year; freeze is over 83.3 °C-days (150 °F-days)."
    return _map(study, "The four customary regions", marks, note, whole=False)


def site_map(study: ClimateStudy, zone: int) -> Chart | None:
    chart, site = zone_map(study, study.zoning, only=zone), study.settings.site
    if chart is None or chart.x.limits is None or site.latitude is None or site.longitude is None:
        return chart
    east = site.longitude - 360 * round((site.longitude - sum(chart.x.limits) / 2) / 360)
    mark = Points([east], [site.latitude], "", BAD, 14, "cross", labels=["Site"])
    return replace(chart, marks=[*chart.marks, mark])


def has_outliers(study: ClimateStudy) -> bool:
    """Whether any station lies beyond the main area that a map shows."""
    x, y = _positions(study)
    return bool(_outside(_main_view(x, y), x, y).any())


def _positions(study: ClimateStudy) -> tuple[np.ndarray, np.ndarray]:
    stations = study.matrix.stations
    return unwrap_longitudes(stations["longitude"]), stations["latitude"].to_numpy()


def _map(
    study: ClimateStudy, title: str, marks: Sequence[Points], note: str, whole: bool
) -> Chart | None:
    x, y = _positions(study)
    if np.isnan(x).all():
        return None
    view = fitted_extent(x, y) if whole else _main_view(x, y)
    if beyond := int(_outside(view, x, y).sum()):
        note += f" The view leaves out {counted(beyond, 'distant station')}."
    return map_chart(title, marks, note=note, units=study.settings.units, view=view, height=600)


def _main_view(x: np.ndarray, y: np.ndarray) -> Extent:
    whole, core = fitted_extent(x, y), fitted_extent(x, y, _OUTLYING)
    near = ~_outside(core, x, y)
    main = fitted_extent(x[near], y[near])
    areas = [(view.east - view.west) * (view.north - view.south) for view in (whole, main)]
    return main if areas[0] > _SHRINKS * areas[1] else whole


def _outside(view: Extent, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    return (x < view.west) | (x > view.east) | (y < view.south) | (y > view.north)
