"""Drops, mappings and what is said of a file, as a tab meets them."""

import mimetypes
import re

import numpy as np
import pandas as pd
import pytest

from harness.client import Tab
from harness.processes import Server
from harness.tables import table_bytes
from scenarist.callbacks.dashboard import Dashboard
from scenarist.workspace.deployment import Deployment
from scenarist.workspace.store import Store

BY_HAND = {"content": "detectors", "columns": {"time": "Wann", "station": "Wo", "volume": "Wv"}}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("files")
    with Server(folder / "home", folder / "log") as running:
        yield running


def week(number):
    times = pd.date_range(f"2024-03-{7 * number:02d}", periods=96, freq="15min")
    rows = {"Wann": times, "Wo": "A", "Wv": 100 + np.arange(96) % 50}
    return pd.DataFrame(rows).to_csv(index=False).encode()


def say(tab, file, mapping):
    return tab.send({"changes": [[["reading", "files", file], mapping]]}).settle()


def rows_read(tab):
    found = re.search(r"Read (\d+) rows", tab.settle().text)
    return found and int(found[1])


def test_a_saved_mapping_applies_by_itself_until_it_is_deleted(server):
    tab = Tab(server.url).new_study("scenarios").upload("week1.csv", week(1))
    assert "not being read yet" in tab.send({"share_mapping": "week1.csv"}).text
    say(tab, "week1.csv", BY_HAND).change("view.mapping_name", "Loops")
    assert rows_read(tab.send({"save_mapping": "week1.csv"}).upload("week2.csv", week(2))) == 192
    assert rows_read(tab.new_study("scenarios").upload("week3.csv", week(3))) == 96

    say(tab, "week3.csv", {"columns": {"station": ""}, "answers": {"confirm": "yes"}})
    assert "saved as Loops" in tab.send({"save_mapping": "week3.csv"}).text
    assert "Wo as station" not in tab.settle().text and "Wv as volume" in tab.text

    tab.new_study("table").upload("days.csv", table_bytes())
    assert Store(server.home).open(tab.study_id).settings.reading.files == {}
    tab.send({"delete_mapping": "Loops"})
    assert not rows_read(tab.new_study("scenarios").upload("week3.csv", week(3)))


def test_what_was_said_of_a_file_goes_with_it(server):
    tab = Tab(server.url).new_study("table").upload("days.csv", table_bytes(rows=10))
    say(tab, "days.csv", {"content": "skip"}).upload("days.csv", table_bytes(rows=20))
    assert "Replace the earlier" in str(tab.parts["notice"]) and rows_read(tab) == 20
    assert rows_read(tab.send({"replace": ["files", ["copy 2/days.csv"]]})) == 20
    assert "copy 2" not in tab.text
    say(tab, "days.csv", {"content": "skip"}).send({"remove": ["files", "days.csv"]})
    assert rows_read(tab.upload("days.csv", table_bytes(rows=30))) == 30


def test_a_mapping_by_hand_serves_the_file_that_replaces_its_own(server):
    tab = say(Tab(server.url).new_study("scenarios").upload("w.csv", week(1)), "w.csv", BY_HAND)
    tab.upload("w.csv", week(2)).settle().send({"replace": ["files", ["copy 2/w.csv"]]})
    assert rows_read(tab) == 96 and "2024-03-14" in tab.text


def test_strays_spoil_no_drop_and_a_repeated_request_gets_the_same_answer(server):
    tab = Tab(server.url).new_study("table").upload("days.csv", table_bytes())
    exported = tab.http.get(f"{server.url}/study/{tab.study_id}/archive").content
    tab.new_study("table").change("seed", 5)
    drop = {"a.csv": table_bytes(), "x.toml": b"[tool]", "y.toml": b"", "s.scenarist": exported}
    files = []
    for number, (name, content) in enumerate(drop.items()):
        files.append({"upload": str(number) * 16, "name": name, "size": len(content)})
        tab.put(files[-1]["upload"], content)
    url, sent = server.url + tab.reply["upload_url"], {"file_set": "files", "files": files}
    answer, again = (tab.http.post(url, json=sent).json() for _ in range(2))
    assert answer == again and len(answer["problems"]) == 2
    study = Store(server.home).open(tab.study_id)
    assert [file.name for file in study.files("files")] == ["a.csv"] and study.settings.seed == 5
    assert "Import as a new study" in tab.send({"uploaded": answer}).text
    assert "days.csv" in tab.send({"import": answer["exported"][0]}).text


def test_scripts_are_scripts_whatever_the_windows_registry_says(tmp_path):
    mimetypes.add_type("text/plain", ".js")
    dashboard = Dashboard(tmp_path, Deployment(warm_up=False))
    client = dashboard.app.server.test_client()
    scripts = re.findall(r'<script src="([^"]+)"', client.get("/").text)
    assert {client.get(script).mimetype for script in scripts} == {"text/javascript"}
    dashboard.close()
