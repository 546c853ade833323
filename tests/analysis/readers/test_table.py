"""The shared path: any way of saving a table gives the same cells, numbers and dates."""

import csv
import datetime as dt
import gzip
import io
import zipfile

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scenarist.analysis.readers import limits
from scenarist.analysis.readers.grids import text as text_grids
from scenarist.analysis.readers.members import unpack
from scenarist.analysis.readers.roles import Column, Layout
from scenarist.analysis.readers.tables import read_tables
from scenarist.presentation.messages import sentences, worded

POINTS = Layout(
    "points",
    (
        Column("trip", "trip id, trip", required=True),
        Column("time", "timestamp, time", "time"),
        Column("speed", "speed", "number"),
    ),
)
WORDS = st.text('abcÉñ ,;|"\n0', min_size=1, max_size=8).map(lambda text: f"x{text}x")


def problem(report):
    return worded(report.problem, "command")


def typed(table):
    table.match([POINTS])
    return table.typed()


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


@given(
    rows=st.lists(st.tuples(WORDS, st.integers(-(10**7), 10**7)), min_size=3, max_size=12),
    separator=st.sampled_from(",;\t|"),
    newline=st.sampled_from(["\n", "\r\n"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    title=st.sampled_from([[], [["Counts for March"], []], [["Site:", "Main St"], ["Units"]]]),
    mark=st.sampled_from(".,"),
)
def test_any_way_of_saving_gives_the_same_table(
    desk, rows, separator, newline, encoding, title, mark
):
    text = io.StringIO()
    body = [[word, f"{n / 100:.2f}".replace(".", mark), "2024-03-01"] for word, n in rows]
    writer = csv.writer(text, delimiter=separator, lineterminator=newline)
    writer.writerows(
        [*title, ["Trip ID", "Speed (mph)", "Time"], *body[:1], [], *body[1:], ["", "", ""]]
    )
    frame, report = desk.table(text.getvalue().encode(encoding), typed)
    assert report.problem is None
    assert [name.replace("\r", "") for name in frame["trip"]] == [word for word, _ in rows]
    assert frame["speed"].tolist() == [n / 100 for _, n in rows]


@given(
    times=st.lists(st.datetimes(dt.datetime(1990, 1, 1), dt.datetime(2060, 1, 1)), max_size=8),
    spelling=st.sampled_from(
        [
            "%Y-%m-%d %H:%M",
            "%Y-%m-%dT%H:%M:%S.000",
            "%Y/%m/%d %H:%M:%S",
            "%m/%d/%Y %I:%M %p",
            "%d/%m/%Y %H:%M",
            "%d.%m.%Y %H.%M",
            "%m-%d-%y %H:%M",
            "%d-%b-%Y %H:%M",
            "%Y%m%d %H%M",
            "%A, %B %d, %Y %I:%M:%S %p",
            "%d %B %Y, %H:%M",
            "%Y%m%d%H%M",
            "%Y%m%dT%H%M%S",
        ]
    ),
)
def test_dates_in_any_spelling(desk, times, spelling):
    times = [t.replace(second=0, microsecond=0) for t in (*times, dt.datetime(2024, 3, 31, 12, 5))]
    cells = pd.DataFrame({"trip": "a", "time": [time.strftime(spelling) for time in times]})
    assert desk.table(cells, typed)[0]["time"].tolist() == times


@pytest.mark.parametrize(
    ("cell", "utc"),
    [
        ("2024-07-01T12:00:00Z", "2024-07-01 12:00"),
        ("2024-07-01 12:00:00-07", "2024-07-01 19:00"),
        ("2024-07-01 12:00+0530", "2024-07-01 06:30"),
        ("7/13/2024 12:00 AM EDT", "2024-07-13 04:00"),
        ("2024-07-01 24:00", "2024-07-02 00:00"),
        ("1719835200", "2024-07-01 12:00"),
        ("45474.5", "2024-07-01 12:00"),
    ],
)
def test_offsets_and_serial_numbers(desk, cell, utc):
    stamps, _ = desk.table(f"trip,time\na,{cell}\n", lambda table: table.times("time"))
    assert stamps.utc[0] == pd.Timestamp(utc)


def test_date_order_is_asked_when_no_date_shows_it(desk):
    text = "trip,time\na,01/02/2024\nb,03/02/2024\n"
    _, report = desk.table(text, typed)
    assert "'01/02/2024'" in problem(report) and "--date-order day-first" in problem(report)
    assert [(guess.key, guess.answer) for guess in report.guesses] == [("date_order", "day-first")]
    either = desk.table("trip,time\na,01/02/2024\nb,02/01/2024\n", typed)[1]
    assert [guess.key for guess in either.guesses] == ["date_order"] and either.problem
    assert desk.table(text, typed, date_order="day-first")[0]["time"][1] == pd.Timestamp(
        "2024-02-03"
    )


def test_date_order_comes_from_the_whole_file_and_outranks_the_flag(desk, monkeypatch):
    monkeypatch.setattr(text_grids, "BLOCK_BYTES", 200)
    text = "trip,time\n" + "a,01/02/2024\n" * 300 + "a,25/02/2024\n"

    def first(table):
        return next(table.map_blocks(lambda block: table.times("time", block), ["time"])).written[0]

    assert desk.table(text, first, date_order="month-first")[0] == pd.Timestamp("2024-02-01")


def test_mixed_date_orders_are_refused(desk):
    assert "mixes dates" in problem(desk.table("trip,time\na,25/02/2024\nb,02/26/2024\n", typed)[1])


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ('trip,speed\na,"1,234"\nb,5\n', [1234, 5]),
        ("trip;speed\na;1.234,5\nb;2.000\n", [1234.5, 2000]),
        ("trip,speed\na,1 234\nb,−2\nc,12%\nd,N/A\ne,inf\n", [1234, -2, 12, np.nan, np.nan]),
    ],
)
def test_numbers(desk, text, values):
    np.testing.assert_array_equal(desk.table(text, typed)[0]["speed"], values)


def test_a_mark_that_could_be_either_is_asked(desk):
    text = "trip;speed\na;1.234\nb;5\n"
    assert "decimal_mark=" in problem(desk.table(text, typed)[1])
    assert desk.table(text, typed, answers={"decimal_mark": "comma"})[0]["speed"][0] == 1234


def test_text_stays_as_typed(desk):
    frame, _ = desk.table(
        'trip,speed\n0970,1\n\'=SUM(A1),2\n<b>007</b>,3\n="0015",4\nNA,5\n', typed
    )
    assert frame["trip"].tolist() == ["0970", "=SUM(A1)", "<b>007</b>", "0015", "NA"]


def test_unreadable_cells_are_counted(desk):
    _, report = desk.table("trip,speed\na,1\nb,fast\nc,3\nd,4\n", typed)
    assert sentences(report.notes) == ["1 cell of speed could not be read, such as 'fast'."]


@pytest.mark.parametrize(
    ("text", "columns", "rows"),
    [
        ("a,b\n1,2,\n3,4,\n", ("a", "b"), 2),
        ("a,b,c\r1,2,3\r4,5\r", ("a", "b", "c"), 2),
        ("a,b,c\n1,2,3\na,b,c\n4,5,6\nTotal,7,9\n", ("a", "b", "c"), 2),
        ("time,v,s\n,veh,mph\n2024-01-01,1,2\n", ("time", "v (veh)", "s (mph)"), 1),
        ("station,1990,1991\nA,1.5,2\nB,2,3\n", ("station", "1990", "1991"), 2),
        ("person,04:00,04:15\np1,Home,Work\np2,Home,Home\n", ("person", "04:00", "04:15"), 2),
        ("id,edge,loops\nA,-7#0,\nb,8,x\nC,9,\nZ,10,\n", ("id", "edge", "loops"), 4),
        ("A,1.5\nB,2.5\n", ("Column 1", "Column 2"), 2),
        ('a,b\n"5 inch,2\nx,3\ny,4\n', ("a", "b"), 3),
        ("a,a\n1,2\n", ("a", "a (2)"), 1),
        ("2024-01-02,R9.5\n2024-01-03,7.1\n2024-01-04,8\n", ("Column 1", "Column 2"), 3),
    ],
)
def test_headers_and_untidy_rows(desk, text, columns, rows):
    frame, _ = desk.table(text)
    assert (tuple(frame.columns), len(frame)) == (columns, rows)


def test_a_row_with_too_many_cells_is_not_dropped_in_silence(desk):
    assert "more cells" in problem(desk.table("a,b\n1,2\n3,4,5\n6,7\n8,9\n")[1])


def test_blocks_never_split_a_quoted_cell(desk, monkeypatch):
    monkeypatch.setattr(text_grids, "BLOCK_BYTES", 37)
    frame = pd.DataFrame({"trip": [f"one\ntwo {n}" for n in range(50)], "speed": range(50)})
    pd.testing.assert_frame_equal(desk.table(frame, typed)[0], frame, check_dtype=False)


@pytest.mark.parametrize("packing", ["xlsx", "parquet", "gzip", "zip"])
def test_containers_are_known_by_their_bytes(desk, packing):
    times = pd.to_datetime(["2024-01-02 00:00", "2024-01-02 07:15"])
    frame = pd.DataFrame({"trip": ["0970", "b"], "time": times, "speed": [1.234, 60.0]})
    buffer, text = io.BytesIO(), frame.to_csv(index=False).encode()
    if packing == "xlsx":
        frame.to_excel(buffer, index=False, startrow=2, startcol=1)
    elif packing == "parquet":
        frame.to_parquet(buffer)
    else:
        buffer.write(
            gzip.compress(text)
            if packing == "gzip"
            else zipped({"../a.csv.gz": gzip.compress(text)})
        )
    pd.testing.assert_frame_equal(desk.table(buffer.getvalue(), typed, "upload.bin")[0], frame)


def test_the_analysts_mapping_wins(desk):
    files = {"t.csv": {"columns": {"trip": "Who", "speed": ""}}}
    frame, report = desk.table("Who,speed\na,1\n", typed, files=files)
    assert list(frame) == ["trip"] and report.roles[0].column == "Who"
    assert "--column trip=NAME" in problem(desk.table("Who,speed\na,1\n", typed)[1])


def test_bad_files_are_named_and_the_others_stay(desk):
    good = b"trip,speed\n" + b"a,1\n" * 50
    bad = {
        "empty.csv": b"",
        "header.csv": b"trip,speed\n",
        "cut.csv.gz": gzip.compress(good)[:-12],
        "cut.zip": zipped({"a.csv": good})[:-30],
        "cut.parquet": b"PAR1" + good,
        "old.xls": b"\xd0\xcf\x11\xe0" + good,
        "picture.csv": bytes(range(256)) * 9,
        "login.csv": b"<!DOCTYPE html><html>",
        "deep.gz": gzip.compress(gzip.compress(gzip.compress(gzip.compress(good)))),
        "wide.csv": ",".join(map(str, range(limits.COLUMNS + 1))),
    }
    members = unpack(desk.files({**bad, "good.csv": good, "README.txt": "About"}))
    results, reports = read_tables(members, typed, desk.settings().reading)
    assert len(results) == 1
    assert {r.name for r in reports if r.problem and r.name in problem(r)} == set(bad)


@pytest.mark.parametrize("pack", [gzip.compress, lambda text: zipped({"a.csv": text})])
def test_an_archive_that_swells_is_refused(desk, monkeypatch, pack):
    monkeypatch.setattr(limits, "PACKING_GRACE_BYTES", 1000)
    assert "unpacks to more than" in problem(desk.table(pack(b"0" * 5_000_000))[1])


def test_parquet_columns_of_bytes_are_left_out(desk):
    buffer = io.BytesIO()
    pd.DataFrame({"trip": ["a"], "shape": [b"\xff\x01"], "tags": [[1]]}).to_parquet(buffer)
    assert list(desk.table(buffer.getvalue())[0]) == ["trip"]


def test_utf8_that_reads_like_no_language_is_still_utf8(desk):
    assert set(desk.table("n,mark\n" + "1,é\n" * 500)[0]["mark"]) == {"é"}
