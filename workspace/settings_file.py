"""settings.toml: the kind of study, its files and its settings, enough to repeat a run."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import tomli_w

from scenarist.analysis.errors import InputError
from scenarist.analysis.settings import StudySettings
from scenarist.analysis.stages import FILES
from scenarist.workspace.kinds import kind_named
from scenarist.workspace.kinds.kind import Kind
from scenarist.workspace.migrations import from_format_1
from scenarist.workspace.study import FORMAT

SETTINGS_NAME = "settings.toml"
MAX_BYTES = 5_000_000


@dataclass(frozen=True)
class SettingsFile:
    kind: Kind
    settings: StudySettings
    paths: Mapping[str, Sequence[Path]]  # by set of files


def settings_text(kind: Kind, settings: StudySettings, paths: Mapping[str, Sequence[str]]) -> str:
    named = {file_set: list(names) for file_set, names in paths.items() if names}
    values = settings.model_dump(mode="json", exclude_none=True)
    return tomli_w.dumps({"study": kind.key, "format": FORMAT, **named, **values})


def read_settings(path: Path, kind: Kind | None = None, name: str = "") -> SettingsFile:
    """Read a settings file. The files that it names are taken relative to its folder."""
    name, folder = name or str(path), path.parent
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError("running.settings_too_large", name, megabytes=MAX_BYTES // 10**6)
        values = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise InputError("running.settings_unreadable", name=name, reason=error.strerror) from None
    except (tomllib.TOMLDecodeError, UnicodeDecodeError, RecursionError) as error:
        if "\\" in str(error):
            raise InputError("running.backslash", name, cause=str(error)) from None
        raise InputError("running.not_toml", name, cause=str(error)) from None
    try:
        named = kind_named(str(values.pop("study", kind.key if kind else "scenarios")))
        if kind and named.key != kind.key:
            raise InputError("running.other_kind", named=named.key, kind=kind.key)
        paths = {key: _paths(values.pop(key, []), key, folder) for key in named.file_sets}
        settings = named.settings.parse(_in_this_format(named.key, values))
        return SettingsFile(named, settings, {FILES: [], **paths})
    except InputError as error:
        raise InputError("studies.in_file", name, cause=error.note) from None


def _in_this_format(kind: str, values: dict[str, Any]) -> dict[str, Any]:
    """A file that format 1 wrote names no format, but has every setting. It repeats its run."""
    reading = values.get("reading")
    whole = {"seed", "units"} <= values.keys() and isinstance(reading, dict) and "files" in reading
    found = values.pop("format", 1 if whole else FORMAT)
    if found not in range(1, FORMAT + 1):
        raise InputError("studies.newer_format", found=found, known=FORMAT)
    return from_format_1(kind, values) if found == 1 else values


def _paths(names: object, key: str, folder: Path) -> list[Path]:
    names = [names] if isinstance(names, str) else names
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise InputError("running.not_paths", key=key)
    return [folder / name for name in names]
