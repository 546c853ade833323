"""selections.csv: the current selection beside those that the analyst has saved."""

from pathlib import Path

import pandas as pd
from scenarist.analysis.clustering.results import Comparison
from scenarist.analysis.errors import InputError
from scenarist.analysis.scenarios.corridor import Corridor
from scenarist.analysis.scenarios.fidelity import judge_selection
from scenarist.analysis.scenarios.observations import Observations
from scenarist.analysis.scenarios.selecting import select
from scenarist.analysis.scenarios.selection import Selection
from scenarist.analysis.scenarios.settings import ScenarioSettings
from scenarist.exports.csv_file import write_csv


def write_selections(
    study: Corridor,
    observations: Observations,
    comparison: Comparison,
    selection: Selection,
    *,
    settings: ScenarioSettings,
    folder: Path,
) -> None:
    rows = _rows("(current)", study, selection)
    for name, saved in settings.saved.items():
        try:
            rows += _rows(name, study, select(study, observations, comparison, settings=saved))
        except InputError as error:  # its method or k is not among those compared in this run
            rows.append({"selection": name, "note": str(error)})
    write_csv(pd.DataFrame(rows).convert_dtypes(), folder / "selections.csv")


def _rows(name: str, study: Corridor, selection: Selection) -> list[dict[str, object]]:
    approach = judge_selection(study, selection)
    return [
        {
            "selection": name,
            "method": selection.method,
            "k": selection.k,
            "rule": selection.rule,
            "scenario": scenario.number,
            "name": scenario.name,
            "weight": day.weight,
            "representative_day": f"{day.date:%Y-%m-%d}",
            "error_pct": 100 * approach.errors[0],
            "delay_error_pct": 100 * approach.delay_errors[0],
            "location_error_pct": 100 * approach.location_error,
            "note": " ".join(why for _, why in selection.waiting_edits),
        }
        for scenario, day in selection.representatives
    ]
