"""A project is paid for once, and brings its benefit in every period."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from scenarist.analysis.scenarios.alternatives.cases import Case
from scenarist.analysis.scenarios.alternatives.money import Appraisal, Valuation


@dataclass(frozen=True)
class ProjectBenefit:
    """The arrays are as in Valuation. The ends of the periods' ranges add, which errs wide."""

    case: Case
    hours: np.ndarray
    money: np.ndarray
    ratio: np.ndarray
    lacking: tuple[str, ...]  # the periods without a result; with any, the figures are NaN


def add_periods(appraisals: Mapping[str, Appraisal]) -> list[ProjectBenefit]:
    """Of each period's appraisal, by its name. The design year first, and the best first."""
    found: dict[tuple[str, str], dict[str, Valuation]] = defaultdict(dict)
    for period, appraisal in appraisals.items():
        for benefit in appraisal.benefits:
            found[benefit.case.name.casefold(), benefit.case.year][period] = benefit
    totals, net = [], []
    for own in found.values():
        first, lacking = next(iter(own.values())), tuple(p for p in appraisals if p not in own)
        sums = np.sum([(b.hours, b.money, b.ratio) for b in own.values()], axis=0)
        hours, money, ratio = sums * (np.nan if lacking else 1)
        totals.append(ProjectBenefit(first.case, hours, money, ratio, lacking))
        net.append(first.cost * (ratio[0] - 1))
    priced = not any(np.isnan(n) and not t.lacking for n, t in zip(net, totals, strict=True))
    worth = np.nan_to_num(net if priced else [total.hours[0] for total in totals], nan=-np.inf)
    order = sorted(range(len(totals)), key=lambda at: (totals[at].case.year == "base", -worth[at]))
    return [totals[at] for at in order]
