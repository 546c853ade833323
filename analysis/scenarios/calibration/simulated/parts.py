"""What one file says of one run."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import note
from scenarist.analysis.readers.questions import FileReading
from scenarist.analysis.scenarios.calibration.runs import BASE, Year
from scenarist.analysis.scenarios.calibration.simulated.coding import grouped
from scenarist.analysis.scenarios.calibration.simulated.file_names import alternative_name, in_name
from scenarist.analysis.scenarios.calibration.simulated.intervals import join_rows
from scenarist.analysis.scenarios.calibration.simulated.placing import Context
from scenarist.analysis.scenarios.corridor import MEASURES

MOST_VALUES = 50_000_000  # runs x measures x places x intervals
OWN_ANSWERS = {"scenario", "alternative", "year", "repeat"}  # which say nothing of a file's layout
_UNNAMED = "base, as none is named"


@dataclass(frozen=True)
class RunPart:
    file: str  # the name of its report
    day: int
    alternative: str
    year: Year
    seed: str
    values: np.ndarray  # measure x place x interval
    given: np.ndarray
    unserved: float
    repeat: str | None  # the analyst's word on a file that repeats another: attempt or seed
    named: bool  # the analyst has said which alternative it is


@dataclass(frozen=True)
class RunTotals:
    """From a file that sums up a run, and has no series."""

    file: str
    seed: str
    unserved: float
    demand: float = np.nan
    waiting_veh_h: float = np.nan


def require_room(runs: int, name: str, context: Context) -> None:
    targets = context.targets
    if runs > (most := MOST_VALUES // (len(MEASURES) * targets.width * len(targets.scope.starts))):
        raise InputError("simulated.too_many_runs", name, n=runs, most=most)


def parts_of(rows: pd.DataFrame, sources: Sequence[FileReading], context: Context) -> list[RunPart]:
    keys = ["file", "day", "alternative", "year", "seed"]
    run, firsts = grouped(*(rows[key] for key in keys))
    require_room(len(firsts), sources[0].name, context)
    values, given = join_rows(sources[0].name, rows, run, context.targets)
    unserved = np.full(len(firsts), np.nan)
    if "unserved" in rows:  # as it stands at the end
        counts = rows["unserved"].iloc[np.lexsort([rows["unserved"], rows["start"]])]
        unserved = counts.groupby(pd.Series(run, rows.index)).last().to_numpy()
    parts = []
    for at, (file, day, name, year, seed) in enumerate(rows[keys].iloc[firsts].to_numpy().tolist()):
        source = sources[file]
        about = name or _alternative(source, context), _year(year, source, context)
        numbers = values[at], given[at], unserved[at]
        seed = seed.removesuffix(".0") or in_name(source.name, "seed")
        said = source.given("repeat"), bool(source.given("alternative"))
        parts.append(RunPart(source.name, day, *about, seed, *numbers, *said))
    return parts


def _alternative(source: FileReading, context: Context) -> str:
    named: str | None = in_name(source.name, "alternative")
    named = named or ((alternative_name(source.name) or None) if context.proposed else _UNNAMED)
    answer = source.ask("alternative", note("simulated.which_alternative"), (), named)
    return BASE if answer == _UNNAMED else answer


def _year(stated: str, source: FileReading, context: Context) -> Year:
    text = (stated or in_name(source.name, "year")).casefold().removesuffix(".0")
    last = max(target.date.year for target in context.targets.days)
    # A model is often named for the year in which it is made, a little after its data.
    later = int(text) > last + 4 if text.isdecimal() else text.startswith(("des", "fut", "hor"))
    usual = "design" if later else "base"
    if not stated:
        usual = source.ask("year", note("simulated.which_year"), ("base", "design"), usual)
    return "design" if usual == "design" else "base"
