"""A Word document from headings, text, tables and charts. Every study's report is made here."""

import datetime as dt
import re
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

from docx.enum.table import WD_CELL_VERTICAL_ALIGNMENT
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Emu, Inches, Pt

from scenarist.exports.table_fit import PADDING_POINTS, USUAL_POINTS, fit_table
from scenarist.exports.word_styles import styled_document
from scenarist.presentation.blocks import Bullets, Document, Heading, Listing, Table
from scenarist.presentation.cells import cell_text, is_numeric
from scenarist.presentation.charts import Chart

_TEXT_INCHES = 6.5
_MOST_ROWS = 400
_SHORT_TABLE_ROWS = 15
_GUTTER_POINTS = 6
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def write_document(path: Path, report: Document) -> None:
    document = styled_document(report.template)
    _label(document, report)
    document.add_paragraph(_clean(report.title), "Title")
    document.add_paragraph(_clean(report.subtitle), "Subtitle")
    # A template may lack a bulleted style.
    bullet = "" if document.styles["List Bullet"].element.xpath(".//w:numPr") else "•  "
    figures = tables = 0
    for before, block in pairwise([None, *filter(None, report.blocks)]):
        match block:
            case str():
                paragraph = document.add_paragraph(_clean(block))
                leads_in = isinstance(before, Heading) or block.endswith(":")
                paragraph.paragraph_format.keep_with_next = leads_in or None
            case Heading():
                heading = document.add_heading(_clean(block.text), block.level)
                heading.paragraph_format.page_break_before = block.new_page or None
            case Bullets():
                for item in block.items:
                    document.add_paragraph(bullet + _clean(item), "List Bullet")
            case Listing():
                document.add_paragraph(_clean(block.text), "Listing")
            case Table() if len(block.frame):
                tables += 1
                _add_table(document, block, tables)
            case Chart():
                figures += 1
                _add_figure(document, block, figures)
    document.save(str(path))


def _clean(words: str) -> str:
    return _NOT_XML.sub(" ", words)


def _label(document: Any, report: Document) -> None:
    properties, title = document.core_properties, _clean(report.title)
    properties.title, properties.comments = title[:250], ""
    properties.author = _clean(report.author) or "Scenarist"
    properties.created = properties.modified = dt.datetime.now(dt.UTC)
    if document.sections[0].footer.is_linked_to_previous:  # the template has none of its own
        footer = document.sections[0].footer.paragraphs[0]
        footer.style, footer.alignment = "Note", WD_ALIGN_PARAGRAPH.RIGHT
        footer.add_run(f"{title}  |  Written by Scenarist on {dt.date.today()}  |  ")
        footer._p.append(_element("w:fldSimple", instr="PAGE"))


def _text_inches(document: Any) -> float:
    section = document.sections[0]
    page, left, right = section.page_width, section.left_margin, section.right_margin
    return Emu(page - left - right).inches if page and left and right else _TEXT_INCHES


def _add_figure(document: Any, chart: Chart, number: int) -> None:
    from scenarist.exports.chart_image import chart_png  # Web workers do without matplotlib.

    document.add_paragraph(_clean(f"Figure {number}. {chart.title}"), "Caption")
    holder = document.add_paragraph()
    width = _text_inches(document)
    picture = holder.add_run().add_picture(chart_png(chart, width), Inches(width))
    picture._inline.docPr.set("descr", _clean(chart.title))
    picture._inline.attrib.update({"distL": "0", "distR": "0"})
    if chart.note:
        holder.paragraph_format.keep_with_next = True
        document.add_paragraph(_clean(chart.note), "Note")


def _add_table(document: Any, block: Table, number: int) -> None:
    frame, formats = block.frame.head(_MOST_ROWS), block.formats or {}
    texts = [
        [_clean(str(name)), *(_clean(cell_text(value, formats.get(name))) for value in column)]
        for name, column in frame.items()
    ]
    numeric = [is_numeric(column) for _, column in frame.items()]
    # Or a number, set right, would run into the words beside it.
    indents = [_GUTTER_POINTS * (a and not b) for a, b in pairwise([False, *numeric])]
    fit = fit_table(texts, Inches(_text_inches(document)).pt - sum(indents))
    widths = [Pt(width + indent) for width, indent in zip(fit.widths, indents, strict=True)]
    document.add_paragraph(_clean(f"Table {number}. {block.title}"), "Caption")
    table = _ruled_table(document, len(frame) + 1, widths)
    cell_style = document.styles["Cell"].style_id
    for line, row in enumerate(table.rows):
        row._tr.get_or_add_trPr().append(_element("w:cantSplit"))
        if line == 0:
            row._tr.trPr.append(_element("w:tblHeader"))
        # A short table stays on one page, and any table stays with its note.
        last = line == len(frame)
        keep = bool(block.note) if last else line < 2 or len(frame) <= _SHORT_TABLE_ROWS
        cells = zip(row.cells, texts, numeric, widths, indents, strict=True)
        for cell, column, right, width, indent in cells:
            cell.width = width
            paragraph = cell.paragraphs[0]
            paragraph._p.style = cell_style
            run = paragraph.add_run(column[line])
            if fit.type_size != USUAL_POINTS:
                run.font.size = Pt(fit.type_size)
            if right:
                paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT
            if indent:
                paragraph.paragraph_format.left_indent = Pt(indent)
            if keep:
                paragraph.paragraph_format.keep_with_next = True
            if line == 0:
                run.bold = True
                cell._tc.get_or_add_tcPr().append(_element("w:shd", val="clear", fill="EAF2FA"))
                cell.vertical_alignment = WD_CELL_VERTICAL_ALIGNMENT.BOTTOM
    cut = f"The first {len(frame):,} of {len(block.frame):,} rows. " * (
        len(frame) < len(block.frame)
    )
    words = _clean(cut + block.note)
    document.add_paragraph(words, "Note" if words else "Gap")


def _ruled_table(document: Any, rows: int, widths: Sequence[Pt]) -> Any:
    table = document.add_table(rows, len(widths))
    table.autofit = False
    borders, margins = _element("w:tblBorders"), _element("w:tblCellMar")
    for edge in ("bottom", "insideH"):
        borders.append(_element(f"w:{edge}", val="single", sz="4", color="D5DCE3"))
    for side in ("left", "right"):
        margins.append(_element(f"w:{side}", w=str(Pt(PADDING_POINTS).twips), type="dxa"))
    # Word insists on the schema's order.
    layout = table._tbl.tblPr.find(qn("w:tblLayout"))
    layout.addprevious(borders)
    layout.addnext(margins)
    for column, width in zip(table.columns, widths, strict=True):
        column.width = width
    return table


def _element(tag: str, **attributes: str) -> Any:
    return OxmlElement(tag, {qn(f"w:{name}"): value for name, value in attributes.items()})
