import hashlib
import re

import docx
import pytest

from tests.analysis.scenarios.calibration.small_study import (
    clustered,
    own_values,
    with_files,
    write_output,
)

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
    sections = "Result Scope left quality Attributes method Refinements scenarios stand Calibration"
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
        "Caution: the study has 19 days",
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
