from dataclasses import replace

import pytest

from scenarist.workspace import study as saved_study
from scenarist.workspace.archive import export_study, import_study
from scenarist.workspace.kinds import table
from scenarist.workspace.pinning import pin_result
from scenarist.workspace.results import Results
from scenarist.workspace.uploads import Arrival


@pytest.fixture
def pinned(store, study, monkeypatch):
    monkeypatch.setattr(table, "KIND", replace(table.KIND, pins=lambda study: {"choice.k": 3}))
    pin_result(store, Results(study))
    return store.open(study.id)


def upgrade(monkeypatch):
    monkeypatch.setattr(saved_study, "code_version", lambda: "later")


def test_pins_are_no_edit_and_apply_only_after_an_upgrade(store, study, pinned, monkeypatch):
    assert (pinned.record.revision, pinned.settings) == (study.record.revision, study.settings)
    upgrade(monkeypatch)
    assert store.open(study.id).settings.choice.k == 3


def test_an_export_carries_them_to_a_later_release(store, pinned, monkeypatch, tmp_path):
    (tmp_path / "sent").write_bytes(b"".join(export_study(pinned)))
    upgrade(monkeypatch)
    assert import_study(store, Arrival("a", tmp_path / "sent")).settings.choice.k == 3


def test_they_belong_to_the_state_that_gave_them(store, pinned, add, monkeypatch):
    add(pinned, "more.csv", b"a,b\n5,6\n")
    upgrade(monkeypatch)
    assert store.open(pinned.id).settings.choice.k is None
    assert store.edit(pinned.id, lambda s: s.record.undone()).settings.choice.k == 3
