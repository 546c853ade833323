"""Studies saved by an earlier version still open, and still give what the command line gives."""

import shutil

import pytest
from scenarist.workspace.archive import import_study
from scenarist.workspace.kinds import KEYS
from scenarist.workspace.results import Results
from scenarist.workspace.study import FORMAT
from scenarist.workspace.uploads import Arrival

from tests.workspace.make_saved import CHANGES, SAVED


def test_there_is_one_of_each_kind_in_the_present_format():
    assert {f"format-{FORMAT}-{key}" for key in KEYS} <= {path.stem for path in SAVED.iterdir()}


@pytest.mark.parametrize("saved", sorted(SAVED.glob("*")), ids=lambda path: path.stem)
def test_it_opens_and_gives_the_results_of_its_files_and_settings(saved, store, tmp_path):
    study = import_study(store, Arrival(saved.name, shutil.copy(saved, tmp_path / "sent")))
    assert {path: study.settings.at(path) for path in CHANGES} == CHANGES
    assert Results(study, progress=lambda *_: None).study.data.files
