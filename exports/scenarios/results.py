"""scenarios.csv, days.csv, observations.csv, fidelity.csv and selections.csv."""

import numpy as np
import pandas as pd
from scenarist.analysis.errors import InputError
from scenarist.analysis.scenarios.corridor import Corridor
from scenarist.analysis.scenarios.distribution import STATISTICS
from scenarist.analysis.scenarios.fidelity import evaluate_selection
from scenarist.analysis.scenarios.selection import SET_ASIDE, Selection
from scenarist.analysis.scenarios.study import ScenarioStudy
from scenarist.analysis.times import DAY, clock
from scenarist.exports.files import Files
from scenarist.presentation.messages import sentences, worded
from scenarist.presentation.scenarios.tables import (
    dates_text,
    interval_text,
    key_unit,
    scenario_dates,
)


def scenario_files(study: ScenarioStudy) -> Files:
    """A row per representative day, so that the weights always add up to 1."""
    rows = [
        {
            "scenario": scenario.number,
            "name": scenario.name,
            "days": len(day.stands_for) if day else 0,
            "weight": day.weight if day else 0.0,
            "representative_day": f"{day.date:%Y-%m-%d}" if day else None,
            "score": day.score if day else np.nan,
            "chosen": worded(day.reason, "document") if day else None,
            "runners_up": " ".join(dates_text(study.corridor, scenario.runners_up)),
            "representative_interval": interval_text(study.corridor, scenario),
            "note": " ".join(sentences(scenario.notes, "document")),
        }
        for scenario in study.selection.scenarios
        for day in scenario.representatives or (None,)
    ]
    return {"scenarios.csv": pd.DataFrame(rows).round(10)}


def day_files(study: ScenarioStudy) -> Files:
    corridor, selection = study.corridor, study.selection
    scores = np.full(len(corridor.dates), np.nan)
    for scenario in selection.scenarios:
        scores[scenario.days] = scenario.scores
    used = pd.DataFrame({"score": scores, "filled_share": corridor.filled_share}, corridor.dates)
    days = scenario_dates(selection)[["date", "scenario", "excluded", "name"]]
    chosen = days["date"].isin([day.date for _, day in selection.representatives])
    return {"days.csv": days.join(used.round(6), on="date").assign(representative=chosen)}


def observation_files(study: ScenarioStudy) -> Files:
    """An interval past midnight has its own date, and under `day` that of its period's start."""
    observations, numbers = study.observations, study.selection.observation_scenarios
    days, starts = study.corridor.dates[observations.days], study.corridor.scope.starts
    keys = pd.DataFrame({"date": days})
    if observations.intervals is not None:
        keys["date"] += pd.to_timedelta(starts[observations.intervals] // DAY, unit="D")
        keys["time"] = np.array([clock(minute) for minute in starts])[observations.intervals]
        keys["day"] = days
    table = pd.concat([keys.assign(scenario=numbers), observations.dataset.table.round(6)], axis=1)
    return {"observations.csv": table[numbers != SET_ASIDE]}


def fidelity_files(study: ScenarioStudy) -> Files:
    corridor, fidelity = study.corridor, study.fidelity
    unit = key_unit(corridor, study.settings.units)
    places = ["corridor", *corridor.locations["location"].iloc[corridor.places(fidelity.measure)]]

    def rows(key: str, statistics: np.ndarray, **more: np.ndarray) -> pd.DataFrame:
        labels = pd.DataFrame({"approach": key, "location": places, "unit": unit.label})
        shown = pd.DataFrame(statistics * unit.factor, columns=STATISTICS)
        return labels.join(shown).assign(**more)

    parts = [rows("all", fidelity.statistics, free_flow=fidelity.free_flow * unit.factor)]
    parts += [
        rows(a.key, a.statistics, error_pct=100 * a.errors, delay_error_pct=100 * a.delay_errors)
        for a in fidelity.approaches
    ]
    return {"fidelity.csv": pd.concat(parts, ignore_index=True).round(6)}


def selection_files(study: ScenarioStudy) -> Files:
    """The current selection beside those that the analyst has saved."""
    rows = _selection_rows("(current)", study.corridor, study.selection)
    for name, saved in study.settings.saved.items():
        try:
            rows += _selection_rows(name, study.corridor, study.selection_for(saved))
        except InputError as error:  # its method or k is not among those compared in this run
            rows.append({"selection": name, "note": worded(error.note, "command")})
    return {"selections.csv": pd.DataFrame(rows).convert_dtypes().round(6)}


def _selection_rows(name: str, corridor: Corridor, selection: Selection) -> list[dict[str, object]]:
    approach = evaluate_selection(corridor, selection)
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
            "note": " ".join(sentences(selection.waiting_edits.values(), "document")),
        }
        for scenario, day in selection.representatives
    ]
