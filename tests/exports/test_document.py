import docx
import numpy as np
import pandas as pd

from scenarist.analysis.inputs import InputFile, InputFiles
from scenarist.analysis.settings import StudySettings
from scenarist.exports.document import write_document
from scenarist.exports.study_report import provenance, simulated_notice
from scenarist.presentation import charts
from scenarist.presentation.blocks import Bullets, Document, Heading, Table

AWKWARD = "<b>$x^$ & =SUM(A1)</b>"


def every_mark():
    days = pd.date_range("2024-01-01", periods=3)
    lines = [
        charts.Band([1, 2], [0, 0], [2, 3], AWKWARD),
        charts.Line([1, 2], [1, np.nan], "line", steps=True),
        charts.Points([1], [1], labels=[AWKWARD], symbol="ring"),
        charts.Rule("x", 1.5, "rule"),
        charts.Span(1, 1.2, "span"),
    ]
    bars = [charts.Bars([AWKWARD, "0970"], [1, 2], name, labels=["1", "2"]) for name in "ab"]
    return [
        charts.Chart("Lines", lines),
        charts.Chart("Bars", bars, stacked=True),
        charts.Chart("Boxes", [charts.Boxes([AWKWARD], [[1, 2, 3, 4, 5]], ["#0072b2"])]),
        charts.Chart("Heat", [charts.Heat(days, ["one"], [[0, np.nan, 1]])]),
    ]


def test_a_document_holds_its_text_tables_and_figures(tmp_path):
    table = Table("Shares", pd.DataFrame({"Name": [AWKWARD], "Share": [0.256]}), {"Share": ".0%"})
    files = InputFiles((InputFile("counts.csv", tmp_path, 12, "ab" * 32),), tmp_path)
    blocks = [Heading("Result"), "bell\a", None, Bullets([AWKWARD]), table, *every_mark()]
    report = Document("Title", "", [*blocks, *provenance(StudySettings(), files)])
    write_document(tmp_path / "a.docx", report)

    document = docx.Document(tmp_path / "a.docx")
    paragraphs = [paragraph.text for paragraph in document.paragraphs]
    assert {"Result", "bell ", AWKWARD, "Table 1. Shares", "Figure 4. Heat"} <= set(paragraphs)
    assert [cell.text for cell in document.tables[0].rows[1].cells] == [AWKWARD, "26%"]
    assert document.tables[1].cell(1, 2).text == "ab" * 32
    assert len(document.inline_shapes) == 4


def test_only_the_examples_files_are_said_to_be_simulated():
    assert "simulated data" in simulated_notice(["counts.csv", "year/simulated_detectors.csv"])
    assert simulated_notice(["I-95 days to be simulated.csv", "simulated_runs/counts.csv"]) == ""
