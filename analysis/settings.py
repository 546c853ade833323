"""What every settings model shares. The form, the flags and settings.toml all fill these models."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from scenarist.analysis.errors import InputError, SettingError
from scenarist.analysis.notes import Note
from scenarist.analysis.units import UnitSystem

# A dotted path, or its parts where a key (a file or station name) may itself hold dots.
SettingPath = str | tuple[str, ...]


def path_parts(path: SettingPath) -> tuple[str, ...]:
    return tuple(path.split(".")) if isinstance(path, str) else tuple(path)


class Settings(BaseModel):
    """Frozen, and closed to unknown keys. TOML has no null, so None is only ever a default."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    @classmethod
    def parse(cls, values: Mapping[str, Any]) -> Self:
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            known = list(cls.paths())
            problems = [_as_note(problem, known) for problem in error.errors()]
            raise InputError("settings.several", problems=problems) from None

    @classmethod
    def paths(cls) -> Iterator[str]:
        """The dotted name of every setting."""
        for name, field in cls.model_fields.items():
            yield name
            if isinstance(field.default, Settings):
                yield from (f"{name}.{inner}" for inner in field.default.paths())

    def at(self, path: SettingPath) -> Any:
        """The value at `path`; None where a mapping on the way lacks the key."""
        value: Any = self
        for part in path_parts(path):
            value = value.get(part) if isinstance(value, Mapping) else getattr(value, part, None)
        return value

    def changed(self, changes: Mapping[Any, Any]) -> Self:
        """A validated copy with a new value at each path. None restores the default."""
        values = self.model_dump()
        for path, value in changes.items():
            *parents, last = path_parts(path)
            section = values
            for parent in parents:
                section = section.setdefault(parent, {})
                if not isinstance(section, dict):
                    raise InputError("settings.unknown", name=".".join(path_parts(path)))
            if value is None:
                section.pop(last, None)
            else:
                section[last] = value
        return self.parse(values)


class FileMapping(Settings):
    """The analyst's word on one file. Whatever is left empty is recognised."""

    content: str | None = None
    # Role to column name; an empty name says that the file has no such column.
    columns: dict[str, str] = Field(default_factory=dict)
    # Question key to answer: units, date order, clock and so on.
    answers: dict[str, str] = Field(default_factory=dict)
    # What an earlier release took unasked. It stands only where a question would now be put.
    assumed: dict[str, str] = Field(default_factory=dict)
    # With these, it is for every table that has just these columns, and its key is only a label.
    headers: tuple[str, ...] = ()
    exact: bool = False  # its key is one file's whole name, and no pattern


class ReadingSettings(Settings):
    timezone: str | None = None
    date_order: Literal["day-first", "month-first"] | None = None
    # Keyed by file name, or by a pattern such as "*.csv".
    files: dict[str, FileMapping] = Field(default_factory=dict)
    # Whether snow, and words such as "fog", count in hours whose precipitation is unknown.
    weather_words: bool = True


class StudySettings(Settings):
    """The base of each kind of study's settings."""

    seed: int = Field(default=0, ge=0, lt=2**31)
    units: UnitSystem = "us"
    reading: ReadingSettings = ReadingSettings()


def _as_note(problem: Mapping[str, Any], known: Sequence[str]) -> Note:
    path = ".".join(str(part) for part in problem["loc"])
    cause = problem.get("ctx", {}).get("error")
    if isinstance(cause, SettingError):
        return replace(cause.note, setting=cause.note.setting or path or None)
    if problem["type"] == "extra_forbidden":
        misplaced = [name for name in known if name.split(".")[-1] == problem["loc"][-1]]
        meant = misplaced or get_close_matches(path, known, 1, 0.8)
        values = {"name": path, "meant": meant}
        return Note("settings.misspelt" if meant else "settings.unknown", "error", values)
    if problem["type"] == "missing":
        return Note("settings.missing", "error", setting=path)
    values = {"value": problem["input"], "rule": problem["msg"]}
    return Note("settings.refused", "error", values, setting=path)
