import json
import subprocess
import sys
from pathlib import Path

import pytest
from xlsxwriter import Workbook

import scenarist
from harness.tables import table_bytes
from scenarist.analysis.errors import InputError
from scenarist.analysis.inputs import checksum
from scenarist.presentation.messages import sentences
from scenarist.workspace.disk import hush_full_disk
from scenarist.workspace.input_folders import gather_files
from scenarist.workspace.out_folder import staged_folder


def write(out, names, writer="scenarios", inputs=()):
    with staged_folder(out, writer, inputs) as staging:
        for name in names:
            (staging.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (staging.folder / name).write_text(f"one of {len(names)}", encoding="utf-8")
    return " ".join(sentences(staging.notes))


def contents(out):
    return {path.name: path.read_text(encoding="utf-8") for path in out.glob("[!.]*")}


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
    assert (tmp_path / "a.csv").read_text(encoding="utf-8") == "one of 1"
    assert listing(tmp_path) == ["a.csv", "z.csv"]


def test_the_analysts_files_stay_and_new_results_go_beside_them(tmp_path):
    (tmp_path / "stations.csv").write_text("mine", encoding="utf-8")
    write(tmp_path, ["template.csv", "stations.csv"])
    (tmp_path / "template.csv").write_text("filled", encoding="utf-8")
    said = write(tmp_path, ["template.csv", "stations.csv"])
    mine = {"stations.csv": "mine", "template.csv": "filled"}
    assert contents(tmp_path) == mine | {"stations.new.csv": "one of 2"}
    assert "stations.csv and template.csv were left" in said and "in stations.new.csv." in said

    (tmp_path / "stations.new.csv").write_text("mine too", encoding="utf-8")
    write(tmp_path, ["template.csv", "stations.csv", "days.csv"])
    mine["stations.new.csv"] = "mine too"
    new = dict.fromkeys(["template.new.csv", "stations.new2.csv", "days.csv"], "one of 3")
    assert contents(tmp_path) == mine | new

    for name in mine:
        (tmp_path / name).unlink()
    assert write(tmp_path, ["template.csv", "stations.csv"]) == ""
    assert listing(tmp_path) == ["stations.csv", "template.csv"]


def test_another_commands_untouched_file_is_replaced_unless_it_is_an_input(tmp_path):
    write(tmp_path, ["settings.toml", "stations.csv", "detectors.csv"], writer="read")
    write(tmp_path, ["settings.toml", "stations.csv"], inputs={tmp_path / "stations.csv"})
    found = contents(tmp_path)
    assert found["settings.toml"] == found["stations.new.csv"] == "one of 2"
    assert found["stations.csv"] == "one of 3"


@pytest.mark.parametrize("inner", ["results", "."])
def test_results_inside_the_input_folder_are_not_read_again(tmp_path, inner):
    (tmp_path / "days.csv").write_bytes(table_bytes())
    for k in (2, 3):
        result = scenarist.cluster(tmp_path, method="ward", k=k, out=tmp_path / inner)
        assert [file.name for file in result.study.files.files] == ["days.csv"]
    assert not list(tmp_path.rglob("*.new.*"))


def test_examples_and_tidy_tables_are_still_inputs(tmp_path):
    write(tmp_path / "a", ["simulated.csv"], writer="example-scenarios")
    write(tmp_path / "b", ["detectors.csv"], writer="read")
    write(tmp_path / "c", ["days.csv", "simulators/day/net.xml"])
    (tmp_path / "c/simulators/day/output.xml").touch()
    names = [file.name for file in gather_files([tmp_path], "*")]
    assert names == ["a/simulated.csv", "b/detectors.csv"]


def test_python_is_warned_of_a_file_that_was_kept(tmp_path):
    (tmp_path / "days.csv").write_bytes(table_bytes())
    result = scenarist.cluster(tmp_path / "days.csv", method="ward", k=2)
    (tmp_path / "settings.toml").write_text("# mine", encoding="utf-8")
    with pytest.warns(UserWarning, match=r"settings\.new\.toml"):
        result.write(tmp_path, documents=False)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_is_a_message_however_a_library_reports_it(tmp_path):
    hush_full_disk()
    write(tmp_path, ["days.csv"])
    full = pytest.raises(InputError, match="No space left")
    with full, staged_folder(tmp_path, "scenarios") as staging:
        (staging.folder / "book.xlsx").symlink_to("/dev/full")
        Workbook(staging.folder / "book.xlsx").close()
    assert sorted(path.name for path in tmp_path.iterdir()) == [".written-by-scenarios", "days.csv"]


def test_the_next_run_clears_away_a_killed_one_but_not_a_living_one(tmp_path):
    killed = (
        "import os, pathlib, sys; from scenarist.workspace.work_folder import work_folder\n"
        "with work_folder(pathlib.Path(sys.argv[1])): os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", killed, tmp_path], check=True)
    assert list(tmp_path.glob(".scenarist-*"))
    with staged_folder(tmp_path / "other", "climate") as living:
        write(tmp_path / "out", ["days.csv"])
        assert [path for path in tmp_path.glob(".*") if path.is_dir()] == [living.folder]
        assert living.folder.stat().st_mode == (tmp_path / "out").stat().st_mode
    assert sorted(path.name for path in tmp_path.iterdir()) == ["other", "out"]
