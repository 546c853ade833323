"""scenarios.csv, days.csv, observations.csv, fidelity.csv and selections.csv."""

from typing import Any

import numpy as np
import pandas as pd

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
    """Each scenario with its weight and its representative day.

    A row per representative day, so that the weights always add up to 1.
    """
    rows = [
        {
            "scenario": scenario.number,
            "name": scenario.name,
            "days": len(day.stands_for) if day else 0,
            "weight": day.weight if day else 0.0,
            "representative_day": f"{day.date:%Y-%m-%d}" if day else None,
            "score": day.score if day else np.nan,
            "rank": day.rank if day else None,
            "fhwa_day": dates_text(study.corridor, [day.fhwa_day])[0] if day else None,
            "chosen": worded(day.reason, "document") if day else None,
            "runners_up": " ".join(dates_text(study.corridor, scenario.runners_up)),
            "representative_interval": interval_text(study.corridor, scenario),
            "note": " ".join(sentences(scenario.notes, "document")),
        }
        for scenario in study.selection.scenarios
        for day in scenario.representatives or (None,)
    ]
    return {"scenarios.csv": pd.DataFrame(rows).astype({"rank": "Int64"}).round(10)}


def day_files(study: ScenarioStudy) -> Files:
    """Every date: its scenario and score, or why it was left out."""
    corridor, selection = study.corridor, study.selection
    scores = np.full(len(corridor.dates), np.nan)
    for scenario in selection.scenarios:
        scores[scenario.days] = scenario.scores
    weights = np.where(selection.day_scenarios == SET_ASIDE, np.nan, study.day_weights)
    used = pd.DataFrame({"score": scores, "filled_share": study.record.filled_share}).round(6)
    used = used.assign(weight=(weights / np.nansum(weights)).round(10)).set_index(corridor.dates)
    days = scenario_dates(selection)[["date", "scenario", "excluded", "name"]]
    chosen = days["date"].isin([day.date for _, day in selection.representatives])
    return {"days.csv": days.join(used, on="date").assign(representative=chosen)}


def observation_files(study: ScenarioStudy) -> Files:
    """The table that was clustered, with each row's scenario.

    An interval past midnight has its own date, and under `day` that of its period's start.
    """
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
    """How well the chosen days stand for all days, overall and by location.

    Each approach on each roadway: the whole corridor, then its locations and its routes.
    """
    parts = []
    for each in study.roadways():
        corridor, fidelity = each.corridor, each.fidelity
        unit = key_unit(corridor, study.settings.units)
        places = corridor.locations["location"].iloc[corridor.places(fidelity.measure)]
        places = ["corridor", *places, *(route.name for route in corridor.routes)]
        for approach in (fidelity.whole, *fidelity.approaches):
            rows = pd.DataFrame({"approach": approach.key, "location": places, "unit": unit.label})
            rows[list(STATISTICS)] = approach.statistics * unit.factor
            if approach is fidelity.whole:
                rows["free_flow"] = fidelity.free_flow * unit.factor
            else:
                rows["error_pct"] = 100 * approach.errors
                rows["delay_error_pct"] = 100 * approach.delay_errors
                rows.loc[0, "benefit_error_pct"] = 100 * approach.benefit_error
            parts.append(rows.assign(roadway=corridor.scope.roadway))
    table = pd.concat(parts, ignore_index=True).round(6)
    return {"fidelity.csv": table.assign(roadway=table.pop("roadway"))}


def selection_files(study: ScenarioStudy) -> Files:
    """The current selection and each saved one, with their days and errors."""
    rows = _selection_rows("(current)", study, study.selection)
    for name, saved in study.settings.saved.items():
        if unmet := study.comparison.unmet(saved.choice):
            rows.append({"selection": name, "note": worded(unmet, "command")})
        else:
            rows += _selection_rows(name, study, study.selection_for(saved))
    return {"selections.csv": pd.DataFrame(rows).convert_dtypes().round(6)}


def _selection_rows(name: str, study: ScenarioStudy, selection: Selection) -> list[dict[str, Any]]:
    approach = evaluate_selection(study.record, selection, study.corridor)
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
            "benefit_error_pct": 100 * approach.benefit_error,
            "location_error_pct": 100 * approach.location_error,
            "note": " ".join(sentences(selection.waiting_edits.values(), "document")),
        }
        for scenario, day in selection.representatives
    ]
