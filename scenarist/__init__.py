"""Operational scenarios, representative days and other clustering studies of traffic.

>>> import scenarist
>>> result = scenarist.select("corridor/", period="07:00-09:30")
>>> result.scenarios
"""

from pathlib import Path

# A checkout keeps analysis/ and the other folders beside this one; the wheel has them inside it.
if not (Path(__file__).parent / "analysis").is_dir():
    __path__.append(str(Path(__file__).resolve().parent.parent))

from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import Note
from scenarist.verbs.activities import activities
from scenarist.verbs.calibrate import calibrate
from scenarist.verbs.climate import climate
from scenarist.verbs.cluster import cluster
from scenarist.verbs.read import read
from scenarist.verbs.result import Result
from scenarist.verbs.select import select
from scenarist.verbs.simulate import simulate
from scenarist.verbs.time_of_day import time_of_day
from scenarist.verbs.trajectories import trajectories


def _in_words(note: Note) -> str:
    from scenarist.presentation.messages import worded  # which would slow every start

    return worded(note, "command")


InputError.words = _in_words

__all__ = [
    "InputError",
    "Result",
    "activities",
    "calibrate",
    "climate",
    "cluster",
    "read",
    "select",
    "simulate",
    "time_of_day",
    "trajectories",
]
