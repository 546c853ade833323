"""The bands, the template to fill in, and the file that `scenarist calibrate` works from."""

from dataclasses import replace

import numpy as np
import pandas as pd

from scenarist.analysis.scenarios.calibration.links import require_no_problem
from scenarist.analysis.scenarios.calibration.saved import SAVED_NAME, SavedTargets
from scenarist.analysis.scenarios.calibration.study import CalibrationStudy
from scenarist.analysis.scenarios.calibration.targets import Targets
from scenarist.analysis.units import UnitSystem
from scenarist.exports.files import Files
from scenarist.presentation.scenarios.tables import scenario_colour


def bands_files(study: CalibrationStudy) -> Files:
    """Bands, critical intervals and BDAE for every scenario, measure and location."""
    require_no_problem(study.link_table.files)
    days = tuple(replace(day, colour=scenario_colour(day.scenario)) for day in study.targets.days)
    targets = replace(study.targets, days=days)
    saved = SavedTargets(targets=targets, links=study.link_table.links, inputs=study.files.names)
    return {
        "bands.csv": band_rows(study.targets, study.settings.units).round(6),
        SAVED_NAME: saved.model_dump_json(),
    }


def template_files(study: CalibrationStudy) -> Files:
    """Every interval to be judged, for you to fill in with your model's output."""
    columns = ["scenario", "measure", "location", "time", "unit", "observed"]
    rows = band_rows(study.targets, study.settings.units)[columns].round(6)
    return {"calibration_template.csv": rows.assign(simulated="", seed="", alternative="")}


def band_rows(targets: Targets, system: UnitSystem) -> pd.DataFrame:
    """A row for each day, series and interval, the key series first."""
    order, starts = targets.key_first, targets.scope.starts
    units = [targets.unit(series, system) for series in order]
    factor = np.array([unit.factor for unit in units])[:, None]

    def by_series(values: object) -> np.ndarray:
        return np.repeat(np.asarray(values), len(starts))

    parts = []
    for day in targets.days:
        times = pd.Timestamp(day.date) + pd.to_timedelta(starts, unit="min")
        columns = {
            "scenario": day.scenario,
            "representative_day": str(day.date),
            "measure": by_series([targets.series[series].measure for series in order]),
            "location": by_series([targets.location(series) for series in order]),
            "time": np.tile(times.strftime("%Y-%m-%d %H:%M"), len(order)),
            "unit": by_series([unit.label for unit in units]),
            **{name: values.ravel() for name, values in day.bands(order, factor).items()},
            "critical": day.critical[order].ravel(),
            "bdae": by_series(day.bdae[order] * factor[:, 0]),
            "roadway": by_series([targets.roadways[targets.site(at).roadway].name for at in order]),
        }
        parts.append(pd.DataFrame(columns))
    return pd.concat(parts, ignore_index=True)
