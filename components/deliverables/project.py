"""What stands at the head of the memo, and the firm's template."""

from typing import Any

from scenarist.analysis.scenarios.corridor_study import CorridorStudy
from scenarist.components.layout import card, fields
from scenarist.components.step import View
from scenarist.components.upload import file_set_upload


def project_form(view: View[CorridorStudy]) -> Any:
    hint = "A .docx or .dotx. The memo takes its styles, page, headers and footers."
    return card(
        "The memo's heading",
        fields(
            view.text("project.name", "Project"),
            view.text("project.number", "Project number"),
            view.text("project.author", "Author"),
        ),
        view.text("project.purpose", "Purpose", placeholder="What the model is to decide"),
        file_set_upload(view, "template", "Drop your firm's Word template here", hint),
    )
