"""From a verb's arguments to its result."""

import shutil
import tempfile
import weakref
from collections.abc import Callable, Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import Note
from scenarist.analysis.progress import Progress, silent
from scenarist.analysis.readers.questions import EVERY_FILE
from scenarist.presentation.messages import worded
from scenarist.verbs.keywords import Changes, Options, Sources, shared_changes
from scenarist.verbs.result import Result
from scenarist.workspace.kinds.kind import Kind, StudyType
from scenarist.workspace.local_run import LocalRun
from scenarist.workspace.settings_file import SettingsFile, read_settings


def run_study(
    kind: Kind[StudyType],
    sources: Mapping[str, Sources],
    changes: Changes,
    options: Options,
    *,
    documents: bool,
    saved_by: Kind[Any] | None = None,
    once_read: Callable[[StudyType], Changes] | None = None,
    unmet: Callable[[StudyType], Iterable[Note]] | None = None,
) -> Result[StudyType]:
    """`sources` is by set of files. `saved_by` is the kind of its settings file, if another.

    `once_read` gives the changes whose meaning depends on what the files hold.
    A saved setting that no longer fits the files is a caution. `unmet` gives the cautions that
    this call's own keywords have caused, and those are refused.
    """
    start = SettingsFile(kind, kind.settings(), {})
    if path := options.get("settings"):
        start = read_settings(Path(path), saved_by or kind)
    settings = start.settings.changed(given(shared_changes(options) | changes))
    scratch = Scratch()
    paths = {
        file_set: scratch.paths(sources.get(file_set), file_set) or start.paths.get(file_set, ())
        for file_set in kind.file_sets
    }
    run = LocalRun(kind, settings, paths, scratch.folder, progress_of(options))
    if once_read:
        run.study = run.study.variant(settings.changed(once_read(run.study)))
    for problem in unmet(run.study) if unmet else ():
        raise InputError(problem)
    return finished(run, scratch, options, documents=documents)


def progress_of(options: Options) -> Progress:
    listener = options.get("progress") or silent
    return lambda done, doing: listener(done, worded(doing, "command"))


def given(changes: Changes) -> Changes:
    return {path: value for path, value in changes.items() if value is not None}


class Scratch:
    """A folder for what is made of the files, which goes when its last user does."""

    def __init__(self) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="scenarist-"))
        weakref.finalize(self, shutil.rmtree, self.folder, ignore_errors=True)

    def paths(self, sources: Sources, file_set: str) -> list[Path]:
        """A DataFrame is saved here, so that it is read and checked just as a file is."""
        if sources is None:
            return []
        several = isinstance(sources, Sequence) and not isinstance(sources, str)
        paths = []
        for number, source in enumerate(sources if several else [sources], 1):  # type: ignore[arg-type]
            if isinstance(source, pd.DataFrame):
                paths.append(self.folder / f"{file_set}_{number}.parquet")
                _as_columns(source).to_parquet(paths[-1], index=False)
            elif isinstance(source, str | PathLike):
                paths.append(Path(source))
            else:
                raise TypeError(f"Give a path or a DataFrame, not {type(source).__name__}.")
        return paths


def finished(
    run: LocalRun[StudyType], scratch: Scratch, options: Options, *, documents: bool
) -> Result[StudyType]:
    for path, name in shared_changes(options).items():
        if path[2:4] == (EVERY_FILE, "columns") and name:
            run.require_column(name)
    vars(run.study)["_scratch"] = scratch  # later stages still read from it
    result = Result(run, documents=documents)
    if out := options.get("out"):
        result.write(out)
    return result


def _as_columns(table: pd.DataFrame) -> pd.DataFrame:
    """An index is data, unless it only numbers the rows.

    Parquet wants distinct names, and one plain type in each column.
    """
    if any(table.index.names) or table.index.to_frame().select_dtypes(exclude="integer").size:
        repeated = [name for name in table.index.names if name in table.columns]
        table = table.drop(columns=repeated).reset_index(allow_duplicates=True)
    names = pd.Series([" ".join(map(str, c)) if isinstance(c, tuple) else str(c) for c in table])
    copies = names.groupby(names).cumcount() + 1
    table = table.set_axis(
        [f"{name} ({n})" if n > 1 else name for name, n in zip(names, copies, strict=True)], axis=1
    )
    mixed = (name for name, kind in table.dtypes.items() if kind in ("object", "category"))
    return table.astype(dict.fromkeys(mixed, "str"))
