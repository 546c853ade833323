"""Bytes to cells: encodings, ragged rows, and DataFrames, which arrive as Parquet."""

import csv
import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import scenarist
from scenarist.analysis.readers.grids import text as text_grids

NAMES = [
    ("cp1250", "Łódź,Białystok,Gdańsk,Częstochowa"),
    ("cp1250", "Plzeň,Přerov,České Budějovice"),
    ("cp1250", "Győr,Gödöllő,Pécs,Műegyetem"),
    ("cp950", "國道一號,台北交流道,楊梅"),
    ("cp1251", "Москва,Ленинградское шоссе,Тверь"),
    ("cp1252", "Montréal,Côte-des-Neiges,Rivière"),
    ("cp1252", "La Cañada,Trois-Rivières,São Paulo,Tromsø,Köln"),
    ("cp1252", "5 m³,12 °F,± 2"),
    ("utf-8", "Łódź,楊梅,é"),
    ("utf-16", "Łódź,楊梅,é"),
    ("utf-16-be", "Łódź,Köln"),
]
TIMES = pd.date_range("2024-03-09", periods=4 * 96, freq="15min")
VOLUMES = 100 + np.arange(len(TIMES)) * 7 % 90


def saved(names, encoding):
    return ("station,volume\n" + "".join(f"{name},5\n" for name in names)).encode(encoding)


def encoding_shown(report):
    return next(question.answer for question in report.questions if question.key == "encoding")


@pytest.mark.parametrize(("encoding", "names"), NAMES)
def test_an_encoding_is_found_and_shown(desk, encoding, names):
    frame, report = desk.table(saved(names.split(","), encoding))
    assert frame["station"].tolist() == names.split(",")
    assert encoding_shown(report) == encoding
    assert [note.code for note in report.notes] == ["files.encoding_found"] * ("cp" in encoding)


def test_the_first_accent_may_come_late(desk):
    frame, _ = desk.table(saved(["A" * 60] * 20_000 + ["Białystok"], "cp1250"))
    assert frame["station"].iloc[-1] == "Białystok"


@pytest.mark.parametrize(("encoding", "name"), [("windows-1250", "Gdańsk"), ("cp857", "Şişli")])
def test_the_analyst_can_name_any_encoding(desk, encoding, name):
    frame, report = desk.table(saved([name], encoding), answers={"encoding": encoding})
    assert (frame["station"][0], encoding_shown(report), report.notes) == (name, encoding, ())


def test_a_wrong_encoding_is_refused_and_can_be_changed(desk):
    for name in ("utf-8", "utf-16"):
        _, report = desk.table(saved(["Köln"], "cp1252"), answers={"encoding": name})
        assert (report.problem.code, encoding_shown(report)) == ("files.wrong_encoding", name)
    for name in ("klingon", "hex"):
        _, report = desk.table("a,b\n1,2\n", answers={"encoding": name})
        assert report.problem.code == "files.no_encoding"


@given(
    rows=st.lists(st.lists(st.sampled_from(["", "7", "a,b", 'x"\ny']), max_size=5), max_size=12),
    ending=st.sampled_from(["\n", "\r\n", ",\n"]),
    block_bytes=st.sampled_from([20, 10_000]),
)
def test_ragged_rows_keep_their_places(desk, rows, ending, block_bytes):
    rows = [[str(at), *row] for at, row in enumerate([["1", "2"]] * 13 + rows)]
    text = io.StringIO()
    csv.writer(text, lineterminator="\0\n").writerows(rows)
    content = "a,b,c\n\n" + text.getvalue().replace("\0\n", ending)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(text_grids, "BLOCK_BYTES", block_bytes)
        (cells, unread), _ = desk.table(
            content, lambda t: (t.cells(t.columns), t.unread), answers={"header_row": "1"}
        )
    fitting = [[*row, "", ""][:3] for row in rows if not any(row[3:])]
    assert cells.to_pandas().fillna("").to_numpy().tolist() == fitting
    assert unread.get("", [0])[0] == len(rows) - len(fitting)


def test_spaces_before_quotes_and_a_quote_left_open(desk):
    frame, _ = desk.table('a, b\n1, "x, y"\n2,"5 inch\n3,z\n4, "say ""hi"""\n')
    assert frame["b"].tolist() == ["x, y", "5 inch", "z", 'say "hi"']


@pytest.mark.parametrize("zone", [None, "UTC", "America/Chicago"])
def test_a_dataframe_reads_as_its_csv(tmp_path, zone):
    times = TIMES.tz_localize("UTC").tz_convert(zone)
    counts = pd.DataFrame({"time": times, "station": pd.Categorical(["0970"] * len(times))})
    counts["lane"] = pd.Categorical([1] * len(times))
    counts["volume"] = pd.Series(VOLUMES, dtype="Int64").mask(counts.index == 50)
    counts["imputed"] = pd.Series(counts.index == 7, dtype="boolean").mask(counts.index == 8)
    events = pd.DataFrame({"start": times[[9, 200]], "lanes_blocked": pd.array([1, None], "Int8")})
    events["duration"] = pd.to_timedelta([45, 1500], unit="min")
    paths = [tmp_path / "counts.csv", tmp_path / "events.csv"]
    for frame, path in zip((counts, events), paths, strict=True):
        frame.to_csv(path, index=False)
    given, written = scenarist.read([counts, events]), scenarist.read(paths)
    pd.testing.assert_frame_equal(given.detectors, written.detectors)
    pd.testing.assert_frame_equal(given.incidents, written.incidents)
    assert given.detectors["volume"].sum() == VOLUMES.sum() - VOLUMES[[7, 50]].sum()
    lasted = given.incidents["end"] - given.incidents["start"]
    assert lasted.tolist() == events["duration"].tolist()


def test_parquet_cells_are_spelt_as_in_csv(desk):
    frame = pd.DataFrame({"n": pd.array([1, None], "Int64"), "open": [True, False]})
    frame["at"], frame["day"], frame["clock"] = TIMES[:2], TIMES[:2].date, TIMES[:2].time
    frame["month"], frame["kind"] = TIMES[:2].to_period("M"), pd.Categorical(["a", None])
    pd.testing.assert_frame_equal(desk.table(frame.to_parquet())[0], desk.table(frame)[0])
