"""How long work says how far it is, and learns that it has been cancelled."""

from collections.abc import Callable

from scenarist.analysis.notes import Note

# Called with the share done (0 to 1) and what is under way. It may raise Cancelled.
Doing = Note | str
Progress = Callable[[float, Doing], None]


def silent(done: float, doing: Doing) -> None:
    """The progress report for callers who do not listen."""


def portion(progress: Progress, start: float, end: float) -> Progress:
    """A report whose 0 to 1 covers `start` to `end` of the whole."""
    return lambda done, doing: progress(start + done * (end - start), doing)
