"""Building, fitting and running SUMO models, and the design year."""

from collections.abc import Callable

from scenarist.presentation.messages import Advised, Messages

_KEPT = "The runs that finished are kept, so trying again goes on from there."
_UNCHANGED = (
    "The study's folder is unchanged. Check that SUMO is version 1.29 or later, and try again."
)


def _lacks(what: str) -> Callable[..., str]:
    return lambda roadway, **_: f"{roadway or 'The corridor'} has no {what}."


MESSAGES: Messages = {
    "no_sumo": Advised(
        "SUMO is not installed.",
        'Install it with pip install "scenarist[sumo]", or set SUMO_HOME to a SUMO 1.29 or later.',
    ),
    "hung": Advised(
        "SUMO's {program} had not finished after {seconds:.0f} s, and was stopped.",
        _KEPT,
        _UNCHANGED,
    ),
    "died": Advised("SUMO's {program} stopped with an error: {said}", _KEPT, _UNCHANGED),
    "no_output": Advised("SUMO ended without writing all of its output.", _KEPT, _UNCHANGED),
    "no_speeds": Advised(
        _lacks("speeds, so there is nothing to fit a model to"),
        "Add speeds or travel times to the study.",
    ),
    "no_counts": Advised(
        _lacks("counts, so a model would have no demand"), "Add volumes to the study."
    ),
    "no_lengths": Advised(
        _lacks("known length, so a model has no road"), "Give the stations' mileposts or lengths."
    ),
    "no_surveys": Advised(
        "{folder} has no {name}, which a model is built from.",
        (
            "Give the folder that `scenarist select` wrote. If an "
            "earlier version wrote it, run select again with its settings.toml."
        ),
    ),
    "damaged_surveys": Advised(
        "{file} is damaged, or is not of the days in its folder.", "Run `scenarist select` again."
    ),
    "size": (
        "The size of {kind} must be from {least:g} to {most:g}, and lanes must be whole. It is "
        "{size:g}."
    ),
    "scheme_form": Advised(
        "{given!r} is not an alternative.",
        (
            "Write KIND[=SIZE][@FROM[..TO]][/RATE], where KIND is {kinds:list 8 or}; or standard, "
            "for the five standard ones."
        ),
    ),
    "no_station": Advised("No roadway's model has {names:list}.", "Its stations are {known:list}."),
    "no_bottleneck": Advised(
        "No bottleneck was found to apply the alternative to.",
        "Name the stations where it applies.",
    ),
    "heads_differ": Advised(
        "The main bottleneck differs by period: it is after {heads:list}.",
        "Name the stations where the alternative applies.",
    ),
    "no_ramp": Advised(
        "The counts show no on-ramp before {station}.", "Choose a station just past one."
    ),
    "twice": "{name} is already among the alternatives.",
    "base_name": "An alternative cannot be called base: that is today's road.",
    "no_incidents": (
        "{name} changes nothing: no logged incident was seen to cost capacity on the days "
        "simulated."
    ),
    "no_weather": (
        "{name} changes nothing: the weather was seen to cost nothing on the days simulated."
    ),
    "no_drop": "{name} regains no capacity: no bottleneck was seen to lose any on breakdown.",
    "head_beyond": (
        "{name} cannot relieve the queue that comes from beyond the last station, which stays "
        "as observed."
    ),
    "full_merge": (
        "{name} sends more traffic to the merge at {station}, which is nearly full. Its capacity "
        "is known only from its highest counts, and a small error there changes the benefit much. "
        "Try a scheme that takes in the merge too."
    ),
    "early_year": "The design year must come after the days' own, {base}. It is {year}.",
    "much_growth": Advised(
        "That growth multiplies demand by {factor:.1f}, and the most is {most}.",
        "The rate is for one year: check it.",
    ),
    "no_entry": Advised("No traffic joins at {names:list}.", "The entries are {known:list}."),
    "no_year": Advised("Growth needs a design year.", "Set one.", "Give --design-year."),
}
