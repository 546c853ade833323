"""What a verb gives back."""

from __future__ import annotations

import warnings
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from scenarist.verbs.keywords import Location

if TYPE_CHECKING:
    import pandas as pd
    from plotly.graph_objects import Figure

    from scenarist.analysis.stages import Study
    from scenarist.exports.files import Files
    from scenarist.workspace.local_run import LocalRun

StudyType = TypeVar("StudyType", bound="Study[Any]")


class FilesKept(UserWarning):
    """The output folder has files of the analyst's own, which were left as they are."""


class Result(Generic[StudyType]):
    """Each CSV file of the command is a DataFrame of the same name here, such as `.scenarios`."""

    def __init__(self, run: LocalRun[StudyType], *, documents: bool) -> None:
        self._run, self._documents = run, documents
        self._made: dict[str, Files] = {}
        self.study: StudyType = run.study
        self.summary: list[str] = run.summary()

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        return dict(self._tables())

    @cached_property
    def charts(self) -> dict[str, Figure]:
        from scenarist.presentation.figure import titled_figure

        charts = self._run.kind.charts(self.study)
        return {name: titled_figure(chart) for name, chart in charts.items() if chart}

    def write(self, folder: Location | None = None, *, documents: bool | None = None) -> Path:
        """Write what the command writes: all of it, or on an error nothing."""
        from scenarist.presentation.messages import worded

        out = Path(self._run.usual_folder if folder is None else folder)
        notes = self._run.write(out, documents=self._documents if documents is None else documents)
        for kept in notes:
            warnings.warn(worded(kept, "command"), FilesKept, stacklevel=2)
        return out

    def __getattr__(self, name: str) -> pd.DataFrame:
        # Notebooks probe for private names, and must not set the stages going.
        if name.startswith("_") or hasattr(type(self), name):
            return object.__getattribute__(self, name)
        for each, table in self._tables():
            if each == name:
                return table
        raise AttributeError(f"There is no table called {name}. There are: {list(self.tables)}.")

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.tables]

    def __repr__(self) -> str:
        return "\n".join(self.summary)

    def _tables(self) -> Iterator[tuple[str, pd.DataFrame]]:
        """Made one output at a time, so that a table costs only the stages up to its own."""
        import pandas as pd

        for output in self._run.kind.outputs:
            if not output.slow and output.name not in self._made:
                self._made[output.name] = output.files(self.study)
            for file, content in self._made.get(output.name, {}).items():
                if isinstance(content, pd.DataFrame) and "/" not in file:
                    yield file.removesuffix(".csv"), content.reset_index(drop=True)
