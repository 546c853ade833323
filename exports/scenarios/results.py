"""scenarios.csv, days.csv, observations.csv and the fidelity tables."""

from pathlib import Path

import numpy as np
import pandas as pd
from scenarist.analysis.scenarios.corridor import Corridor
from scenarist.analysis.scenarios.fidelity import Fidelity
from scenarist.analysis.scenarios.observations import Observations
from scenarist.analysis.scenarios.selection import SET_ASIDE, Selection
from scenarist.analysis.scenarios.settings import ScenarioSettings
from scenarist.analysis.scenarios.tables import dates_text, fidelity_unit, interval_text
from scenarist.analysis.scenarios.yardstick import STATISTICS
from scenarist.exports.csv_file import write_csv
from scenarist.presentation.wording import clock


def write_scenarios(
    study: Corridor, selection: Selection, *, settings: ScenarioSettings, folder: Path
) -> None:
    """A row per representative day, so that the weights always add up to 1."""
    rows = []
    for scenario in selection.scenarios:
        for day in scenario.representatives or (None,):
            rows.append(
                {
                    "scenario": scenario.number,
                    "name": scenario.name,
                    "days": len(day.stands_for) if day else 0,
                    "weight": day.weight if day else 0.0,
                    "representative_day": f"{day.date:%Y-%m-%d}" if day else None,
                    "score": day.score if day else np.nan,
                    "chosen": day.why if day else None,
                    "runners_up": " ".join(dates_text(study, scenario.runners_up)),
                    "representative_interval": interval_text(study, scenario),
                    "note": scenario.note,
                }
            )
    write_csv(pd.DataFrame(rows), folder / "scenarios.csv", decimals=10)


def write_days(
    study: Corridor, selection: Selection, *, settings: ScenarioSettings, folder: Path
) -> None:
    scores = np.full(len(study.dates), np.nan)
    for scenario in selection.scenarios:
        scores[scenario.days] = scenario.scores
    ledger, chosen = selection.ledger, [day.date for _, day in selection.representatives]
    days = ledger[["date", "scenario", "excluded"]].assign(
        name=ledger["scenario"].map({s.number: s.name for s in selection.scenarios}),
        score=ledger["date"].map(pd.Series(scores, study.dates)),
        filled_share=ledger["date"].map(pd.Series(study.filled_share, study.dates)),
        representative=ledger["date"].isin(chosen),
    )
    write_csv(days, folder / "days.csv")


def write_observations(
    study: Corridor,
    observations: Observations,
    selection: Selection,
    *,
    settings: ScenarioSettings,
    folder: Path,
) -> None:
    """An interval past midnight has its own date, and under `day` that of its period's start."""
    days, numbers = study.dates[observations.days], selection.observation_scenarios
    keys = pd.DataFrame({"date": days})
    if observations.intervals is not None:
        starts = study.scope.starts
        keys["date"] += pd.to_timedelta(starts[observations.intervals] // 1440, unit="D")
        keys["time"] = np.array([clock(minute) for minute in starts])[observations.intervals]
        keys["day"] = days
    table = pd.concat([keys.assign(scenario=numbers), observations.dataset.table], axis=1)
    write_csv(table[numbers != SET_ASIDE], folder / "observations.csv")


def write_fidelity(
    study: Corridor, fidelity: Fidelity, *, settings: ScenarioSettings, folder: Path
) -> None:
    unit = fidelity_unit(study, fidelity, settings.units)
    places = ["corridor", *study.locations["location"].iloc[study.places(fidelity.measure)]]

    def rows(key: str, statistics: np.ndarray) -> pd.DataFrame:
        labels = pd.DataFrame({"approach": key, "location": places, "unit": unit.label})
        return labels.join(pd.DataFrame(statistics * unit.factor, columns=STATISTICS))

    parts = [rows("all", fidelity.statistics).assign(free_flow=fidelity.free_flow * unit.factor)]
    parts += [
        rows(approach.key, approach.statistics).assign(
            error_pct=100 * approach.errors, delay_error_pct=100 * approach.delay_errors
        )
        for approach in fidelity.approaches
    ]
    write_csv(pd.concat(parts, ignore_index=True), folder / "fidelity.csv")
