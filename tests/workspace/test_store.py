import errno
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from harness.driver import ROOT
from scenarist.analysis.errors import InputError
from scenarist.workspace.kinds import kind_named
from scenarist.workspace.listing import entries
from scenarist.workspace.results import NotReady, Results, StageTask
from scenarist.workspace.store import EditConflict


def next_seed(study):
    return study.record.with_settings(study.settings.changed({"seed": study.settings.seed + 1}))


def rewrite(study, **changes):
    path = study.folder / "study.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | changes), encoding="utf-8")


def test_edits_at_once_are_all_kept_and_a_stale_one_is_refused(store, study):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: store.edit(study.id, next_seed), range(20)))
    with pytest.raises(EditConflict):
        store.edit(study.id, next_seed, study.record.revision)
    assert store.open(study.id).settings.seed == 20


def test_a_process_that_dies_in_the_middle_of_a_save_leaves_the_old_study(store, study):
    script = (
        "import os, pathlib, sys; from scenarist.workspace.store import Store; "
        "os.fsync = lambda _: os._exit(9); "
        "Store(pathlib.Path(sys.argv[1])).edit(sys.argv[2], lambda s: s.record.renamed('New'))"
    )
    died = subprocess.run([sys.executable, "-c", script, store.home, study.id], cwd=ROOT)
    assert died.returncode == 9
    assert store.open(study.id) == study
    assert store.edit(study.id, next_seed).settings.seed == 1


def test_a_full_disk_leaves_the_old_study_and_no_half_of_a_new_one(store, study, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    for attempt in (lambda: store.edit(study.id, next_seed), lambda: store.duplicate(study.id)):
        with pytest.raises(InputError, match="is full"):
            attempt()
    assert store.open(study.id) == study
    assert list(store.root.iterdir()) == [study.folder] and not list(store.root.rglob("*.tmp"))


def test_a_result_belongs_to_the_files_and_settings_that_made_it(store, study, add):
    def paths(revision):
        return [
            Results(revision).path(StageTask(getattr(study.kind.study, n), revision.settings))
            for n in ("data", "comparison")
        ]

    data, comparison = paths(study)
    reseeded = paths(store.edit(study.id, next_seed))
    assert reseeded[0] == data and reseeded[1] != comparison
    assert paths(store.edit(study.id, lambda s: s.record.undone())) == [data, comparison]
    assert not {data, comparison} & set(paths(add(study, "more.csv", b"a,b\n5,6\n")))
    assert (
        Results(study, "other code").path(StageTask(study.kind.study.data, study.settings)) != data
    )


def test_a_damaged_result_is_dropped_and_made_again(study):
    results, stage = Results(study), StageTask(study.kind.study.data, study.settings)
    results.folder.mkdir(parents=True)
    results.path(stage).touch()
    with pytest.raises(InputError, match="Reload"):
        _ = results.study.data
    with pytest.raises(NotReady):
        results.study.data


def test_a_duplicate_outlives_its_original(store, study):
    copy = store.duplicate(study.id)
    store.delete(study.id)
    store.erase(study.id)
    (entry,) = entries(store)
    assert (entry.id, entry.name) == (copy.id, "Copy of I-4 mornings")
    assert copy.whole_file(copy.record.state.files[0]).read_bytes() == b"a,b\n1,2\n3,4\n"


def test_deleting_can_be_undone_and_only_the_deleted_can_be_erased(store, study):
    store.delete(study.id)
    assert entries(store)[0].deleted
    with pytest.raises(InputError, match="no such study"):
        store.edit(study.id, next_seed)
    store.restore(study.id)
    with pytest.raises(InputError, match="not erased"):
        store.erase(study.id)
    assert store.open(study.id) == study


@pytest.mark.parametrize("study_id", ["", ".", "..", "../studies", "0" * 12, "\0", "a" * 5000])
def test_an_id_is_never_a_path(store, study, study_id):
    for act in (store.open, store.delete, store.restore, store.erase, store.duplicate):
        with pytest.raises(InputError, match="no such study"):
            act(study_id)


def test_names_are_tidied_and_search_finds_names_kinds_and_files(store, study):
    assert study.record.renamed(" <b>I-4</b>\n\0 east ").name == "<b>I-4</b> east"
    with pytest.raises(InputError, match="needs a name"):
        study.record.renamed(" \t")
    store.create(kind_named("table"), "Untouched")
    untouched, entry = entries(store)
    assert untouched.unused and not entry.unused
    assert entry.matches("MORNINGS i-4") and entry.matches("days.csv table")
    assert not entry.matches("i-4 evenings")


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"format": 99, "state": "of a shape unknown today"}, "newer Scenarist, in format 99"),
        ({"revision": "many"}, r"damaged \(revision"),
        ({"kind": "weather"}, "no kind of study called 'weather'"),
        ({"state": {"settings": {"colour": 1}}}, "no setting called colour"),
    ],
)
def test_a_study_that_cannot_be_opened_is_listed_with_the_reason(store, study, changes, reason):
    rewrite(study, **changes)
    with pytest.raises(InputError, match=reason) as refusal:
        _ = store.open(study.id).settings
    (entry,) = entries(store)
    assert (entry.name, entry.problem) == ("I-4 mornings", str(refusal.value))


def test_so_is_one_whose_record_is_cut_short_or_missing(store, study):
    (study.folder / "study.json").write_bytes(b'{"format": 1, "na')
    assert "damaged" in entries(store)[0].problem
    (study.folder / "study.json").unlink()
    assert "cannot be read" in entries(store)[0].problem
    store.delete(study.id)
    assert entries(store)[0].deleted
