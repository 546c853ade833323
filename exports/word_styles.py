"""An empty Word document with a report's styles: ours, or those of a firm's template."""

import io
import zipfile
from typing import Any

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml.ns import qn
from docx.shared import Inches, Pt, RGBColor
from lxml.etree import LxmlError

from scenarist.analysis.errors import InputError
from scenarist.analysis.inputs import InputFile
from scenarist.exports.table_fit import USUAL_POINTS
from scenarist.presentation.palette import ACCENT, INK, MUTED

MOST_TEMPLATE_MB = 100
# Size, colour, and the space before and after, in points.
_STYLES = {
    "Normal": (10, INK, 0, 7),
    "List Bullet": (10, INK, 0, 4),
    "Title": (22, INK, 0, 4),
    "Subtitle": (11, MUTED, 0, 12),
    "Heading 1": (14, ACCENT, 16, 5),
    "Heading 2": (12, ACCENT, 12, 4),
    "Heading 3": (10.5, INK, 10, 3),
    "Caption": (9, INK, 8, 3),
    "Note": (8, MUTED, 3, 8),
    "Listing": (7.5, INK, 0, 6),
    "Cell": (USUAL_POINTS, INK, 2, 2),
    "Gap": (4, INK, 0, 4),
}
# Theme fonts, letter spacing and tight lists in python-docx's own template.
_UNWANTED = "w:rPr/w:rFonts | w:rPr/w:spacing | .//w:contextualSpacing"


def styled_document(template: InputFile | None) -> Any:
    document = _emptied(template) if template else docx.Document()
    for name, (size, colour, before, after) in _STYLES.items():
        if name not in document.styles:
            added = document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
            added.base_style = document.styles.default(WD_STYLE_TYPE.PARAGRAPH)
            added.font.bold = name.startswith("Heading") or None
        elif template:
            continue
        style = document.styles[name]
        for unwanted in style.element.xpath(_UNWANTED):
            unwanted.getparent().remove(unwanted)
        if name == "Listing" or not template:
            # Every system has these two, or others of the same widths, so pages break alike.
            style.font.name = "Courier New" if name == "Listing" else "Arial"
        style.font.size, style.font.italic = Pt(size), False
        style.font.color.rgb = RGBColor.from_string(colour[1:])
        spacing = style.paragraph_format
        spacing.space_before, spacing.space_after = Pt(before), Pt(after)
        spacing.line_spacing = 1.12 if name in ("Normal", "List Bullet") else 1
        spacing.keep_with_next = name.startswith("Heading") or None
    document.styles["Caption"].paragraph_format.keep_with_next = True
    if not template:
        section = document.sections[0]
        section.left_margin = section.right_margin = section.top_margin = Inches(1)
        # Or Word opens it in Compatibility Mode.
        (mode,) = document.settings.element.xpath("//w:compatSetting[@w:name='compatibilityMode']")
        mode.set(qn("w:val"), "15")
    return document


def _emptied(template: InputFile) -> Any:
    """Its styles, page, headers and footers stay. A .dotx differs from a .docx in one word."""
    copy = io.BytesIO()
    try:
        with zipfile.ZipFile(template.path) as source, zipfile.ZipFile(copy, "w") as target:
            if sum(entry.file_size for entry in source.infolist()) > MOST_TEMPLATE_MB * 10**6:
                raise InputError("memo.template_large", template.name, most=MOST_TEMPLATE_MB)
            for name in source.namelist():
                content = source.read(name)
                if name == "[Content_Types].xml":
                    content = content.replace(b".template.main+", b".document.main+")
                target.writestr(name, content)
        document = docx.Document(copy)
    except (zipfile.BadZipFile, KeyError, ValueError, RuntimeError, LxmlError):
        raise InputError("memo.not_a_template", template.name) from None
    document.element.body.clear_content()
    return document
