"""The change in delay as money, against each alternative's cost and its screening estimate."""

from dataclasses import dataclass

import numpy as np

from scenarist.analysis.readers.roles import squashed
from scenarist.analysis.scenarios.alternatives.cases import Case
from scenarist.analysis.scenarios.alternatives.outcomes import Outcomes
from scenarist.analysis.scenarios.alternatives.performance import DELAY
from scenarist.analysis.scenarios.calibration.settings import AlternativeSettings
from scenarist.analysis.scenarios.calibration.targets import Targets
from scenarist.analysis.scenarios.congestion.replay import STANDARD_SIZES


@dataclass(frozen=True)
class Valuation:
    """Each of the arrays has the estimate, then the low and high ends of its interval."""

    case: Case
    hours: np.ndarray  # vehicle-hours of delay saved in a year
    money: np.ndarray
    cost: float  # NaN if none is given
    ratio: np.ndarray  # of the benefit's present value over its life to the cost
    change_pct: float  # in delay
    kind: str  # a standard alternative, or "none"
    screening_pct: float  # the replay's change in delay; NaN if there is none
    screening_size: float  # NaN if it is the run's own

    @property
    def significant(self) -> bool | None:
        return is_significant(*self.hours[1:])


@dataclass(frozen=True)
class Appraisal:
    days_a_year: float
    annuity: float  # the present value of 1 a year over the life
    benefits: tuple[Valuation, ...]  # of each whole alternative; each year's best first


def is_significant(low: float, high: float) -> bool | None:
    """None without an interval. A change that is only rounding is none."""
    return None if np.isnan(low) else bool(low > 1e-9 or high < -1e-9)


def standard_kind(case: Case, asked: AlternativeSettings) -> str:
    own = case.screened[0] if case.screened else case.name
    named = (kind for kind in STANDARD_SIZES if squashed(kind) == squashed(own))
    return asked.kinds.get(case.name) or next(named, "none")


def appraise(targets: Targets, outcomes: Outcomes, asked: AlternativeSettings) -> Appraisal:
    days, rate = asked.days_a_year or targets.days_a_year, asked.discount_pct / 100
    annuity = (1 - (1 + rate) ** -asked.life_years) / rate if rate else asked.life_years
    costs = {name.casefold(): cost for name, cost in asked.costs.items()}
    benefits = []
    for case in outcomes.proposals:
        delay = outcomes.rows(case).reindex([("", DELAY)]).iloc[0]
        if np.isnan(delay["change"]):
            continue
        hours = -days * delay[["change", "high", "low"]].to_numpy(float) + 0.0
        # Without the road's length, delay is by the mile and has no price.
        money = hours * (np.nan if targets.per_distance else asked.occupancy * asked.value_of_time)
        cost, kind = costs.get(case.name.casefold()) or np.nan, standard_kind(case, asked)
        size, screened = np.nan, np.nan
        if case.screened and case.screened[0] == kind:
            screened = case.screened[1]
        elif case.year == "base":  # the replay is of today's days
            size, screened = targets.screening.get(kind, (np.nan, np.nan))
        change = 100 * delay["change"] / ((delay["value"] - delay["change"]) or np.nan)
        ratio = money * annuity / cost
        benefits.append(Valuation(case, hours, money, cost, ratio, change, kind, screened, size))
    return Appraisal(days, annuity, tuple(_best_first(benefits)))


def _best_first(benefits: list[Valuation]) -> list[Valuation]:
    """By net present value where each has a cost, and otherwise by the delay saved."""
    priced = not any(np.isnan(benefit.ratio[0]) for benefit in benefits)
    return sorted(
        benefits,
        key=lambda b: (b.case.year, -(b.cost * (b.ratio[0] - 1) if priced else b.hours[0])),
    )
