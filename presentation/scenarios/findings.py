"""What each step found, in a sentence, and the lines that the command prints."""

from collections.abc import Sequence

import numpy as np

from scenarist.analysis.notes import note
from scenarist.analysis.scenarios.corridor import Corridor
from scenarist.analysis.scenarios.day_curve import DayCurve
from scenarist.analysis.scenarios.fidelity import Fidelity
from scenarist.analysis.scenarios.selection import Selection
from scenarist.analysis.scenarios.special_days import SpecialDay, suggest_special_days
from scenarist.analysis.scenarios.study import ScenarioStudy
from scenarist.analysis.units import UnitSystem, distance_unit
from scenarist.presentation.clustering import summaries
from scenarist.presentation.congestion.terms import title_of
from scenarist.presentation.messages import sentences, worded
from scenarist.presentation.messages.edits import describe
from scenarist.presentation.messages.scope import roadway_name
from scenarist.presentation.scenarios.tables import RULE_TITLES, day_text, left_out_table
from scenarist.presentation.titles import MEASURE_TITLES, METHOD_NAMES
from scenarist.presentation.wording import capitalised, counted, direction_name, listed, lowered


def corridor_text(corridor: Corridor, system: UnitSystem) -> str:
    """Such as "I-95 northbound, 07:00-09:30, 8 stations over 16.0 mi"."""
    scope, unit = corridor.scope, distance_unit(system)
    kinds = corridor.locations["kind"].value_counts(sort=False)
    places = listed(counted(count, str(kind)) for kind, count in kinds.items())
    if corridor.travel_time_basis in ("probe", "derived") and not np.isnan(corridor.length_mi):
        places += f" over {corridor.length_mi * unit.factor:.1f} {unit.label}"
    way = f"{scope.road} {direction_name(scope.direction)}".strip()
    return ", ".join(filter(None, (way, scope.period, places)))


def scope_finding(corridors: Corridor | Sequence[Corridor], system: UnitSystem) -> str:
    every = [corridors] if isinstance(corridors, Corridor) else corridors
    total = counted(len(every[0].exclusions.dates), "day")
    roadways = "; ".join(corridor_text(corridor, system) for corridor in every)
    return f"{len(every[0].dates):,} of {total} are studied: {roadways}."


def clusters_text(selection: Selection) -> str:
    return f"{METHOD_NAMES[selection.method]} with {selection.k} clusters"


def special_text(day: SpecialDay) -> str:
    return ", ".join(sentences(day.reasons))


def scenarios_finding(study: ScenarioStudy) -> str:
    """The count, and the slowest scenario against the normal one; without speeds, the oddest."""
    selection, conditions = study.selection, study.observations.conditions
    count, days = len(selection.scenarios), counted(len(selection.used_days), "day")
    opening = f"{counted(count, 'scenario')} cover{'s' * (count == 1)} {days}"
    values = conditions.flow if conditions.travel_time is None else conditions.travel_time
    assert values is not None
    members = [selection.observation_scenarios == s.number for s in selection.scenarios]
    weights = study.day_weights[study.observations.days]
    means = np.array([np.average(values[rows], weights=weights[rows]) for rows in members])
    normal = [scenario.terms == (note("names.normal"),) for scenario in selection.scenarios]
    usual = max(range(count), key=lambda at: (normal[at], weights[members[at]].sum()))
    excess = means / (means[usual] or np.inf) - 1
    slower = conditions.travel_time is not None and excess.max() > 0
    odd = int((excess if slower else np.abs(excess)).argmax())
    if abs(excess[odd]) < 0.01 or not means[usual]:
        return f"{opening}."
    if conditions.travel_time is None:
        differs = f"carries {abs(excess[odd]):.0%} {'more' if excess[odd] > 0 else 'less'} traffic"
    else:
        differs = f"takes {abs(excess[odd]):.0%} {'longer' if excess[odd] > 0 else 'less time'}"
    names = [selection.scenarios[position].name for position in (odd, usual)]
    return f"{opening}; “{names[0]}” {differs} than “{names[1]}”."


def days_finding(selection: Selection, fidelity: Fidelity) -> str:
    count, measure = len(selection.representatives), MEASURE_TITLES[fidelity.measure].lower()
    match, errors = "weighted, they match" if count > 1 else "it matches", fidelity.in_use
    words = (
        f"Simulate {counted(count, 'day')}: {match} "
        f"the {measure} of all {len(selection.used_days):,} with an error of {errors.errors[0]:.1%}"
    )
    if np.isnan(errors.benefit_error):
        return f"{words}."
    return f"{words}, and the alternatives' benefits with an error of {errors.benefit_error:.1%}."


def no_benefit_text(study: ScenarioStudy) -> str:
    """Why the days could not be chosen for some alternatives, or for any."""
    effects = study.record.effects[study.record.position(study.corridor)]
    reasons = " ".join(sentences(dict.fromkeys(effects.declined.values())))
    if not effects.changes:
        return f"They could not be checked against any alternative. {reasons}"
    names = listed(title_of(name).lower() for name in effects.declined)
    return reasons and f"Not checked: {names}. {reasons}"


def upgrade_text(selection: Selection) -> str:
    if selection.format_1:
        return (
            "This study keeps the rules of the release that saved it. The new defaults cluster on "
            "what happened to the traffic, and choose days that get an alternative's benefit right."
        )
    return selection.kept * (
        "This study keeps the scenarios and days that it had before Scenarist was upgraded. "
        "This release would choose others."
    )


def _by_approach(typical: float, fhwa: float, balanced: float) -> str:
    return (
        f"{typical:.1%} for one typical day, {fhwa:.1%} by FHWA's rule and {balanced:.1%} for "
        "balanced days"
    )


def fidelity_finding(fidelity: Fidelity) -> str:
    typical, fhwa, balanced = fidelity.approaches[:3]
    errors = _by_approach(typical.errors[0], fhwa.errors[0], balanced.errors[0])
    words = f"{MEASURE_TITLES[fidelity.measure]} error is {errors}."
    if fidelity.measure == "travel_time":
        delays = [a.delay_errors[0] for a in (typical, fhwa, balanced)]
        words += " Delay error is {:.1%}, {:.1%} and {:.1%}.".format(*np.abs(delays))
    if not np.isnan(balanced.benefit_error):
        misses = (approach.benefit_error for approach in (typical, fhwa, balanced))
        words += " Screened benefit error is {:.1%}, {:.1%} and {:.1%}.".format(*misses)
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
        f"the error is {_by_approach(errors['typical'], errors['fhwa'], errors['balanced'])}. "
        f"Simulating every day of those weeks would give {errors['all']:.1%}."
    )


def summarise(study: ScenarioStudy, diagnosis: Sequence[str] = ()) -> list[str]:
    corridor, comparison, selection = study.corridor, study.comparison, study.selection
    left_out = left_out_table(selection.exclusions).frame
    reasons = "; ".join(f"{days:,} {lowered(why)}" for why, days, _ in left_out.values)
    special = suggest_special_days(corridor, selection)
    width = max(len(scenario.name) for scenario in selection.scenarios)
    rows = [
        f"  {s.number:>2}  {s.name:<{width}}  {counted(len(s.days), 'day'):>10}  {s.weight:>6.1%}  "
        + (", ".join(day_text(day.date) for day in s.representatives) or "no day")
        for s in selection.scenarios
    ]
    several = len(study.corridors) > 1
    method_note = comparison.method_notes.get(selection.method)
    lines = (
        scope_finding(study.corridors, study.settings.units),
        reasons and f"Left out: {reasons}.",
        *(f"  {said}" for said in sentences((*corridor.notes, *comparison.notes), "command")),
        *diagnosis,
        summaries.reason(comparison, study.settings.choice),
        method_note and worded(method_note, "command"),
        upgrade_text(selection),
        *(f"Edit: {describe(edit)}" for edit in selection.edits),
        *(f"Edit NOT applied: {why}" for why in sentences(selection.waiting_edits.values())),
        f"{counted(len(selection.scenarios), 'scenario')} ({RULE_TITLES[selection.rule]}):",
        *rows,
        *(f"  {said}" for said in sentences(selection.notes, "command")),
        *(f"Special day? {day_text(day.date)}: {special_text(day)}." for day in special),
        *(
            f"{capitalised(roadway_name(each.corridor.scope.roadway))}: " * several
            + fidelity_finding(each.fidelity)
            for each in study.roadways()
        ),
    )
    return [line for line in lines if line]
