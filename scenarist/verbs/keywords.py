"""The types of the verbs' keywords, and those that every verb takes."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from os import PathLike
from typing import TYPE_CHECKING, Annotated, Any, TypedDict, Union

from scenarist.analysis.errors import InputError

if TYPE_CHECKING:
    from pandas import DataFrame

Location = str | PathLike[str]
PathOrFrame = Union[Location, "DataFrame"]
Sources = PathOrFrame | Sequence[PathOrFrame] | None
Text = str | None
Day = str | date | None
Several = str | Sequence[object] | None  # a list, or text with commas
Pairs = str | Sequence[str] | Mapping[str, object] | None  # a dict, or texts as KEY=VALUE
# A setting's path to its keyword's value; None if that was not given.
Changes = dict[Any, Any]
Listener = Callable[[float, str], None]  # hears the share done, and what is under way


class Flag:
    """How a keyword appears on the command line. Its name there follows from its own."""

    def __init__(
        self, help: str, *names: str, metavar: str | None = None, repeatable: bool = False
    ) -> None:
        self.help, self.names, self.metavar, self.repeatable = help, names, metavar, repeatable


FileArguments = Annotated[Sources, Flag("Input files, folders, .zip or .gz, in any order.")]
Documents = Annotated[bool, Flag("Write the slower documents too.")]
_ANSWER = "Answer a question about the files, such as speed_unit=kmh. Repeatable."
_COLUMN = "Say which column has a role, such as volume=Count. Repeatable."


class Options(TypedDict, total=False):
    out: Annotated[Location | None, Flag("The folder to write to.", metavar="DIR")]
    settings: Annotated[
        Location | None, Flag("A settings.toml to start from; flags win.", metavar="FILE")
    ]
    seed: Annotated[int | None, Flag("The random seed (default 0).")]
    units: Annotated[Text, Flag("us (the default) or metric.")]
    timezone: Annotated[Text, Flag("The local time zone, such as America/Chicago.")]
    date_order: Annotated[Text, Flag("day-first or month-first, where the dates do not show it.")]
    answer: Annotated[Pairs, Flag(_ANSWER, metavar="[FILE:]KEY=VALUE", repeatable=True)]
    column: Annotated[Pairs, Flag(_COLUMN, metavar="[FILE:]ROLE=NAME", repeatable=True)]
    progress: Listener


def shared_changes(options: Options, reading: tuple[str, ...] = ("reading",)) -> Changes:
    """`reading` is the path of the settings that say how the verb's files are read."""
    if unknown := sorted(options.keys() - Options.__annotations__.keys()):
        raise TypeError(f"There is no keyword called {unknown[0]!r}.")
    changes: Changes = {
        "seed": options.get("seed"),
        "units": lower(options.get("units")),
        (*reading, "timezone"): options.get("timezone"),
        (*reading, "date_order"): options.get("date_order"),
    }
    for section, given in (
        ("answers", pairs(options.get("answer"), "--answer", "KEY=VALUE or FILE:KEY=VALUE")),
        ("columns", pairs(options.get("column"), "--column", "KEY=VALUE or FILE:KEY=VALUE")),
    ):
        for left, value in given.items():
            # FILE is a name or a pattern; left out, it is every file.
            file, _, key = left.rpartition(":")
            path = ("content",) if key == "content" else (section, key.strip())
            changes[*reading, "files", file or "*", *path] = value
    return changes


def lower(text: Text) -> Text:
    return text and text.lower()


def items(given: Several) -> list[str] | None:
    if given is None:
        return None
    parts = given.split(",") if isinstance(given, str) else map(str, given)
    return [part.strip() for part in parts if part.strip()]


def pairs(given: Pairs, flag: str, form: str, *, last_sign: bool = False) -> dict[str, str]:
    """With `last_sign`, it is the key that may hold an equals sign, and not the value."""
    if isinstance(given, Mapping):
        return {key: str(value) for key, value in given.items()}
    found = {}
    for text in [given] if isinstance(given, str) else given or ():
        key, equals, value = text.rpartition("=") if last_sign else text.partition("=")
        if not equals or not key.rpartition(":")[2].strip():
            raise InputError("settings.flag_form", flag=flag, form=form, given=text)
        found[key.strip()] = value.strip()
    return found
