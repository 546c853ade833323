"""The bands, the template to fill in, and the file that `scenarist calibrate` works from."""

from pathlib import Path
from typing import Literal, Self

import numpy as np
import pandas as pd
from pydantic import BaseModel, ValidationError, model_validator
from scenarist.analysis.errors import InputError
from scenarist.analysis.inputs import InputFiles
from scenarist.analysis.scenarios.calibration.bands import NARROW, WIDE, band
from scenarist.analysis.scenarios.calibration.file_problems import require_no_problem
from scenarist.analysis.scenarios.calibration.links import Link, LinkTable
from scenarist.analysis.scenarios.calibration.targets import Targets
from scenarist.analysis.scenarios.settings import ScenarioSettings
from scenarist.analysis.units import UnitSystem
from scenarist.exports.csv_file import write_csv

SAVED_NAME = "calibration_targets.json"


class SavedTargets(BaseModel):
    version: Literal[1] = 1
    targets: Targets
    links: tuple[Link, ...]
    inputs: tuple[str, ...]  # the names of the study's files

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        targets = self.targets
        shape = len(targets.series), len(targets.scope.starts)
        shapes = {a.shape for d in targets.days for a in (d.observed, d.sd, d.critical)}
        places = [targets.bottleneck, *(s.place for s in targets.series)]
        places += [link.place for link in self.links]
        if shapes != {shape} or max(places) >= len(targets.places):
            raise ValueError("its parts differ in size")
        return self


def load_targets(folder: Path) -> SavedTargets:
    path = folder / SAVED_NAME
    try:
        return SavedTargets.model_validate_json(path.read_bytes())
    except OSError:
        raise InputError(
            f"{folder} has no {SAVED_NAME}. Give first the folder that `scenarist select` wrote, "
            "then the simulation output."
        ) from None
    except ValidationError:
        raise InputError(
            f"{path} is damaged, or from another version. Run `scenarist select` again."
        ) from None


def write_bands(
    files: InputFiles,
    targets: Targets,
    link_table: LinkTable,
    *,
    settings: ScenarioSettings,
    folder: Path,
) -> None:
    require_no_problem(link_table.files)
    write_csv(band_rows(targets, settings.units), folder / "bands.csv")
    names = tuple(file.name for file in files.files)
    saved = SavedTargets(targets=targets, links=link_table.links, inputs=names)
    (folder / SAVED_NAME).write_text(saved.model_dump_json(), encoding="utf-8")


def write_template(targets: Targets, *, settings: ScenarioSettings, folder: Path) -> None:
    columns = ["scenario", "measure", "location", "time", "unit", "observed"]
    rows = band_rows(targets, settings.units)[columns]
    write_csv(
        rows.assign(simulated="", seed="", alternative=""), folder / "calibration_template.csv"
    )


def band_rows(targets: Targets, system: UnitSystem) -> pd.DataFrame:
    """A row for each day, series and interval, the key series first."""
    order, starts = targets.key_first, targets.scope.starts
    units = [targets.unit(series, system) for series in order]
    factor = np.array([unit.factor for unit in units])[:, None]

    def by_series(values: object) -> np.ndarray:
        return np.repeat(np.asarray(values), len(starts))

    parts = []
    for day in targets.days:
        observed, sd = (day.observed[order] * factor).ravel(), (day.sd[order] * factor).ravel()
        (low, high), (lowest, highest) = band(observed, sd, NARROW), band(observed, sd, WIDE)
        times = pd.Timestamp(day.date) + pd.to_timedelta(starts, unit="min")
        columns = {
            "scenario": day.scenario,
            "representative_day": str(day.date),
            "measure": by_series([targets.series[series].measure for series in order]),
            "location": by_series([targets.location(series) for series in order]),
            "time": np.tile(times.strftime("%Y-%m-%d %H:%M"), len(order)),
            "unit": by_series([unit.label for unit in units]),
            "observed": observed,
            "sd": sd,
            "narrow_low": low,
            "narrow_high": high,
            "wide_low": lowest,
            "wide_high": highest,
            "critical": day.critical[order].ravel(),
            "bdae": by_series(day.bdae[order] * factor[:, 0]),
        }
        parts.append(pd.DataFrame(columns))
    return pd.concat(parts, ignore_index=True)
