"""Which files a mapping reaches, and what comes along in an archive."""

import io
import zipfile

import pytest

from scenarist.analysis.readers.questions import reusable
from scenarist.analysis.readers.read_corridor import read_corridor
from scenarist.analysis.settings import ReadingSettings
from scenarist.presentation.messages import worded


def week(day, header="t,a,b,c\n"):
    return header + "".join(f"2024-03-{day} 07:{m:02d},7,{m + 1},{m + 100}\n" for m in (0, 15, 30))


def read(desk, files, mappings):
    reading = ReadingSettings.parse({"files": mappings})
    return read_corridor(desk.files(files), reading), reading


def test_a_mapping_applies_by_itself_to_files_with_the_same_headers(desk):
    by_hand = {
        "columns": {"station": "a", "volume": "c", "speed": ""},
        "answers": {"confirm": "yes"},
    }
    data, reading = read(desk, {"week1.csv": week(13)}, {"week1.csv": by_hand})
    saved = reusable(data.files[0], reading).model_dump()
    other = "time,station,volume\n2024-03-20 07:00,8,5\n"
    data, _ = read(desk, {"week2.csv": week(20, "T,A,B,C\n"), "x.csv": other}, {"Loops": saved})
    assert data.detectors["volume"].tolist() == [100, 115, 130, 5]
    assert [report.mapping for report in data.files] == ["Loops", ""]
    data, _ = read(
        desk, {"week2.csv": week(20)}, {"Loops": saved, "week2.csv": {"columns": {"volume": "b"}}}
    )
    assert data.detectors["volume"].tolist() == [1, 16, 31]


def test_a_files_name_is_no_pattern(desk):
    text = week(13, "time,station,x,volume\n")
    files = {"loops[1].csv": text, "loops1.csv": text}
    data, _ = read(desk, files, {"loops[1].csv": {"content": "skip"}})
    assert {r.name: r.content for r in data.files} == {
        "loops[1].csv": "skip",
        "loops1.csv": "detectors",
    }


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "", "is empty"),
        ("a.csv", "time,station,volume\n", "no rows"),
        ("a.xml", "<?xml version='1.0'?><a/>", "XML"),
        ("a.shp", "\x00\x00\x27\x0a\x01\x02", "not a table"),
        ("a.png", "PNG", "a picture"),
    ],
)
def test_what_is_no_table_in_an_archive_is_skipped_with_its_cause(desk, name, content, cause):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr(name, content)
        archive.writestr("z.csv", "time,station,volume\n2024-03-20 07:00,8,5\n")
    skipped, _ = desk.read({"all.zip": packed.getvalue()}).files
    assert (skipped.content, skipped.rows) == ("skip", 0) and cause in worded(skipped.notes[0])


def test_a_confirmed_mapping_does_not_vouch_for_the_next_files_surprises(desk):
    header = "time,station,x,Kfz\n"
    files = {"a.csv": week(13, header)}
    data, reading = read(desk, files, {"a.csv": {"answers": {"confirm": "yes"}}})
    saved = {"Loops": reusable(data.files[0], reading).model_dump()}
    twice = week(21, header) + week(21, "").replace(",1", ",2")
    data, _ = read(desk, {"b.csv": week(20, header), "c.csv": twice}, saved)
    assert [bool(report.problem) for report in data.files] == [False, True]
