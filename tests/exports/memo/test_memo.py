import hashlib
import re

import docx
import pytest

from scenarist.exports.memo.memo import memo as memo_of
from scenarist.presentation.blocks import Heading, Table
from tests.analysis.scenarios.calibration.small_study import (
    clustered,
    own_values,
    with_files,
    write_output,
)
from tests.analysis.scenarios.made import Run

NAME = "<b>Calm</b> & $dry$ \x07"


def memo(folder, **study):
    run = with_files(folder, **study)
    document = docx.Document(write_output(run, "memo", folder) / "memo.docx")
    cells = [cell.text for table in document.tables for row in table.rows for cell in row.cells]
    return run, document, "\n".join([*(p.text for p in document.paragraphs), *cells])


def test_the_memo_has_every_section_and_leads_with_the_days(tmp_path):
    first = clustered().selection.scenarios[0]
    runner_up, odd = clustered().corridor.dates[[first.runners_up[0], first.runners_up[-1]]].date
    edits = [
        {"action": "rename", "scenario": 1, "name": NAME},
        {"action": "set_aside", "dates": [odd], "reason": "Marathon"},
        {"action": "choose", "scenario": 1, "date": runner_up, "reason": "Ramp counts exist"},
        {"action": "merge", "scenarios": [3, 4], "k": 5},
    ]
    rows = own_values(clustered().changed({"edits": edits}))
    rows.loc[rows.scenario == 2, "simulated"] *= 1.3
    run, document, text = memo(tmp_path, simulated={"runs.csv": rows}, settings={"edits": edits})

    headings = [p.text for p in document.paragraphs if p.style.name == "Heading 1"]
    sections = "Result FHWA Scope Congestion scenarios stand Calibration quality left clustered"
    for word, heading in zip([*sections.split(), "Conventions", "settings"], headings, strict=True):
        assert word in heading
    dates = [row.cells[1].text[-10:] for row in document.tables[0].rows[1:]]
    assert dates == [str(runner_up), str(run.targets.days[1].date)]
    checksum = hashlib.sha256((tmp_path / "simulated/runs.csv").read_bytes()).hexdigest()
    for words in (
        "Scenario 1: <b>Calm</b> & $dry$",
        "Marathon",
        "Ramp counts exist",
        "Not applied",
        "Runners-up",
        "can be used. A year is advised",
        "The days of scenario 2",
        "in its bands",
        "calibrated on 1 of 2 representative days",
        "Too high on average",
        checksum,
    ):
        assert words in text
    assert not re.search(r"\b(nan|None)\b", text)


@pytest.mark.parametrize(
    "study", [{"stations": ("only",), "without": ("speed_mph",)}, {"without": ("volume",)}]
)
def test_the_memo_suits_a_corridor_with_one_measure(tmp_path, study):
    _, _, text = memo(tmp_path, study=clustered(**study))
    assert "No simulation has been judged yet" in text and ". Try " not in text
    assert not re.search(r"\b(nan|None)\b", text)


def test_one_memo_covers_every_period_and_cautions_before_anything_else(tmp_path):
    project = {"name": "Route 9 widening", "number": "24-117", "author": "A. Analyst"}
    scope = {"period": "07:00-08:00", "holidays": "none"}
    settings = {"project": project, "scope": scope, "other_periods": {"08:00-09:00": {}}}
    run = Run(clustered().data, settings)
    blocks = [block for block in memo_of(run).blocks if block]
    assert blocks[0] == "Project 24-117  |  Prepared by A. Analyst"
    cautions = blocks.index(Heading("Cautions", 2))
    assert all(isinstance(block, str | Heading) for block in blocks[:cautions])
    assert sum("A year is advised" in line for line in blocks[cautions + 1].items) == 1

    headings = dict(
        b.text.split(". ", 1) for b in blocks if isinstance(b, Heading) and b.level == 1
    )
    checklist = next(b.frame for b in blocks if isinstance(b, Table) and b.title == "Checklist")
    row = checklist[checklist["Step"].str.startswith("Calibrate")].iloc[0]
    cited = [headings[number] for number in row["Sections"].split(", ")]
    assert cited == ["Calibration, 07:00-08:00", "Calibration, 08:00-09:00"]
    assert row["State"] == "To do"
