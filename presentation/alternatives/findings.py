"""Which alternative to build, and how far that can be trusted."""

import numpy as np

from scenarist.analysis.scenarios.alternatives.cases import Case
from scenarist.analysis.scenarios.alternatives.money import Valuation
from scenarist.analysis.scenarios.alternatives.performance import (
    DELAY,
    DISTANCE,
    MEAN_TIME,
    UNSERVED,
)
from scenarist.analysis.scenarios.calibration.seeds import FEWEST_SEEDS
from scenarist.analysis.scenarios.calibration.study import CalibrationStudy
from scenarist.analysis.scenarios.modelling.study import ModelStudy
from scenarist.presentation.calibration.findings import unjudged_error
from scenarist.presentation.congestion.terms import alternative_title
from scenarist.presentation.messages import sentences
from scenarist.presentation.wording import counted, listed

METHOD = (
    "Each day counts by its weight. A range is a 95% interval that covers both the scatter between "
    "seeds and the choice of days; a change is significant when its range leaves out zero."
)


def case_title(case: Case) -> str:
    return alternative_title(case.name) + " (design year)" * (case.year == "design")


def rounded(value: float) -> str:
    """To three figures, which is more than is known."""
    digits = 2 - sum(abs(value) >= size for size in (10, 100)) if value else 0
    return f"{float(f'{value:.3g}'):,.{digits}f}"


def with_range(figures: np.ndarray, gap: str = " ") -> str:
    value, low, high = figures
    if np.isnan(value):
        return "–"
    return rounded(value) + ("" if np.isnan(low) else f"{gap}({rounded(low)} to {rounded(high)})")


def missing_text(case: Case) -> str:
    """Why it has no figure for the year, or no change; empty if it has both."""
    if case.missing:
        more = f"; and {len(case.missing) - 4} more" * (len(case.missing) > 4)
        return "; ".join(sentences(case.missing[:4])) + more
    if case.is_base or (case.base and not case.base.missing):
        return ""
    return "its base is not whole" if case.base else f"there is no base for the {case.year} year"


def _rivals(study: CalibrationStudy) -> list[Valuation]:
    """Those of the design year if it was run, as that is what a project is built for."""
    benefits = study.appraisal.benefits
    return [benefit for benefit in benefits if benefit.case.year == benefits[-1].case.year]


def headline(study: CalibrationStudy) -> str:
    proposals, benefits = study.outcomes.proposals, study.appraisal.benefits
    if not proposals:
        return "Try an alternative, or add its runs, to see whether it is worth building."
    if any(missing_text(case) for case in proposals) and not benefits:
        return "There is no annual result yet: runs are missing."
    if not benefits:
        return "These runs compare travel times or flows, but cannot give delay or its cost."
    rivals = _rivals(study)
    sure = [b for b in rivals if b.significant and b.hours[0] > 0]
    best = (sure or rivals)[0]
    name, saves = case_title(best.case), f"{rounded(best.hours[0])} vehicle-hours of delay a year"
    if best.hours[0] <= 0:
        return "No alternative lowers delay."
    if best.significant is None:
        return f"{name} saves {saves}, but one seed cannot show that this is more than chance."
    if not best.significant:
        return f"No alternative lowers delay significantly; {name} comes nearest, with {saves}."
    lead = f"{name} does best: it saves" if len(rivals) > 1 else f"{name} saves"
    worth = "" if np.isnan(best.money[0]) else f", worth {rounded(best.money[0])}"
    if study.settings.other_periods:  # the cost is set against all the periods together
        return f"{lead} {saves} in this period{worth}."
    if best.ratio[0] < 1:
        return f"{name} saves {saves}{worth}, but that repays only {best.ratio[0]:.0%} of its cost."
    repays = "" if np.isnan(best.ratio[0]) else f", and returns {best.ratio[0]:.1f} times its cost"
    return f"{lead} {saves}{worth}{repays}."


def cautions(study: CalibrationStudy) -> list[str]:
    outcomes = study.outcomes
    if not outcomes.proposals:
        return []
    lines = [
        f"{case_title(case)} has no annual result: {lacks}."
        for case in outcomes.cases
        if (lacks := missing_text(case))
    ]
    lines += base_cautions(study)
    if isinstance(study, ModelStudy) and study.settings.schemes:
        lines += sentences(study.trials.notes)
    if len(rivals := _rivals(study)) > 1 and rivals[0].hours[0] > 0:
        first, second = rivals[:2]
        by_hours = np.isnan(first.ratio[0] * second.ratio[0])
        low, high = (
            b.hours[end] if by_hours else b.cost * (b.ratio[end] - 1)
            for b, end in ((first, 1), (second, 2))
        )
        if low < high:
            lines.append(
                f"The ranges of {case_title(first.case)} and {case_title(second.case)} overlap, so "
                "their order is not certain."
            )
    few = [c for c in outcomes.cases if not c.missing and len(c.seeds[0]) < FEWEST_SEEDS]
    if few:
        lines.append(
            f"FHWA asks for {FEWEST_SEEDS} seeds to begin with, and a range needs 2. There are "
            f"fewer of {listed(map(case_title, few))}."
        )
    lines += filter(
        None, (_unequal_traffic(study, benefit) for benefit in study.appraisal.benefits)
    )
    return lines + sentences(note for note in outcomes.notes if note.severity == "caution")


def base_cautions(study: CalibrationStudy) -> list[str]:
    """Empty if the base model is calibrated on every day."""
    fits, days = study.calibration.fits, len(study.targets.days)
    verdicts = np.array([fits[at].verdict if at in fits else "" for at in range(days)])
    thin, lines = verdicts == "no_bands", []
    if (failed := ~thin & (verdicts != "calibrated")).any():
        lines.append(
            "Do not rely on the alternatives' results yet: the base model is not calibrated on "
            f"{failed.sum()} of {counted(days, 'day')}{_share_of_saving(study, failed)}."
        )
    if thin.any():
        lines.append(
            f"The base model is unproven on {counted(thin.sum(), 'rare day')}"
            f"{_share_of_saving(study, thin)}: {unjudged_error(study)}."
        )
    return lines


def _share_of_saving(study: CalibrationStudy, days: np.ndarray) -> str:
    """That of the best alternative."""
    if days.all() or not (rivals := _rivals(study)) or rivals[0].hours[0] <= 0:
        return ""
    saved = day_savings(study, rivals[0].case)
    share = np.clip(saved[days].sum() / saved.sum(), 0, 1)
    whose = f" of “{case_title(rivals[0].case)}”" * (len(rivals) > 1)
    return f", which give{'s' * int(days.sum() == 1)} {share:.0%} of the saving{whose}"


def day_savings(study: CalibrationStudy, case: Case) -> np.ndarray:
    """Each representative day's part of the vehicle-hours saved in a year."""
    assert case.base
    weights = np.array([day.weight for day in study.targets.days])
    before, after = (
        np.array([own.totals["", DELAY][at].mean() for at in range(len(weights))])
        for own in (case.base, case)
    )
    return (before - after) * study.appraisal.days_a_year * weights / weights.sum()


def _unequal_traffic(study: CalibrationStudy, benefit: Valuation) -> str:
    """Keeping traffic out of a model lowers the delay in it."""
    rows = study.outcomes.rows(benefit.case).reindex([("", UNSERVED), ("", DISTANCE)])
    (_, unserved), (miles, change) = rows[["value", "change"]].to_numpy(float)
    name = case_title(benefit.case)
    waits = any(n.code.endswith("waiting_counted") for n in study.outcomes.notes)
    if benefit.hours[0] <= 0 or waits:
        return ""
    if unserved >= 10:
        return f"{name} leaves {unserved:,.0f} more vehicles outside, whose delay is not counted."
    if change < -0.02 * (miles - change):
        less = -change / (miles - change)
        return f"{name} carries {less:.0%} less traffic, which flatters its delay."
    return ""


def money_sentence(study: CalibrationStudy) -> str:
    asked, appraisal = study.settings.alternatives, study.appraisal
    sentence = (
        f"The benefit is the delay saved in the period on {appraisal.days_a_year:g} days a year, "
        f"with {asked.occupancy:g} persons a vehicle and a person's hour valued at "
        f"{asked.value_of_time:,g}."
    )
    if any(benefit.cost > 0 for benefit in appraisal.benefits):
        sentence += (
            f" Against the cost, it is taken as level for {counted(asked.life_years, 'year')} and "
            f"discounted at {asked.discount_pct:g}%."
        )
    return sentence


def alternatives_summary(study: CalibrationStudy) -> list[str]:
    """What `scenarist calibrate` prints."""
    if not study.outcomes.proposals:
        return []
    lines = [headline(study)]
    for case in study.outcomes.proposals:
        rows = study.outcomes.rows(case).dropna(subset="change")
        changes = [
            f"{'delay' if measure == DELAY else f'mean travel time {where}'.strip()} by "
            f"{with_range(row[['change', 'low', 'high']].to_numpy(float))} "
            + ("vehicle-hours a day" if measure == DELAY else "minutes")
            for (where, measure), row in rows.iterrows()
            if measure == MEAN_TIME or (where, measure) == ("", DELAY)
        ]
        lines += [f"  {case_title(case)} changes {listed(changes)}."] * bool(changes)
    lines += [money_sentence(study)] * bool(study.appraisal.benefits)
    return lines + [f"Caution: {line}" for line in cautions(study)]
