from pathlib import Path

import pandas as pd
import pytest

from scenarist.analysis.inputs import InputFiles
from scenarist.analysis.readers.members import unpack
from scenarist.analysis.readers.read_corridor import read_corridor
from scenarist.analysis.readers.tables import read_tables
from scenarist.analysis.settings import StudySettings
from scenarist.presentation.messages import worded
from scenarist.workspace.local_run import gather_files


class Desk:
    """Writes files into a folder of their own, and reads them."""

    def __init__(self, factory):
        self.factory = factory

    def files(self, contents):
        folder = self.factory.mktemp("in")
        for name, content in contents.items():
            if isinstance(content, pd.DataFrame):
                content = content.to_csv(index=False)
            (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return self.at(folder)

    def at(self, *paths):
        return InputFiles(gather_files([Path(p) for p in paths]), self.factory.mktemp("scratch"))

    def settings(self, answers=None, columns=None, **reading):
        every_file = {"*": {"answers": answers or {}, "columns": columns or {}}}
        return StudySettings.parse({"reading": {"files": every_file, **reading}})

    def corridor(self, files, /, any_clock=False, **reading):
        files = self.files(files) if isinstance(files, dict) else files
        return read_corridor(files, self.settings(**reading).reading, any_clock=any_clock)

    def read(self, files, /, **reading):
        data = self.corridor(files, **reading)
        assert [report.problem for report in data.files if report.problem] == []
        return data

    def problem(self, files, /, **reading):
        (problem,) = [r.problem for r in self.corridor(files, **reading).files if r.problem]
        return worded(problem, "command")

    def table(self, content, use=lambda table: table.text, name="t.csv", **reading):
        """What `use` makes of the one table, or None, and its report."""
        members = unpack(self.files({name: content}))
        results, reports = read_tables(members, use, self.settings(**reading).reading)
        return (results[0] if results else None), reports[0]

    @staticmethod
    def counts(data):
        return data.findings.groupby("finding")["count"].sum().to_dict()


@pytest.fixture(scope="session")
def desk(tmp_path_factory):
    return Desk(tmp_path_factory)
