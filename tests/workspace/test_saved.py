"""Studies saved by a release still open, and give the tables that they gave then.

saved/ holds simulated studies as a release exported them, each beside a folder of the tables that
the same release wrote for it. Neither is ever made again by later code.
"""

import json
import shutil
import zipfile
from pathlib import Path

import pandas as pd
import pytest

from scenarist.analysis.progress import silent
from scenarist.exports.csv_file import write_csv
from scenarist.workspace.archive import import_study
from scenarist.workspace.kinds import KEYS
from scenarist.workspace.results import Results
from scenarist.workspace.study import parse_record
from scenarist.workspace.uploads import Arrival

SAVED = sorted((Path(__file__).parent / "saved").glob("*.scenarist"))


def tables_of(saved, wanted, folder):
    study = Results(saved, progress=silent).study
    found = {}
    for output in saved.kind.outputs:
        if not output.slow and wanted - found.keys():
            for name, table in output.files(study).items():
                if name in wanted:
                    write_csv(table, folder / name)
                    found[name] = pd.read_csv(folder / name)
    return found


def test_there_is_one_of_each_kind():
    assert {f"format-1-{key}" for key in KEYS} <= {path.stem for path in SAVED}


@pytest.mark.parametrize("archive", SAVED, ids=lambda path: path.stem)
def test_it_gives_the_tables_of_its_release(archive, store, tmp_path):
    saved = import_study(store, Arrival(archive.name, shutil.copy(archive, tmp_path / "sent")))
    expected = {path.name: pd.read_csv(path) for path in archive.with_suffix("").glob("*.csv")}
    found = tables_of(saved, set(expected), tmp_path)
    assert expected and found.keys() == expected.keys()
    for name, table in expected.items():
        # A later release may add columns.
        pd.testing.assert_frame_equal(found[name][table.columns], table, atol=1e-5, obj=name)


@pytest.mark.parametrize(("pins", "stamps"), [(None, []), ({"code": "", "changes": {}}, ["start"])])
def test_format_2_keeps_its_weather_times_once_it_had_a_result(pins, stamps):
    with zipfile.ZipFile(next(path for path in SAVED if "unstated" in path.name)) as archive:
        record = json.loads(archive.read("study.json")) | {"format": 2}
    record["state"]["pins"] = pins
    state = parse_record(json.dumps(record).encode()).state
    said = state.settings["reading"]["files"].values()
    assert sorted({each["assumed"].get("stamps") for each in said} - {None}) == stamps
    assert {each["assumed"]["speed_mix"] for each in said} == {"as-written"}
    assert bool(state.pins) == bool(pins)
