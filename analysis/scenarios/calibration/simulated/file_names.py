"""What the name of a file of output says about its run."""

import re
from pathlib import PurePosixPath

DAY_KEY = re.compile(r"scenario-(\d+)_(\d{4}-\d\d-\d\d)")
_PATTERNS = {
    "scenario": r"(?<![a-z])scenario[-_ =]?(\d+)",
    "date": r"(\d{4}-\d\d-\d\d)",
    "seed": r"(?<![a-z])(?:seed|run|rep|replication)[-_ =]?(\d+)",
    "year": r"(?<![a-z\d])((?:design|future|horizon|base)[-_ ]?year|future|20\d\d)(?![a-z\d])",
    "period": r"(?<![a-z\d])(\d{4}-\d{4}|[ap]m)(?![a-z\d])",
    "alternative": r"(?<![a-z])(?:alt|alternative|option)(?:[-_ =]|(?=\d))([^_./]+)",
}
_IN_NAME = {what: re.compile(pattern, re.IGNORECASE) for what, pattern in _PATTERNS.items()}
_SAYS_NOTHING = {"", "out", "output", "results", "edges", "loops", "sumo", "alternatives"}
_COPY = re.compile(r"^copy \d+/")  # what the dashboard puts before a name that it has already
_KIND_OF_OUTPUT = re.compile(r"[_ ](data collection|vehicle travel time) results.*|\.[a-z].*", re.I)


def in_name(name: str, what: str) -> str:
    if what == "year":  # which a date, a seed or a period may look like
        name = _without(name, "date", "seed", "period")
    return "".join(_IN_NAME[what].findall(name)[-1:])


def as_dropped(name: str) -> str:
    return _COPY.sub("", name)


def model_name(name: str) -> str:
    """What the seeds of one model have in common."""
    return _without(as_dropped(name), "seed").casefold()


def alternative_name(name: str) -> str:
    """What is left of a file's own name, or else of its folder's, without all else that it says."""
    for part in reversed(PurePosixPath(as_dropped(name)).parts):
        said = "scenario", "date", "seed", "period", "year"
        rest = _without(_KIND_OF_OUTPUT.sub("", part), *said)
        rest = re.sub(r"([-_ ])[-_ ]+", r"\1", rest).strip("-_ ")
        if rest.casefold() not in _SAYS_NOTHING:
            return rest
    return ""


def in_order(name: str) -> list[str | int]:
    """A key by which v10 comes after v9."""
    parts = re.split(r"(\d{1,18})", name)
    return [int(part) if at % 2 else part for at, part in enumerate(parts)]


def _without(name: str, *whats: str) -> str:
    for what in whats:
        name = _IN_NAME[what].sub("", name)
    return name
