import pandas as pd
import pytest

from scenarist.analysis.activities.settings import ActivitySettings
from scenarist.examples.activities import simulate_survey
from scenarist.workspace.kinds.activities import KIND
from scenarist.workspace.local_run import LocalRun


@pytest.fixture
def study(tmp_path_factory):
    """A study of some tables, each given as text or as a frame, under some changed settings."""

    def start(changes=None, new_persons=None, **tables):
        folder = tmp_path_factory.mktemp("survey")

        def saved(name, table):
            text = table.to_csv(index=False) if isinstance(table, pd.DataFrame) else table
            (folder / f"{name}.csv").write_text(text, encoding="utf-8", newline="")
            return folder / f"{name}.csv"

        paths = {"files": [saved(name, table) for name, table in tables.items()]}
        if new_persons is not None:
            paths["new_persons"] = [saved("new", new_persons)]
        settings = ActivitySettings().changed(changes or {})
        return LocalRun(KIND, settings, paths, tmp_path_factory.mktemp("scratch"))

    return start


@pytest.fixture(scope="session")
def simulated():
    """Episodes, persons, and the kind of day that each was drawn as."""
    return simulate_survey(400, 1, seed=3)
