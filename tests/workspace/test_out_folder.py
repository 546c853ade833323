import json

import pytest
from scenarist.analysis.errors import InputError
from scenarist.analysis.inputs import checksum
from scenarist.workspace.out_folder import staged_folder


def write(out, names, writer="scenarios", inputs=()):
    with staged_folder(out, writer, inputs) as folder:
        for name in names:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(f"one of {len(names)}", encoding="utf-8")


def listing(out):
    return sorted(path.relative_to(out).as_posix() for path in out.rglob("[!.]*"))


def test_a_rerun_removes_only_its_own_stale_and_untouched_files(tmp_path):
    write(tmp_path, ["days.csv", "memo.docx", "edited.docx", "in.csv", "sim/a/x", "sim/b/x"])
    write(tmp_path, ["zones.csv"], writer="climate")
    (tmp_path / "edited.docx").write_bytes(b"the analyst's words")
    (tmp_path / "sim/a/run.log").touch()
    write(tmp_path, ["days.csv"], inputs={(tmp_path / "in.csv").resolve()})
    kept = ["days.csv", "edited.docx", "in.csv", "sim", "sim/a", "sim/a/run.log", "zones.csv"]
    assert listing(tmp_path) == kept


def test_the_list_of_written_files_cannot_reach_outside_the_folder(tmp_path):
    outside, out = tmp_path / "outside", tmp_path / "out"
    outside.touch()
    write(out, ["days.csv"])
    noted = json.dumps({"../outside": checksum(outside), str(outside): checksum(outside)})
    (out / ".written-by-scenarios").write_text(noted, encoding="utf-8")
    write(out, ["days.csv"])
    assert outside.exists()


def test_nothing_moves_if_one_file_cannot(tmp_path):
    write(tmp_path, ["a.csv"])
    (tmp_path / "z.csv").mkdir()
    with pytest.raises(InputError, match=r"z\.csv cannot be replaced"):
        write(tmp_path, ["a.csv", "z.csv"])
    with pytest.raises(InputError, match="is an input"):
        write(tmp_path, ["a.csv", "b.csv"], inputs={(tmp_path / "a.csv").resolve()})
    assert (tmp_path / "a.csv").read_text(encoding="utf-8") == "one of 1"
    assert listing(tmp_path) == ["a.csv", "z.csv"]
