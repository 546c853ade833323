"""Whether the days give the right answer: the benefits from them, and their contours."""

import pandas as pd

from scenarist.analysis.scenarios.congestion.replay import STANDARD_SIZES
from scenarist.analysis.scenarios.fidelity import ScreenedBenefit
from scenarist.analysis.scenarios.record import LEAST_BENEFIT
from scenarist.analysis.scenarios.selection import Scenario
from scenarist.analysis.scenarios.study import ScenarioStudy
from scenarist.presentation.blocks import Table
from scenarist.presentation.charts import Chart
from scenarist.presentation.congestion.contour import speed_contour
from scenarist.presentation.congestion.terms import ALTERNATIVES
from scenarist.presentation.messages.scope import roadway_name
from scenarist.presentation.scenarios.tables import day_text
from scenarist.presentation.wording import counted


def benefit_table(study: ScenarioStudy) -> Table | None:
    """Of the roadway in view. None if no alternative can be replayed."""
    fidelity, tested = study.fidelity, study.settings.attributes.alternatives
    if not fidelity.whole.benefits:
        return None
    ways = {
        f"All {len(fidelity.whole.days):,} days": fidelity.whole,
        f"The {counted(len(fidelity.in_use.days), 'chosen day')}": fidelity.in_use,
        "One typical day": fidelity.approaches[0],
    }
    rows = [
        [
            ALTERNATIVES[name][0].format(STANDARD_SIZES[name])
            + " (not tested)" * (name not in tested),
            *(_benefit_text(way.benefits[name]) for way in ways.values()),
        ]
        for name in fidelity.whole.benefits
    ]
    where = f", {roadway_name(study.corridor.scope.roadway)}" * (len(study.corridors) > 1)
    key = "These check the days, and are not benefits to report: nobody changes route or time."
    if any(
        0 < abs(own.change_pct) < 100 * LEAST_BENEFIT for own in fidelity.whole.benefits.values()
    ):
        key += f" The error in a change under {LEAST_BENEFIT:.0%} is taken as a share of that much."
    frame = pd.DataFrame(rows, columns=["Alternative", *ways])
    return Table(f"Change in the average day's delay{where}", frame, note=key)


def _benefit_text(benefit: ScreenedBenefit) -> str:
    if abs(benefit.change) < 0.5:
        return "none"
    return f"{benefit.change:+,.0f} veh-h ({benefit.change_pct:+.1f}%)"


def contour_pair(
    study: ScenarioStudy, scenario: Scenario, day: int, height: int = 280
) -> tuple[Chart, Chart]:
    """The scenario's mean, and one of its days."""
    corridor, units = study.corridor, study.settings.units
    count = len(scenario.days)
    mean = f"{scenario.name}: {f'the mean of its {count:,} days' if count > 1 else 'its one day'}"
    own, weights = day_text(corridor.dates[day]), study.day_weights
    return (
        speed_contour(corridor, units, scenario.days, weights=weights, title=mean, height=height),
        speed_contour(corridor, units, day, congestion=study.congestion, title=own, height=height),
    )
