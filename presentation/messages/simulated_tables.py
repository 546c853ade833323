"""Reading a table of simulation output."""

from scenarist.presentation.messages import Messages
from scenarist.presentation.messages.units import NAMES
from scenarist.presentation.titles import MEASURE_TITLES, title_of


def _route(name: str) -> str:
    return "the whole corridor" if name == "corridor" else name


MESSAGES: Messages = {
    "no_values": "{file} has no simulated values. Fill in the template's simulated column.",
    "all_zero": "{file} has no value above zero. Check that the run had traffic.",
    "of_values": "column of simulated travel time, volume, speed or occupancy",
    "judged": "{column} is judged, and {other} is not.",
    "stamped_at_end": "Times are read as the ends of their intervals.",
    "route": lambda name: f"Which is {_route(name)}?",
    "several_routes": "It has travel times along several routes.",
    "route_judged": lambda route, name: (
        f"The travel time of {route} is judged as {_route(name)}'s."
    ),
    "only_the_mean": "Vissim saved only the mean of its runs, so that is judged. FHWA's method "
    "judges a single run: a mean can pass where no run does.",
    "location": "Where were they measured?",
    "no_location": "It has values with no location beside them.",
    "measure": "What do they measure?",
    "no_measure": "It has values with no measure beside them.",
    "other_measure": "{file} has a measure called {name!r:.60}. Use {measures:list or}.",
    "unit": lambda measure: f"What is the unit of {title_of(measure).lower()}?",
    "far_from_observed": lambda measure, unit: (
        f"Its {title_of(measure).lower()} has no unit, and is far from the observed as "
        f"{NAMES.get(unit, unit)}."
    ),
    "assumed": lambda measure, unit: (
        f"{title_of(measure)} has no unit, and is read as {NAMES.get(unit, unit)}."
    ),
    "other_unit": "{file} gives travel time in {unit}, but the study has it in {ours}. Give it in "
    "{ours}, or give speeds.",
}
CHOICES = {"route": {"none": "None of them"}, "unit": NAMES, "measure": MEASURE_TITLES}
