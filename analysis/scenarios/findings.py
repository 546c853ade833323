"""What each step found, in a sentence, and the lines that the command prints."""

import numpy as np
from scenarist.analysis.clustering.results import Comparison
from scenarist.analysis.progress import Progress
from scenarist.analysis.scenarios.assembly.roadway import direction_name
from scenarist.analysis.scenarios.corridor import MEASURE_TITLES, Corridor
from scenarist.analysis.scenarios.day_curve import DayCurve
from scenarist.analysis.scenarios.fidelity import Fidelity
from scenarist.analysis.scenarios.observations import Observations
from scenarist.analysis.scenarios.selection import RULE_TITLES, Selection
from scenarist.analysis.scenarios.settings import ScenarioSettings
from scenarist.analysis.scenarios.special_days import suggest_special_days
from scenarist.analysis.scenarios.tables import day_text, left_out_table
from scenarist.analysis.units import UnitSystem, distance_unit
from scenarist.presentation.wording import counted, listed, lowered


def corridor_text(study: Corridor, system: UnitSystem) -> str:
    """Such as "I-95 northbound, 07:00-09:30, 8 stations over 16.0 mi"."""
    scope, unit = study.scope, distance_unit(system)
    kinds = study.locations["kind"].value_counts(sort=False)
    places = listed(counted(count, str(kind)) for kind, count in kinds.items())
    if study.travel_time_basis in ("probe", "derived") and not np.isnan(study.length_mi):
        places += f" over {study.length_mi * unit.factor:.1f} {unit.label}"
    way = f"{scope.road} {direction_name(scope.direction)}".strip()
    return ", ".join(filter(None, (way, scope.period, places)))


def scope_finding(study: Corridor, system: UnitSystem) -> str:
    total = counted(len(study.ledger), "day")
    return f"{len(study.dates):,} of {total} are studied: {corridor_text(study, system)}."


def scenarios_finding(observations: Observations, selection: Selection) -> str:
    """The count, and the scenario furthest from the commonest one."""
    count, days = len(selection.scenarios), counted(len(selection.used_days), "day")
    opening = f"{counted(count, 'scenario')} cover{'s' * (count == 1)} {days}"
    traits = observations.traits
    values = traits.flow if traits.travel_time is None else traits.travel_time
    assert values is not None
    members = [selection.observation_scenarios == s.number for s in selection.scenarios]
    means = np.array([values[rows].mean() for rows in members])
    usual = int(np.argmax([rows.sum() for rows in members]))
    excess = means / (means[usual] or np.inf) - 1
    odd = int(np.abs(excess).argmax())
    if abs(excess[odd]) < 0.01 or not means[usual]:
        return f"{opening}."
    if traits.travel_time is None:
        differs = f"carries {abs(excess[odd]):.0%} {'more' if excess[odd] > 0 else 'less'} traffic"
    else:
        differs = f"takes {abs(excess[odd]):.0%} {'longer' if excess[odd] > 0 else 'less time'}"
    names = [selection.scenarios[position].name for position in (odd, usual)]
    return f"{opening}; “{names[0]}” {differs} than “{names[1]}”."


def days_finding(selection: Selection, fidelity: Fidelity) -> str:
    count, measure = len(selection.representatives), MEASURE_TITLES[fidelity.measure].lower()
    match = "weighted, they match" if count > 1 else "it matches"
    return (
        f"Simulate {counted(count, 'day')}: {match} "
        f"the {measure} of all {len(selection.used_days):,} with an error of "
        f"{fidelity.in_use.errors[0]:.1%}."
    )


def fidelity_finding(fidelity: Fidelity) -> str:
    typical, fhwa, balanced = fidelity.approaches[:3]

    def compared(errors: list[float]) -> str:
        one, nearest, together = (f"{abs(error):.1%}" for error in errors)
        return (
            f"{one} for one typical day, {nearest} by FHWA's rule and {together} for balanced days"
        )

    title = MEASURE_TITLES[fidelity.measure]
    words = f"{title} error is {compared([a.errors[0] for a in (typical, fhwa, balanced)])}."
    if fidelity.measure == "travel_time":
        delays = [a.delay_errors[0] for a in (typical, fhwa, balanced)]
        words += " Delay error is {:.1%}, {:.1%} and {:.1%}.".format(*np.abs(delays))
    return words


def fidelity_key(fidelity: Fidelity) -> str:
    """What the headings of the fidelity table mean."""
    words = "The error is the mean of the errors in the mean, median, 80th and 95th percentile."
    if fidelity.measure == "travel_time":
        words += (
            " Delay is mean travel time above free flow, the sum of each location's 5th percentile."
            " The planning time index is the 95th percentile over free flow."
        )
    return words


def next_day_finding(curve: DayCurve, selection: Selection) -> str:
    if (scenario := selection.scenario(curve.widest or 0)) is None:
        return ""
    errors = curve.points[curve.points["approach"] == selection.rule].set_index("days")["error"]
    count = len(selection.representatives)
    return (
        f"The widest scenario is “{scenario.name}”. One more day from it would take the error "
        f"from {errors[count]:.2%} to {errors[count + 1]:.2%}."
    )


def held_out_finding(curve: DayCurve) -> str:
    if not (errors := curve.held_out):
        return "There are too few days to judge the choice on weeks that it was not made from."
    return (
        "With the same scenarios, but days chosen on alternate weeks and judged on the others, "
        "the error is "
        f"{errors['typical']:.1%} for one typical day, {errors['fhwa']:.1%} by FHWA's rule and "
        f"{errors['balanced']:.1%} for balanced days. Simulating every day of those weeks would "
        f"give {errors['all']:.1%}."
    )


def summarise(
    study: Corridor,
    comparison: Comparison,
    selection: Selection,
    fidelity: Fidelity,
    *,
    settings: ScenarioSettings,
    progress: Progress,
) -> tuple[str, ...]:
    left_out, _ = left_out_table(selection.ledger)
    reasons = "; ".join(f"{days:,} {lowered(why)}" for why, days, _ in left_out.values)
    special = suggest_special_days(study, selection)
    width = max(len(scenario.name) for scenario in selection.scenarios)
    rows = [
        f"  {s.number:>2}  {s.name:<{width}}  {counted(len(s.days), 'day'):>10}  {s.weight:>6.1%}  "
        + (", ".join(day_text(day.date) for day in s.representatives) or "no day")
        for s in selection.scenarios
    ]
    lines = (
        scope_finding(study, settings.units),
        reasons and f"Left out: {reasons}.",
        *(f"  {note}" for note in (*study.notes, *comparison.notes)),
        comparison.advise(settings.choice).reason,
        comparison.method_notes.get(selection.method),
        *(f"Edit: {edit}" for edit in selection.edits),
        *(f"Edit NOT applied: {why}" for _, why in selection.waiting_edits),
        f"{counted(len(selection.scenarios), 'scenario')} ({RULE_TITLES[selection.rule]}):",
        *rows,
        *(f"  {note}" for note in selection.notes),
        *(f"Special day? {day_text(day.date)}: {day.reason}." for day in special),
        fidelity_finding(fidelity),
    )
    return tuple(line for line in lines if line)
