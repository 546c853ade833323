"""Tell which files are parts of one run, which are seeds of one model, and which cannot be."""

import re
from collections.abc import Sequence
from dataclasses import replace

import pandas as pd
from scenarist.analysis.errors import InputError
from scenarist.analysis.inputs import FileReport
from scenarist.analysis.scenarios.calibration.simulated.intervals import RUN
from scenarist.analysis.scenarios.calibration.simulated.placing import UNNAMED
from scenarist.analysis.scenarios.calibration.targets import Targets
from scenarist.analysis.scenarios.corridor import MEASURES

BASE = "base"
MOST_VALUES = 50_000_000  # runs x measures x places x intervals
_VALUE = ["place", "measure", "slot"]

# The position of a file's report, and that report with its problem.
Fault = tuple[int, FileReport]


def number_seeds(cells: pd.DataFrame) -> pd.DataFrame:
    """Files without a seed are one run where they add to each other, and several where not."""
    unnamed = cells["alternative"] == UNNAMED
    names = cells["alternative"].mask(unnamed, BASE)
    spelt = names.groupby(names.str.normalize("NFKC").str.casefold()).transform("first")
    cells = cells.assign(alternative=spelt, unnamed=unnamed)
    # One SUMO run can write both, and loops are what the field has.
    looped = cells.groupby([*RUN, "place"])["loops"].transform("any")
    cells = cells[~(cells["edges"] & looped)]
    repeat = cells.groupby([*RUN, *_VALUE]).cumcount() + 1
    return cells.assign(seed=cells["seed"].mask(cells["seed"] == "", "#" + repeat.astype("str")))


def find_fault(
    cells: pd.DataFrame, reports: Sequence[FileReport], targets: Targets
) -> Fault | None:
    if pair := _first_pair(cells, [*RUN, *_VALUE]):
        seed, day = pair[1]["seed"], targets.days[pair[1]["day"]].title
        names = [reports[row["file"]].name for row in pair]
        return _asking(
            pair, reports, InputError("simulated.one_seed", names=names, seed=seed, day=day)
        )

    # Averaging two alternatives as if they were seeds would pass unseen, so only files whose names
    # differ by no more than a number are taken for seeds.
    forms = pd.Series([re.sub(r"\d+", "0", report.name.casefold()) for report in reports])
    unnamed, same = cells[cells["unnamed"]], ["day", *_VALUE]
    kinds = unnamed.assign(form=forms[unnamed["file"]].to_numpy()).drop_duplicates([*same, "form"])
    if pair := _first_pair(kinds, same):
        names, day = [reports[row["file"]].name for row in pair], targets.days[pair[1]["day"]].title
        return _asking(pair, reports, InputError("simulated.seeds_or_not", names=names, day=day))

    runs = cells.groupby(RUN).ngroups
    most = MOST_VALUES // (len(MEASURES) * (len(targets.places) + 1) * len(targets.scope.starts))
    if runs <= most:
        return None
    last = int(cells["file"].max())
    problem = InputError("simulated.too_many_runs", reports[last].name, n=runs, most=most).note
    return last, replace(reports[last], problem=problem)


def _first_pair(cells: pd.DataFrame, keys: list[str]) -> list[pd.Series]:
    twice = cells[cells.duplicated(keys, keep=False)]
    if twice.empty:
        return []
    alike = twice[(twice[keys] == twice[keys].iloc[0]).all(axis=1)]
    return [alike.iloc[0], alike.iloc[1]]


def _asking(pair: list[pd.Series], reports: Sequence[FileReport], error: InputError) -> Fault:
    second = reports[pair[1]["file"]]
    asked = [replace(q, answer=None) if q.key == "alternative" else q for q in second.questions]
    return pair[1]["file"], replace(second, problem=error.note, questions=tuple(asked))
