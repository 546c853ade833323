"""Batches on local processes and on a real Dask cluster, and the dashboard on that cluster."""

import csv
import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from harness.client import Tab, eventually
from harness.driver import free_port
from harness.processes import Cluster, Program, kill, running
from harness.tables import FILE_NAME, stuck_job, table_bytes, table_settings
from scenarist.analysis.errors import InputError
from scenarist.exports.simulators.installation import sumo_home
from scenarist.workspace.batch_names import name_runs
from tests.analysis.scenarios.calibration.small_study import detectors

BATCH = ("-m", "scenarist", "batch", "--no-documents")


def summary(out):
    with (out / "summary.csv").open(encoding="utf-8") as file:
        return {row["name"]: row for row in csv.DictReader(file)}


def statuses(out):
    return {name: row["status"] for name, row in summary(out).items()}


def tables(out):
    return {path.relative_to(out): path.read_bytes() for path in out.glob("*/*.csv")}


@pytest.fixture
def plans(tmp_path):
    folder = tmp_path / "plans"
    for k in (2, 3, 4):
        table_settings(folder, f"k{k}", k=k)
    (folder / FILE_NAME).write_bytes(table_bytes())
    return folder


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    pytest.importorskip("distributed")
    with Cluster(tmp_path_factory.mktemp("cluster")) as started:
        yield started


def test_a_bad_run_stops_no_other_and_a_second_batch_redoes_only_what_changed(scenarist, plans):
    out = plans / "results"
    table_settings(plans, "lost", table="nowhere.csv")
    (plans / "garbled.toml").write_text("k = = 3", encoding="utf-8")
    first = scenarist("batch", plans, "--out", out, "--no-documents", "--jobs=1")
    assert first.code == 1 and "3 done" in first.out and "2 failed" in first.out
    assert "nowhere.csv does not exist" in summary(out)["lost"]["error"]
    assert "garbled.toml is not TOML" in summary(out)["garbled"]["error"]
    assert "3 clusters" in summary(out)["k3"]["result"]
    assert sorted(p.name for p in out.iterdir() if p.is_dir()) == ["k2", "k3", "k4"]

    scenarist("cluster", "--settings", plans / "k3.toml", "--out", out / "one", "--no-documents")
    assert (out / "one/labels.csv").read_bytes() == (out / "k3/labels.csv").read_bytes()

    table_settings(plans, "k3", k=5)
    (out / "k4/labels.csv").unlink()
    (plans / "nowhere.csv").write_bytes(table_bytes(rows=12))
    (plans / "garbled.toml").unlink()
    assert scenarist("batch", plans, "--out", out, "--no-documents", "--jobs=1").code == 0
    assert statuses(out) == {"k2": "skipped", "k3": "done", "k4": "done", "lost": "done"}
    assert "2 clusters" in summary(out)["k2"]["result"]
    assert len((out / "lost/labels.csv").read_bytes().splitlines()) == 13


def test_folders_are_named_after_the_stem_or_the_folder_and_never_shared(tmp_path):
    given = ["i4/am.toml", "i5/AM.toml", "i5/pm.toml", "i95/settings.toml", "i5/../i5/pm.toml"]
    named = name_runs([tmp_path / path for path in given], tmp_path / "out")
    assert list(named) == ["i4-am", "i5-AM", "pm", "i95"]
    with pytest.raises(InputError, match="would share"):
        name_runs([tmp_path / "a/settings.toml", tmp_path / "a.toml"], tmp_path / "out")
    with pytest.raises(InputError, match=r"no \.toml"):
        name_runs([tmp_path], tmp_path / "out")


def test_a_missing_scheduler_is_one_message(scenarist, plans, monkeypatch):
    cluster = pytest.importorskip("scenarist.workspace.cluster")
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    address = f"tcp://127.0.0.1:{free_port()}"
    finished = scenarist("batch", plans, "--out", plans / "out", "--scheduler", address)
    assert finished.code == 2 and f"No Dask scheduler answers at {address}" in finished.err


def test_the_dashboard_runs_and_cancels_its_jobs_on_dask(cluster, start_server):
    server = start_server(SCENARIST_SCHEDULER=cluster.address)
    tab = Tab(server.url)
    with stuck_job(server, tab):
        stuck = [job for worker in cluster.workers for job in worker.job_workers()]
        tab.send({"cancel": True})
        eventually(lambda: len(running(stuck)) < len(stuck), 30)
    tab.new_study("table").upload(FILE_NAME, table_bytes()).step("columns").settle()
    assert "Volume" in tab.text and not tab.shows_error
    assert server.job_workers() == []


@pytest.mark.skipif(not sumo_home(), reason="SUMO is not installed")
def test_the_dashboard_fits_the_days_on_dask(cluster, start_server):
    server = start_server(SCENARIST_SCHEDULER=cluster.address)
    counts = detectors().to_csv(index=False).encode()
    tab = Tab(server.url).new_study("scenarios").upload("counts.csv", counts)
    tab.step("calibrate").settle().change("modelling.fit", True).settle()
    assert "The fitted SUMO models" in tab.text and not tab.shows_error
    assert b"day.sumocfg" in tab.download("models")
    assert server.job_workers() == []


@pytest.mark.skipif(sys.platform != "linux", reason="looks at open files in /proc")
def test_lost_workers_change_nothing_here_or_on_dask(cluster, plans, tmp_path):
    here, there = tmp_path / "here", tmp_path / "there"
    with Program(tmp_path / "log", (*BATCH, plans, "--out", here, "--jobs=1")) as batch:
        kill(eventually(batch.job_workers))
        assert batch.process.wait() == 0, batch.log

    # A run that finds a named pipe for its mark of being finished blocks on it, so the worker that
    # has it is sure to be killed in the middle of its work.
    gate = there / "k3" / ".finished"
    gate.parent.mkdir(parents=True)
    os.mkfifo(gate)
    held = os.open(gate, os.O_RDWR)
    command = (*BATCH, plans, "--out", there, "--scheduler", cluster.address)
    with Program(tmp_path / "log", command) as batch:
        victim = eventually(lambda: next((w for w in cluster.workers if reads(w, gate)), None))
        shutil.rmtree(gate.parent)
        victim.kill()
        os.close(held)
        assert batch.process.wait() == 0, batch.log
        assert batch.job_workers() == []
    assert statuses(there) == statuses(here) == dict.fromkeys(("k2", "k3", "k4"), "done")
    assert tables(there) == tables(here) != {}
    assert not list(there.rglob(".scenarist-*"))


def reads(program, path):
    folders = (Path(f"/proc/{job.pid}/fd") for job in program.job_workers())
    with suppress(FileNotFoundError):  # a file that closed while it was being looked at
        return any(link.resolve() == path for folder in folders for link in folder.glob("*"))
