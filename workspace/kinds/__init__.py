"""The kinds of study. Each is a module here that defines KIND."""

from importlib import import_module
from typing import Any

from scenarist.analysis.errors import InputError
from scenarist.workspace.kinds.kind import Kind

KEYS = ("scenarios", "table", "time-of-day", "climate", "activities", "trajectories")


def kind_named(key: str) -> Kind[Any]:
    """Only that kind is imported, so a command starts without the others."""
    if key not in KEYS:
        raise InputError("studies.unknown_kind", key=key, keys=KEYS)
    return import_module(f"{__name__}.{key.replace('-', '_')}").KIND
