import datetime as dt

import openpyxl
import pandas as pd

from scenarist.exports.workbook.cells import Formula
from scenarist.exports.workbook.sheet import DATE, NUMBER, Sheet, SheetColumn, open_book

TEXTS = ["=1+1", " <b>&amp; ", "國道", "a\x01b", "_x0041_", "two\nlines"]


def test_other_readers_get_every_value_and_format(tmp_path):
    headings = [SheetColumn("Text"), SheetColumn("Day", format=DATE)]
    headings += [SheetColumn(title, format=NUMBER) for title in ("Unknown", "Sum", "A", "B")]
    with open_book(tmp_path / "book.xlsx") as book:
        for name in ("One", "Two"):
            sheet = Sheet(book, name, headings)
            for text in TEXTS:
                total = Formula(f'=IF(E{sheet.next_row}<0,"",3)', 3)
                sheet.add(text, dt.date(2024, 3, 4), float("nan"), total, numbers=[1e-20, 2.5])
    table = pd.read_excel(tmp_path / "book.xlsx", "Two", engine="calamine")
    assert table["Text"].tolist() == TEXTS and table["Unknown"].isna().all()
    assert table.iloc[-1, [1, 3, 4, 5]].tolist() == [pd.Timestamp("2024-03-04"), 3, 1e-20, 2.5]
    row = openpyxl.load_workbook(tmp_path / "book.xlsx")["Two"][2]
    assert [row[at].number_format for at in (0, 1, 3, 5)] == ["General", DATE, NUMBER, NUMBER]
    assert (row[0].data_type, row[3].value) == ("s", '=IF(E2<0,"",3)')
