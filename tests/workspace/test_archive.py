import io
import json
import zipfile

import pytest

from scenarist.analysis.errors import InputError
from scenarist.workspace.archive import export_study, import_study
from scenarist.workspace.results import Results, StageTask
from scenarist.workspace.store import Store
from scenarist.workspace.uploads import Arrival


@pytest.fixture
def elsewhere(tmp_path):
    return Store(tmp_path / "elsewhere")


@pytest.fixture
def receive(elsewhere, tmp_path):
    def imported(content):
        if isinstance(content, dict):
            with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
                for name, data in content.items():
                    archive.writestr(name, data)
            content = buffer.getvalue()
        (tmp_path / "sent").write_bytes(content)
        return import_study(elsewhere, Arrival("sent.scenarist", tmp_path / "sent"))

    return imported


def contents(study):
    with zipfile.ZipFile(io.BytesIO(b"".join(export_study(study)))) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def edited(study, *changes):
    entries = contents(study)
    text = entries["study.json"].decode()
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return entries | {"study.json": text}


def test_an_export_has_the_settings_and_present_files_and_nothing_else(store, study, add, receive):
    add(study, "private.csv", b"removed later")
    study = store.edit(
        study.id, lambda s: s.record.with_files(s.record.state.files[:1], s.settings)
    )
    Results(study).make(StageTask(study.kind.study.data, study.settings))
    entries = contents(study)
    assert list(entries) == ["study.json", f"files/{study.record.state.files[0].sha256}"]
    assert b"private.csv" not in entries["study.json"]
    imported = receive(b"".join(export_study(study)))
    assert imported.id != study.id and imported.record.state == study.record.state


def test_no_entry_or_name_chooses_a_path_or_reaches_the_cache(study, receive, tmp_path):
    results = Results(study)
    cached = (
        results.path(StageTask(study.kind.study.data, study.settings))
        .relative_to(study.folder)
        .as_posix()
    )
    strays = dict.fromkeys(("../stray", f"{tmp_path}/stray", "files/../stray", cached), b"stray")
    imported = receive(edited(study, ("days.csv", "../../stray.csv")) | strays)
    (file,) = imported.record.state.files
    assert file.name == "stray.csv"
    assert {p.name for p in imported.folder.rglob("*")} == {"study.json", "files", file.sha256}
    assert not list(tmp_path.rglob("stray*"))


def test_a_bad_archive_is_refused_with_the_cause_and_leaves_nothing(study, receive, elsewhere):
    whole, file = contents(study), study.record.state.files[0]
    stored = f"files/{file.sha256}"
    scrambled = bytearray(b"".join(export_study(study)))
    scrambled[60:70] = bytes(10)
    for content, cause in [
        (b"time,volume\n", "not a whole exported study"),
        (b"".join(export_study(study))[:-30], "not a whole exported study"),
        (bytes(scrambled), "damaged"),
        ({"data.csv": "a,b"}, "start a new study"),
        ({"study.json": "[" * 100_000}, "damaged"),
        ({"study.json": json.dumps({"format": 7})}, "newer Scenarist, in format 7"),
        ({"study.json": whole["study.json"]}, "lacks all or part of days.csv"),
        (whole | {stored: bytes(file.size)}, "days.csv was altered"),
        (whole | {stored: bytes(10**6)}, "lacks all or part"),
        (edited(study, (file.sha256, "../cache/x")), "damaged"),
        (edited(study, ('"file_set": "files"', '"file_set": "cache"')), "does not take"),
        (edited(study, ('"kind": "table"', '"kind": "os"')), "no kind of study"),
        (edited(study, (f'"size": {file.size}', f'"size": {10**15}')), "larger files"),
    ]:
        with pytest.raises(InputError, match=rf"sent\.scenarist.*{cause}"):
            receive(content)
    assert list(elsewhere.root.iterdir()) == []


def test_a_study_that_has_lost_a_file_is_not_exported_as_if_whole(study):
    study.path_of(study.record.state.files[0].sha256).unlink()
    with pytest.raises(InputError, match=r"days\.csv is lost"):
        export_study(study)
