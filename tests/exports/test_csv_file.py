import csv

import numpy as np
import pandas as pd
import pytest

from scenarist.exports.csv_file import write_csv
from scenarist.exports.files import write_files


def written(table, tmp_path):
    write_csv(table, tmp_path / "table.csv")
    with (tmp_path / "table.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))


@pytest.mark.parametrize("text", ["=SUM(A1)", "@cmd", "+1+1", "-2+3", "-cmd|x", "\t=1"])
def test_a_formula_is_made_text_in_cells_and_headings(text, tmp_path):
    assert written(pd.DataFrame({text: [text]}), tmp_path) == [[f"'{text}"], [f"'{text}"]]


@pytest.mark.parametrize("text", ["0970", "<b>007</b>", "-12.5", "+3", "-1e-5", "-", "Zürich, N"])
def test_other_text_stays_as_typed(text, tmp_path):
    assert written(pd.DataFrame({"id": [text]}), tmp_path)[1] == [text]


def test_dates_are_iso_and_unknowns_are_empty(tmp_path):
    table = pd.DataFrame(
        {"date": pd.to_datetime(["2024-03-01", None]), "x": [0.1 + 0.2, np.nan], "s": ["a", None]}
    )
    assert written(table, tmp_path)[1:] == [["2024-03-01", "0.3", "a"], ["", "", ""]]


def test_only_text_that_excel_would_garble_gets_a_byte_order_mark(tmp_path):
    plain, accented = (pd.DataFrame({"station": [name, None]}) for name in ("Main", "Zürich"))
    write_files({"plain.csv": plain, "accented.csv": accented}, tmp_path)
    write_csv(accented, tmp_path / "simulator.csv")
    marked = [p.name for p in tmp_path.iterdir() if p.read_bytes().startswith(b"\xef\xbb\xbf")]
    assert marked == ["accented.csv"]
    assert pd.read_csv(tmp_path / "accented.csv")["station"][0] == "Zürich"
