"""Small studies of the "table" kind, and a way to hold one's job still."""

import os
import re
from contextlib import contextmanager, suppress

from harness.client import eventually
from scenarist.workspace.store import Store

FILE_NAME = "days.csv"


def table_bytes(column="Speed", rows=24):
    lines = [f"d{i},{30 + 25 * (i % 2) + i % 5},{900 + 17 * i}" for i in range(rows)]
    return "\n".join([f"Day,{column},Volume", *lines, ""]).encode()


def table_settings(folder, name, table="days.csv", k=2):
    path = folder / f"{name}.toml"
    path.parent.mkdir(parents=True, exist_ok=True)
    text = f'study = "table"\nfiles = ["{table}"]\n[clustering]\nmethods = ["ward"]\n'
    path.write_text(f'{text}[choice]\nmethod = "ward"\nk = {k}\n', encoding="utf-8")
    return path


@contextmanager
def stuck_job(server, tab):
    """Give the tab a study whose first job blocks in a system call, reporting no progress.

    Its one file is empty, and the stored copy is swapped for a named pipe that nobody writes to.
    Afterwards the file is back, and the job ends by saying that it is empty.
    """
    tab.new_study("table")
    upload = "e" * 16
    tab.put(upload, b"")
    tab.finish(upload, "stuck.csv", 0)
    study = Store(server.home).open(tab.study_id)
    path = study.path_of(study.record.state.files[0].sha256)
    path.unlink()
    os.mkfifo(path)
    eventually(lambda: not re.search("Getting a worker|Waiting", tab.send().text))
    assert tab.reply["busy"], tab.text
    try:
        yield
    finally:
        with suppress(FileNotFoundError):
            path.unlink()
            path.touch()
