import zipfile

import docx
import pandas as pd
import pytest
from docx.shared import Cm

from scenarist.analysis.errors import InputError
from scenarist.analysis.inputs import InputFile
from scenarist.exports.document import write_document
from scenarist.presentation.blocks import Bullets, Document, Heading, Table

BLOCKS = [Heading("Result"), "Words.", Bullets(["One"]), Table("T", pd.DataFrame({"a": [1]}))]


def firms_template(folder, suffix):
    template = docx.Document()
    template.styles["Heading 1"].font.name = "Garamond"
    template.styles["List Bullet"].delete()
    template.sections[0].page_width = Cm(21)
    template.sections[0].footer.paragraphs[0].text = "Acme Engineers"
    template.add_paragraph("Type your letter here")
    template.save(folder / "firm.docx")
    with (
        zipfile.ZipFile(folder / "firm.docx") as source,
        zipfile.ZipFile(folder / "firm.dotx", "w") as target,
    ):
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(b".document.main+", b".template.main+"))
    return InputFile(f"firm.{suffix}", folder / f"firm.{suffix}", 0)


@pytest.mark.parametrize("suffix", ["docx", "dotx"])
def test_a_template_gives_its_styles_page_and_footer_but_not_its_text(suffix, tmp_path):
    template = firms_template(tmp_path, suffix)
    write_document(tmp_path / "memo.docx", Document("Memo", "", BLOCKS, "A. Writer", template))
    memo = docx.Document(tmp_path / "memo.docx")
    assert memo.styles["Heading 1"].font.name == "Garamond"
    assert memo.sections[0].page_width.cm == pytest.approx(21, abs=0.01)
    assert memo.sections[0].footer.paragraphs[0].text == "Acme Engineers"
    assert [p.text for p in memo.paragraphs][:5] == ["Memo", "", "Result", "Words.", "•  One"]
    assert memo.core_properties.author == "A. Writer"


def test_another_kind_of_file_is_refused_by_name(tmp_path):
    (tmp_path / "a").write_text("not Word", encoding="utf-8")
    report = Document("Memo", "", BLOCKS, template=InputFile("firm.doc", tmp_path / "a", 8))
    with pytest.raises(InputError, match=r"firm\.doc is not a Word document"):
        write_document(tmp_path / "memo.docx", report)
