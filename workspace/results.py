"""A study's results, cached on disk under a key made of everything that produced them.

The cache is disposable and never leaves the machine or comes from an upload, which is what makes
pickle safe here.
"""

import pickle
import threading
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from scenarist.analysis.errors import InputError
from scenarist.analysis.inputs import InputFile, InputFiles
from scenarist.analysis.progress import Progress, silent
from scenarist.analysis.settings import StudySettings
from scenarist.analysis.stages import Stage, Study
from scenarist.exports.files import write_files
from scenarist.workspace.atomic import building, replacing
from scenarist.workspace.code_version import code_version
from scenarist.workspace.disk import disk_errors
from scenarist.workspace.kinds.kind import Output
from scenarist.workspace.study import SavedStudy

CACHE, SCRATCH = "cache", "scratch"
# Of results kept in memory by each process, besides the last one used.
MEMORY_BYTES = 400 * 10**6
_QUICK_RESULTS = 48


@dataclass(frozen=True)
class StageTask:
    """A stage under the settings of the study, or of one of its variants."""

    stage: Stage[Any]
    settings: StudySettings

    @property
    def name(self) -> str:
        return self.stage.name


Task = StageTask | Output[Any]


class NotReady(Exception):
    """A result was asked for that a job must compute first."""

    def __init__(self, stage: StageTask) -> None:
        self.stage = stage


class Results:
    """The results of one revision of a study.

    `study` gives them by name. In a web request, one that is not stored and not quick raises
    NotReady. A job, which gives `progress`, computes and stores it instead.
    """

    def __init__(
        self, saved: SavedStudy, code: str | None = None, progress: Progress | None = None
    ) -> None:
        self.saved, self.kind, self._in_job = saved, saved.kind, progress is not None
        self.code = code or code_version()
        self.folder = saved.folder / CACHE / self.code
        self.study: Study[Any] = self.kind.study(
            saved.settings, self._input_files, progress or silent, self._resolve, self._checksums
        )

    def path(self, task: Task) -> Path:
        """Where a stage's result or an output's folder is, once it has been made."""
        if isinstance(task, StageTask):
            return self._stage_path(task.stage, self.study.variant(task.settings))
        return self.folder / f"{task.name}_files-{self.study.key()}"

    def current_paths(self) -> set[Path]:
        """Those of all that this revision may ask for."""
        parts, stages = self.study.parts(), self.study.stages()
        results = {self._stage_path(stage, part) for part in parts for stage in stages}
        return results | set(map(self.path, self.kind.outputs))

    @disk_errors()
    def make(self, task: Task) -> None:
        """Compute a stage that is not quick, or write an output, and store it."""
        if isinstance(task, Output):
            self.study.require_readable()
            files = task.files(self.study)
            with building(self.path(task)) as draft:
                write_files(files, draft)
            return
        result = task.stage.compute(self.study.variant(task.settings))
        self.folder.mkdir(parents=True, exist_ok=True)
        with replacing(self.path(task)) as file:
            pickle.dump(result, file, pickle.HIGHEST_PROTOCOL)

    def _resolve(self, stage: Stage[Any], study: Study[Any]) -> Any:
        while first := self._pending(stage, study):
            if not self._in_job:
                raise NotReady(StageTask(first, study.settings))
            self.make(StageTask(first, study.settings))
        path = self._stage_path(stage, study)
        if stage.quick:
            return _LOADED.quick(path, lambda: stage.compute(study))
        return _LOADED.get(path)

    def _pending(self, stage: Stage[Any], study: Study[Any]) -> Stage[Any] | None:
        """The first stage that a job must compute before this one can be had."""
        if not stage.quick and self._stage_path(stage, study).exists():
            return None
        for earlier in stage.inputs(type(study)).stages:
            if first := self._pending(earlier, study):
                return first
        return None if stage.quick else stage

    def _stage_path(self, stage: Stage[Any], study: Study[Any]) -> Path:
        return self.folder / f"{stage.name}-{study.key(stage)}"

    def _checksums(self, file_set: str) -> object:
        return [(file.name, file.sha256, file.drop) for file in self.saved.files(file_set)]

    @disk_errors()
    def _input_files(self, file_set: str) -> InputFiles:
        scratch = self.folder / SCRATCH
        scratch.mkdir(parents=True, exist_ok=True)
        files = tuple(
            InputFile(file.name, self.saved.whole_file(file), file.size, file.sha256, file.drop)
            for file in self.saved.files(file_set)
        )
        return InputFiles(files, scratch)


class _Loaded:
    """The results that this process used last. A path's contents never change."""

    def __init__(self) -> None:
        self._held: OrderedDict[Path, tuple[Any, int]] = OrderedDict()
        self._quick: OrderedDict[Path, Any] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, path: Path) -> Any:
        with self._lock:
            if path in self._held:
                self._held.move_to_end(path)
                return self._held[path][0]
        try:
            with path.open("rb") as file:
                result, size = pickle.load(file), file.tell()
        except (FileNotFoundError, EOFError, pickle.UnpicklingError):
            path.unlink(missing_ok=True)
            raise InputError("studies.result_lost") from None
        with self._lock:
            while self._held and sum(s for _, s in self._held.values()) > MEMORY_BYTES - size:
                self._held.popitem(last=False)
                self._quick.clear()  # They may refer to what was just let go.
            self._held[path] = result, size
        return result

    def clear(self) -> None:
        with self._lock:
            self._held.clear()
            self._quick.clear()

    def quick(self, path: Path, compute: Callable[[], Any]) -> Any:
        """A page that waits for a job asks for the same quick results again and again."""
        with self._lock:
            if path in self._quick:
                return self._quick[path]
        result = compute()
        with self._lock:
            self._quick[path] = result
            if len(self._quick) > _QUICK_RESULTS:
                self._quick.popitem(last=False)
        return result


_LOADED = _Loaded()
forget_loaded = _LOADED.clear
