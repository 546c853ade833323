import pytest

from scenarist.analysis.errors import InputError
from scenarist.workspace.uploads import MAX_FILE_BYTES, file_name, finished_upload, receive_chunk

UPLOAD = "a" * 16


def test_chunks_sent_twice_or_out_of_turn_still_make_the_right_file(study):
    chunks = [(0, b"abc"), (0, b"abc"), (6, b"g"), (3, b"def")]
    assert [receive_chunk(study.folder, UPLOAD, at, 7, data) for at, data in chunks] == [3, 3, 3, 6]
    with pytest.raises(InputError, match="did not arrive whole"):
        finished_upload(study.folder, UPLOAD, "x.csv", 7)
    receive_chunk(study.folder, UPLOAD, 6, 7, b"g")
    assert finished_upload(study.folder, UPLOAD, "x.csv", 7).path.read_bytes() == b"abcdefg"


@pytest.mark.parametrize(
    ("upload", "offset", "total", "cause"),
    [
        ("../study.json", 0, 3, "not an upload"),
        (UPLOAD, 0, MAX_FILE_BYTES + 1, "over the limit"),
        (UPLOAD, 0, 2, "More bytes"),
        (UPLOAD, -3, 0, "More bytes"),
    ],
)
def test_a_bad_chunk_is_refused(study, upload, offset, total, cause):
    with pytest.raises(InputError, match=cause):
        receive_chunk(study.folder, upload, offset, total, b"abc")


def test_a_name_keeps_its_folder_but_leads_nowhere_else():
    sent = ["2024/=A1 <b>.csv", "../../x.csv", "/tmp/x.csv", "..\\..\\x.csv", "x\0\n.csv", ".."]
    shown = ["2024/=A1 <b>.csv", "x.csv", "tmp/x.csv", "x.csv", "x.csv", "unnamed"]
    assert list(map(file_name, sent)) == shown


def test_the_same_file_is_kept_once_and_a_namesake_replaces_nothing(study, add):
    for content in (b"a,b\n1,2\n3,4\n", b"second", b"third", b"second"):
        study = add(study, "days.csv", content)
    names = [file.name for file in study.record.state.files]
    assert names == ["days.csv", "copy 2/days.csv", "copy 3/days.csv"]


def test_uploaded_settings_apply_but_the_files_that_they_name_are_not_read(study, add, tmp_path):
    (tmp_path / "outside.csv").write_bytes(b"not the study's")
    settings = f"study = 'table'\nseed = 7\nfiles = ['outside.csv', '{tmp_path}']\n"
    changed = add(study, "Settings.TOML", settings.encode())
    assert changed.settings.seed == 7 and changed.record.state.files == study.record.state.files
    with pytest.raises(InputError, match="no setting called function"):
        add(study, "settings.toml", b"function = 'os:getpid'")
