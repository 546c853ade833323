"""How a study describes its pages: steps made of panels, drawn from a view of the study."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from scenarist.analysis.errors import InputError
from scenarist.analysis.settings import FileMapping, StudySettings
from scenarist.analysis.stages import Study
from scenarist.components.controls import Controls
from scenarist.workspace.kinds.kind import Output
from scenarist.workspace.results import NotReady
from scenarist.workspace.study import StoredFile

Value = TypeVar("Value")
StudyType = TypeVar("StudyType", bound=Study[Any], covariant=True)


@dataclass(frozen=True)
class View(Controls, Generic[StudyType]):
    """All that a panel may draw from. Every result of `study` was computed with its settings."""

    study: StudyType
    # What the analyst has picked or typed on this page ("view.*" controls). Not saved.
    options: Mapping[str, Any] = field(default_factory=dict)
    files: tuple[StoredFile, ...] = ()
    files_wanted: str = ""
    downloads: Sequence[Output[Any]] = ()
    saved_mappings: Mapping[str, FileMapping] = field(default_factory=dict)
    study_url: str = ""  # a step's address is this, a slash and its slug

    def files_of(self, file_set: str) -> list[StoredFile]:
        return [file for file in self.files if file.file_set == file_set]

    def in_use(self, read: Callable[[StudyType], Value]) -> Value | None:
        """The value of a setting left to the data. A form neither waits nor fails for it."""
        try:
            return read(self.study)
        except (NotReady, InputError):
            return None


Draw = Callable[[View], Any]


@dataclass(frozen=True)
class Panel:
    """A part of a step. Progress or an error stands in its place until the stages that it
    asks for are computed.

    Only panels that have changed are sent to the browser. Give a form a panel that needs as
    little as possible, so that it is still there when its settings make a later stage fail.
    """

    draw: Draw
    meanwhile: Draw | None = None  # drawn without results, under the progress


@dataclass(frozen=True)
class Action:
    """What a button does: the new settings, from the view and the button's argument.

    It may raise InputError. Undo is the workspace's business.
    """

    apply: Callable[[View, str], StudySettings]
    clears: tuple[str, ...] = ()  # view options to empty afterwards, such as a typed name


class Step:
    """A panel with nothing to draw meanwhile is given as its function."""

    def __init__(
        self,
        slug: str,
        title: str,
        *panels: Panel | Draw,
        actions: Mapping[str, Action] | None = None,
        headline: bool = False,  # the step that an example opens on
    ) -> None:
        self.slug, self.title, self.actions, self.headline = slug, title, actions or {}, headline
        self.panels = [each if isinstance(each, Panel) else Panel(each) for each in panels]


@dataclass(frozen=True)
class Switch:
    """A kind's SWITCH: a bar under the row of steps, above every step but the first.

    It starts no job. While its panel lacks results, or fails, `meanwhile` is drawn instead.
    """

    panel: Panel
    actions: Mapping[str, Action] = field(default_factory=dict)
