"""What a study saved in format 1 needs in order to open with the results that it had.

A kind whose defaults have changed since has a module here with `from_format_1(settings)`. That
takes the saved settings as plain values, and gives them with the old defaults pinned. The module
`reading` does the same for what all kinds share.
"""

from copy import deepcopy
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from scenarist.workspace.kinds import KEYS


def from_format_1(kind: str, settings: dict[str, Any]) -> dict[str, Any]:
    settings = deepcopy(settings)
    for name in ("reading", kind.replace("-", "_")) if kind in KEYS else ():
        if find_spec(f"{__name__}.{name}"):
            settings = import_module(f"{__name__}.{name}").from_format_1(settings)
    return settings
