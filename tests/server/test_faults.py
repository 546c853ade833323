"""Kill each kind of process at each bad moment, and fill the disk."""

import os
import shutil
import subprocess
import threading
from contextlib import suppress

import pytest
import requests

from harness.client import Tab, eventually
from harness.processes import SERVE, Server, kill, running
from harness.tables import FILE_NAME, stuck_job, table_bytes
from scenarist.workspace.listing import entries
from scenarist.workspace.store import Store


class Saver(threading.Thread):
    """Saves one change after another, as fast as the server takes them, until it is cut off."""

    def __init__(self, url):
        super().__init__(daemon=True)
        self.tab, self.saved, self.stopping = Tab(url).new_study("table"), 0, False
        self.start()
        eventually(lambda: self.saved > 3)

    def run(self):
        with suppress(requests.RequestException):
            while not self.stopping:
                self.tab.change("seed", self.saved + 1)
                self.saved += 1

    def finish(self):
        self.stopping = True
        self.join()


def kill_job_worker(server):
    kill(server.job_workers())


def kill_web_worker(server):
    jobs = server.job_workers()
    kill(server.web_workers())
    eventually(lambda: not running(jobs), 30)
    server.wait_until_up()


def kill_everything(server):
    server.kill()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    if os.name != "posix":
        pytest.skip("needs gunicorn, signals and named pipes")
    folder = tmp_path_factory.mktemp("faults")
    with Server(folder / "home", folder / "server.log", SERVE) as started:
        yield started


@pytest.mark.parametrize("fault", [kill_job_worker, kill_web_worker, kill_everything])
def test_a_kill_during_an_upload_a_run_and_a_save_loses_nothing(server, fault):
    content, upload, store = table_bytes(), "a" * 16, Store(server.home)
    uploader, runner = Tab(server.url).new_study("table"), Tab(server.url)
    assert uploader.put(upload, content[:100], 0, len(content)).json() == {"received": 100}
    with stuck_job(server, runner):
        saver = Saver(server.url)
        fault(server)
        saver.finish()
    if fault is kill_everything:
        server.start()
    for tab in (uploader, runner, saver.tab):
        tab.http.close()

    assert [entry.problem for entry in entries(store) if entry.problem] == []
    # The save that was cut off may have landed; none that was answered may be missing.
    assert store.open(saver.tab.study_id).settings.seed - saver.saved in (0, 1)
    assert not saver.tab.send().change("seed", 0).shows_error

    if fault is kill_job_worker:
        assert "stopped from outside" in runner.send().settle().text
        runner.send({"retry": True})
    assert "stuck.csv is empty" in runner.send().settle().text

    assert store.open(uploader.study_id).record.state.files == ()
    uploader.put(upload, content[100:], 100, len(content))
    assert uploader.finish(upload, FILE_NAME, len(content)).ok
    assert "Volume" in uploader.step("columns").settle().text
    assert not uploader.shows_error


def test_cancel_stops_a_job_that_reports_no_progress_and_spares_the_others(server):
    stuck, other = Tab(server.url), Tab(server.url)
    with stuck_job(server, stuck):
        other.new_study("table").upload(FILE_NAME, table_bytes("Occupancy")).step("columns")
        assert "Occupancy" in other.settle().text
        before = server.job_workers()
        assert "You cancelled this work" in stuck.send({"cancel": True}).text
        assert not stuck.reply["busy"]
        eventually(lambda: len(running(before)) == len(before) - 1, 30)
    assert "stuck.csv is empty" in stuck.send({"retry": True}).settle().text


def test_two_tabs_never_overwrite_each_other(server):
    first = Tab(server.url).new_study("table")
    second = Tab(server.url).send(path=first.path)
    first.change("seed", 1)
    assert "changed in another tab" in second.change("seed", 2).text
    assert Store(server.home).open(first.study_id).settings.seed == 1
    assert not second.change("seed", 2).shows_error


@pytest.fixture
def small_disk(tmp_path):
    folder = tmp_path / "disk"
    folder.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=24m", "scenarist-test", folder]
    if not shutil.which("mount") or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("may not mount a small disk; tests/workspace injects the same error")
    yield folder
    subprocess.run(["umount", "--lazy", folder], check=True)


def test_a_full_disk_is_reported_and_everything_works_once_there_is_room(small_disk, start_server):
    server = start_server(home=small_disk, SCENARIST_PASSWORD="open sesame")
    tab = (
        Tab(server.url, "open sesame").new_study("table").upload(FILE_NAME, table_bytes()).settle()
    )
    assert "no room for 30 MB" in tab.put("b" * 16, b"x", 0, 30 * 10**6).json()["error"]
    with pytest.raises(OSError, match="No space"):
        (small_disk / "filler").write_bytes(bytes(25 * 2**20))

    assert "no room" in tab.put("b" * 16, b"x").json()["error"]
    assert "is full" in str(tab.change("seed", 5).parts["notice"])
    assert "is full" in tab.step("columns").settle().text
    server.kill()
    server.start()
    admin = Tab(server.url, "open sesame").home()
    assert "is full" in admin.send({"new": "table"}).text
    assert "is deleted" in admin.send({"delete": tab.study_id}).text
    assert "is restored" in admin.send({"restore": tab.study_id}).text

    (small_disk / "filler").unlink()
    assert Store(small_disk).open(tab.study_id).settings.seed == 0
    tab.http.close()
    assert "Volume" in tab.change("seed", 5).settle().text
    assert not tab.shows_error
