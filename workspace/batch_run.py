"""One settings file of a batch, as a worker runs it."""

import json
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Literal

from scenarist.analysis.errors import InputError
from scenarist.analysis.stages import Stage, Study
from scenarist.presentation.messages import sentences
from scenarist.workspace.atomic import write_text
from scenarist.workspace.code_version import code_version
from scenarist.workspace.disk import is_disk_full
from scenarist.workspace.local_run import LocalRun
from scenarist.workspace.out_folder import all_present
from scenarist.workspace.settings_file import SETTINGS_NAME, read_settings

FINISHED_MARK = ".finished"
Status = Literal["done", "skipped", "failed", "not run"]

# The files that this process read last. A corridor's periods come one after another.
_last_read: dict[object, Any] = {}


@dataclass(frozen=True)
class Outcome:
    status: Status
    study: str = ""
    seconds: float | None = None
    error: str = ""
    result: str = ""
    warning: str = ""


@dataclass(frozen=True)
class BatchRun:
    settings_path: Path
    folder: Path
    scratch: Path
    documents: bool
    again: bool

    def __call__(self) -> Outcome:
        try:
            return self._run()
        except Exception as error:
            if is_disk_full(error):
                raise InputError("running.disk_full") from None
            raise

    def _run(self) -> Outcome:
        start, given = time.perf_counter(), read_settings(self.settings_path)
        if (self.folder / SETTINGS_NAME).resolve() == self.settings_path.resolve():
            raise InputError("running.settings_replaced", path=self.settings_path)
        run = LocalRun(given.kind, given.settings, given.paths, self.scratch, reusable=True)
        inputs = f"{code_version()} {run.kind.key} {run.study.key()}"
        if not self.again and (result := self._finished(run.kind.key, inputs)) is not None:
            return Outcome("skipped", run.kind.key, result=result)
        (self.folder / FINISHED_MARK).unlink(missing_ok=True)
        run.study.resolve = partial(_read_once, run.study.resolve)
        lines = run.summary()
        warning = " ".join(sentences(run.write(self.folder, documents=self.documents), "command"))
        result = " | ".join(" ".join(line.split()) for line in lines)
        write_text(self.folder / FINISHED_MARK, json.dumps([inputs, self.documents, result]))
        seconds = round(time.perf_counter() - start, 2)
        return Outcome("done", run.kind.key, seconds, result=result, warning=warning)

    def _finished(self, kind: str, inputs: str) -> str | None:
        """The earlier run's summary, if it had the same inputs and its files are all there."""
        with suppress(OSError, ValueError):
            earlier, documents, result = json.loads((self.folder / FINISHED_MARK).read_bytes())
            if earlier == inputs and documents >= self.documents and all_present(self.folder, kind):
                return result
        return None


def _read_once(resolve: Callable[..., Any], stage: Stage[Any], study: Study[Any]) -> Any:
    if stage.name != "data":
        return resolve(stage, study)
    if (key := (stage, study.key(stage), study.files.scratch)) not in _last_read:
        _last_read.clear()
        _last_read[key] = stage.compute(study)
    return _last_read[key]
