"""What stands at the head of the memo, and the firm's template."""

from typing import Any

from scenarist.analysis.scenarios.corridor_study import CorridorStudy
from scenarist.components import controls
from scenarist.components.layout import card, fields
from scenarist.components.step import Panel, View
from scenarist.components.upload import file_set_upload


def _project(view: View[CorridorStudy]) -> Any:
    hint = "A .docx or .dotx. The memo takes its styles, page, headers and footers."
    return card(
        "The memo's heading",
        fields(
            controls.text(view, "project.name", "Project"),
            controls.text(view, "project.number", "Project number"),
            controls.text(view, "project.author", "Author"),
        ),
        controls.text(
            view, "project.purpose", "Purpose", placeholder="What the model is to decide"
        ),
        file_set_upload(view, "template", "Drop your firm's Word template here", hint),
    )


PROJECT_PANEL = Panel(_project)
