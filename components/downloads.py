"""Download buttons, and the Export step that lists a kind's outputs."""

from typing import Any

from dash import html

from scenarist.components.controls import Look, command_button
from scenarist.components.layout import card, finding, row, stack, tiles
from scenarist.components.step import Step, View

_SETTINGS = (
    "settings.toml repeats this study on the command line, or in a new study if you drop it there."
)


def download_button(label: str, output: str, look: Look = "secondary") -> Any:
    """Makes the named output, with progress if it is slow, and saves it."""
    return command_button(label, {"download": output}, look)


def download_list(view: View) -> Any:
    cards = [_card(item.name, item.title, item.description) for item in view.downloads]
    cards.append(_card("settings", "Settings", _SETTINGS))
    archive = html.A("Export study", href=f"{view.study_url}/archive", className="button secondary")
    moving = "The files and settings as one file, to import on another machine's home page."
    cards.append(card("The whole study", row(archive), note=moving))
    everything = row(download_button("Download everything (zip)", "everything", "primary"))
    return stack(everything, html.Div(tiles(*cards, width=300), className="downloads"))


def export_step() -> Step:
    def draw(view: View) -> Any:
        heading = finding(
            "Take the results with you.", "Every file is made from the study as it stands now."
        )
        return stack(heading, download_list(view))

    return Step("export", "Export", draw)


def _card(name: str, title: str, description: str) -> Any:
    button = command_button("Download", {"download": name}, "secondary", of=title)
    return card(title, row(button), note=description)
