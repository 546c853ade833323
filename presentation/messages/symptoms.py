"""What is wrong with a run, in an engineer's words."""

from scenarist.analysis.times import clock
from scenarist.presentation.messages import Messages, sentences

_TOO = {
    "travel_time": ("Travel time", "long", "short"),
    "volume": ("Flow", "high", "low"),
    "speed": ("Speed", "high", "low"),
    "occupancy": ("Occupancy", "high", "low"),
}


def _too(excess: float, more: str, less: str) -> str:
    return f"{abs(excess):.0%} too {more if excess > 0 else less}"


def _because(sentence: str, why: list) -> str:
    return ": ".join([sentence, *sentences(why)]) + "."


def _timing(onset: bool, station: str, observed: float, simulated: float) -> str:
    return (
        f"The queue at {station} {'forms' if onset else 'clears'} {abs(simulated - observed):.0f} "
        f"minutes too {'late' if simulated > observed else 'early'}, at {clock(simulated)} and not "
        f"{clock(observed)}."
    )


def _biased(measure: str, location: str, route: str, excess: float, at: float | None) -> str:
    name, *words = _TOO[measure]
    where = "" if location == "corridor" else f" {'along' if route else 'at'} {location}"
    when = "on average" if at is None else f"at {clock(at)}"
    return f"{name}{where} is {_too(excess, *words)} {when}."


MESSAGES: Messages = {
    "never_entered": "{share:.0%} of demand never entered: {n:,.0f} of {demand:,.0f} vehicles.",
    "stops": "No traffic moves from {at:clock}: the run was stopped, or is gridlocked.",
    "entry": lambda station, excess: (
        f"{_too(excess, 'much', 'little')} traffic passes the first station, {station}: "
        + ("demand is too high." if excess > 0 else "demand is too low, or never entered.")
    ),
    "passes": lambda excess: f"the bottleneck passes {_too(excess, 'much', 'little')}",
    "starved": lambda excess: f"{_too(excess, 'much', 'little')} traffic reaches it",
    "no_queue": lambda station, why, **_: _because(f"No queue forms at {station}", why),
    "misplaced": "The queue is in the wrong place: its head is at {other}, and not at {station}.",
    "timing": _timing,
    "length": lambda station, observed, simulated, why: _because(
        f"The queue at {station} is {_too(simulated / observed - 1, 'long', 'short')}", why
    ),
    "extra": lambda station, why, **_: _because(
        f"A queue forms at {station}, where the day had none", why
    ),
    "free_flow": lambda excess: (
        f"Where the road was clear, the model is {_too(excess, 'fast', 'slow')}."
    ),
    "biased": _biased,
}
