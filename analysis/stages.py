"""A study is a typed class whose stages are cached methods.

    class ClimateStudy(Study[ClimateSettings]):
        @stage
        def matrix(self) -> "Matrix":
            from scenarist.analysis.climate.matrix import build_matrix

            return build_matrix(self.records, self.settings.scope)

What a stage depends on is read from its own source: each `self.STAGE`, `self.FILE_SET` and
`self.settings.SECTION` in it. A stored result's key is made of just those, so no setting can be
used and left out of the key. Imports stand inside the methods, which keeps a job's heavy
libraries out of the web workers.
"""

import ast
import hashlib
import inspect
import json
import textwrap
from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar, get_args, overload

from scenarist.analysis.errors import InputError
from scenarist.analysis.inputs import FileReport, InputFiles
from scenarist.analysis.progress import Progress, silent
from scenarist.analysis.settings import StudySettings

Result = TypeVar("Result", covariant=True)
SettingsType = TypeVar("SettingsType", bound=StudySettings, covariant=True)

FILES = "files"  # the set of files that every study starts from


class FileSet:
    """One of a study's sets of input files."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, study: "Study[Any]", owner: type) -> InputFiles:
        return vars(study).setdefault(self.name, study.open_files(self.name))


@dataclass(frozen=True)
class StageInputs:
    stages: tuple["Stage[Any]", ...]
    file_sets: tuple[str, ...]
    sections: frozenset[str] | None  # of the settings; None for all of them
    modules: tuple[str, ...]  # those that it imports


class Stage(Generic[Result]):
    def __init__(self, method: Callable[[Any], Result], *, quick: bool) -> None:
        self.method, self.quick = method, quick
        self._inputs: dict[type, StageInputs] = {}

    def __set_name__(self, owner: type["Study[Any]"], name: str) -> None:
        self.owner, self.name = owner, name

    def __reduce__(self) -> tuple[Any, ...]:
        return getattr, (self.owner, self.name)

    @overload
    def __get__(self, study: None, owner: type) -> Self: ...
    @overload
    def __get__(self, study: "Study[Any]", owner: type) -> Result: ...
    def __get__(self, study: "Study[Any] | None", owner: type) -> Result | Self:
        if study is None:
            return self
        vars(study)[self.name] = result = study.resolve(self, study)
        return result

    def compute(self, study: "Study[Any]") -> Result:
        if any(earlier.name == "data" for earlier in self.inputs(type(study)).stages):
            study.require_readable()
        return self.method(study)

    def inputs(self, study: type["Study[Any]"]) -> StageInputs:
        if study not in self._inputs:
            self._inputs[study] = self._look_up(study)
        return self._inputs[study]

    def _look_up(self, study: type["Study[Any]"]) -> StageInputs:
        members, sections, modules = self._mentions
        found = {name: inspect.getattr_static(study, name, None) for name in members}
        if stray := [n for n, member in found.items() if not isinstance(member, Stage | FileSet)]:
            raise TypeError(f"{self.method.__qualname__} hides what it depends on behind {stray}")
        return StageInputs(
            tuple(member for member in found.values() if isinstance(member, Stage)),
            tuple(name for name, member in found.items() if isinstance(member, FileSet)),
            frozenset(sections) if sections <= study.settings_model.model_fields.keys() else None,
            modules,
        )

    @cached_property
    def _mentions(self) -> tuple[list[str], set[str], tuple[str, ...]]:
        """What follows each `self` and each `self.settings` ("" if nothing does); the imports."""
        nodes = list(ast.walk(ast.parse(textwrap.dedent(inspect.getsource(self.method)))))
        after = {node.value: node for node in nodes if isinstance(node, ast.Attribute)}
        members: dict[str, None] = {}
        sections = set()
        for node in sorted(
            (node for node in nodes if isinstance(node, ast.Name) and node.id == "self"),
            key=lambda node: (node.lineno, node.col_offset),
        ):
            member = after[node].attr if node in after else "self"
            if member == "settings":
                sections.add(after[after[node]].attr if after[node] in after else "")
            elif member != "progress":
                members[member] = None
        modules = (node.module or "" for node in nodes if isinstance(node, ast.ImportFrom))
        return list(members), sections, tuple(modules)


def stage(method: Callable[[Any], Result]) -> Stage[Result]:
    """A stage that the dashboard runs as a job, and keeps on disk."""
    return Stage(method, quick=False)


def quick_stage(method: Callable[[Any], Result]) -> Stage[Result]:
    """A stage that is fast and light enough to run inside a web request."""
    return Stage(method, quick=True)


class HasReports(Protocol):
    @property
    def files(self) -> Sequence[FileReport]: ...


class Study(Generic[SettingsType]):
    """Each stage is computed once, when it is first asked for, unless `resolve` has it stored."""

    settings_model: ClassVar[type[StudySettings]]
    files = FileSet()

    def __init_subclass__(cls) -> None:
        for base in vars(cls).get("__orig_bases__", ()):
            for argument in get_args(base):
                cls.settings_model = getattr(argument, "__bound__", argument)

    def __init__(
        self,
        settings: SettingsType,
        open_files: Callable[[str], InputFiles],
        progress: Progress = silent,
        resolve: Callable[[Stage[Any], Any], Any] | None = None,
        file_key: Callable[[str], object] = str,  # what stands for a set of files in a key
    ) -> None:
        self.settings, self.open_files, self.file_key = settings, open_files, file_key
        self.progress, self.resolve = progress, resolve or partial(_remembered, {})
        self._keys: dict[StageInputs, str] = {}

    @stage
    def data(self) -> HasReports:
        """Every study's first stage: what its files hold, and a report on each."""
        raise NotImplementedError

    def variant(self, settings: StudySettings) -> Self:
        """The same files under other settings. Stages that those do not touch are shared."""
        if settings == self.settings:
            return self
        other = copy(self)
        for each in self.stages():
            vars(other).pop(each.name, None)
        vars(other).update(settings=settings, _keys={})
        return other

    def parts(self) -> Sequence[Self]:
        """The variants that together make up the study, itself among them."""
        return (self,)

    def key(self, stage: Stage[Any] | None = None) -> str:
        """A hash of all that the stage is made from; with none, of every setting and file."""
        if stage:
            inputs = stage.inputs(type(self))
        else:
            inputs = StageInputs((), tuple(self.file_sets()), None, ())
        if inputs not in self._keys:
            parts = [
                self.settings.model_dump(
                    mode="json", include=None if inputs.sections is None else set(inputs.sections)
                ),
                [self.file_key(file_set) for file_set in inputs.file_sets],
                [(e.name, self.key(e)) for e in inputs.stages],
            ]
            self._keys[inputs] = hashlib.sha256(
                json.dumps(parts, sort_keys=True).encode()
            ).hexdigest()[:20]
        return self._keys[inputs]

    @staticmethod
    def warm_up() -> None:
        """Compile the study's kernels on a tiny input."""

    def require_readable(self) -> None:
        """Nothing is computed while a file is unread: the result would silently lack it."""
        problems = list(dict.fromkeys(r.problem for r in self.data.files if r.problem))
        if len(problems) > 3:
            more = len(problems) - 3
            raise InputError("settings.many_unreadable", problems=problems[:3], more=more)
        if problems:
            raise InputError("settings.several", problems=problems)

    @classmethod
    def stages(cls) -> list[Stage[Any]]:
        return [member for member in cls._members().values() if isinstance(member, Stage)]

    @classmethod
    def file_sets(cls) -> list[str]:
        return [name for name, member in cls._members().items() if isinstance(member, FileSet)]

    @classmethod
    def _members(cls) -> dict[str, object]:
        return {name: value for base in reversed(cls.__mro__) for name, value in vars(base).items()}


def _remembered(results: dict[tuple[str, str], Any], stage: Stage[Any], study: Study[Any]) -> Any:
    """`results` are those of a study and its variants."""
    key = stage.name, study.key(stage)
    if key not in results:
        results[key] = stage.compute(study)
    return results[key]
