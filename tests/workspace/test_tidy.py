import os
import time

from scenarist.workspace.kinds import kind_named
from scenarist.workspace.results import Results, StageTask
from scenarist.workspace.tidy import DAY, HOUR, tidy
from scenarist.workspace.uploads import receive_chunk


def tidy_after(store, seconds):
    for path in store.home.rglob("*"):
        os.utime(path, (time.time() - seconds,) * 2)
    tidy(store)


def made(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch()
    return path


def test_abandoned_uploads_and_drafts_go_but_one_under_way_stays(store, study):
    for folder in (study.folder, store.home):
        receive_chunk(folder, "a" * 16, 0, 9, b"abc")
    draft = made(store.root / ".new.1234.tmp" / "files" / "x")
    tidy_after(store, HOUR / 2)
    assert len(list(store.home.rglob("a" * 16))) == 2 and draft.exists()

    for path in store.home.rglob("*"):
        os.utime(path, (time.time() - 2 * HOUR,) * 2)
    receive_chunk(study.folder, "b" * 16, 0, 9, b"abc")
    tidy(store)
    assert list(store.home.rglob("a" * 16)) == [study.folder / "uploads" / ("a" * 16)]
    tidy_after(store, 2 * HOUR)
    assert not list(store.home.rglob("uploads/*")) and list(store.root.iterdir()) == [study.folder]


def test_stale_results_and_unreachable_files_go_and_the_rest_stay(store, study, add):
    add(study, "removed.csv", b"Undo can bring me back")
    study = store.edit(
        study.id, lambda s: s.record.with_files(s.record.state.files[:1], s.settings)
    )
    files, results = set(study.folder.glob("files/*")), Results(study)
    current = [
        made(results.path(StageTask(study.kind.study.data, study.settings))),
        made(results.folder / "scratch/x"),
    ]
    stale = [results.folder / "data-0000", study.folder / "cache/old/x", study.path_of("0" * 64)]
    stale = list(map(made, stale))
    tidy_after(store, 2 * HOUR)
    assert all(path.exists() for path in stale)
    tidy_after(store, 2 * DAY)
    assert all(path.exists() for path in current) and not any(path.exists() for path in stale)
    tidy_after(store, 400 * DAY)
    assert not list(study.folder.glob("cache/*"))
    assert set(study.folder.glob("files/*")) == files and store.open(study.id) == study


def test_unused_and_deleted_studies_go_in_time_and_an_unreadable_one_never(store, study):
    unused, deleted = store.create(kind_named("table"), "Unused"), store.duplicate(study.id)
    store.delete(deleted.id)
    (study.folder / "study.json").write_text('{"format": 2}', encoding="utf-8")
    tidy_after(store, 6 * DAY)
    assert unused.folder.exists()
    tidy_after(store, 29 * DAY)
    assert set(store.folders()) == {study.folder, deleted.folder}
    tidy_after(store, 31 * DAY)
    assert store.folders() == [study.folder] and list(study.folder.glob("files/*"))
