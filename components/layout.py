"""The building blocks of a step: its finding, cards, rows and folded settings."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal

from dash import html

Tone = Literal["info", "good", "warning", "bad"]


def finding(sentence: str, *details: str) -> Any:
    """What the step found, with any qualification under it."""
    lines = [html.P(detail) for detail in details if detail]
    return html.Div([html.H2(sentence), *lines], className="finding")


def card(title: str, *children: Any, note: str = "", tools: Any = None) -> Any:
    """A titled box. `note` says how to read it; `tools` are controls beside the title."""
    words = html.Div([html.H3(title), html.P(note, className="note") if note else None])
    head = html.Div([words, tools], className="card-head") if title else None
    return html.Section(_present([head, *children]), className="card")


def columns(*children: Any, widths: Iterable[float] = ()) -> Any:
    """Side by side, equally wide unless `widths` gives their proportions."""
    shown = _present(children)
    shares = list(widths) or [1] * len(shown)
    template = " ".join(f"minmax(0, {share}fr)" for share in shares[: len(shown)])
    return html.Div(shown, className="columns", style={"--columns": template})


def tiles(*children: Any, width: int = 380) -> Any:
    """As many to a row as fit at `width` pixels or more."""
    return html.Div(_present(children), className="tiles", style={"--tile": f"{width}px"})


def stack(*children: Any) -> Any:
    return html.Div(_present(children), className="stack")


def fields(*controls: Any) -> Any:
    """A form: controls on a grid that wraps."""
    return html.Div(_present(controls), className="fields")


def row(*children: Any) -> Any:
    """A line of controls and buttons, each as wide as it needs."""
    return html.Div(_present(children), className="row")


def folded(title: str, *children: Any, opened: bool = False) -> Any:
    """Once open, it stays open while its panel is redrawn."""
    parts = [html.Summary(title), stack(*children)]
    return html.Details(parts, className="folded", open=opened, **{"data-fold": title})


def figures(values: Mapping[str, str | tuple[str, str]]) -> Any:
    """Headline numbers: each label maps to its value, or to its value and an explanation."""
    boxes = []
    for label, entry in values.items():
        value, meaning = (entry, "") if isinstance(entry, str) else entry
        parts = [html.Span(label), html.Strong(value), html.Small(meaning) if meaning else None]
        boxes.append(html.Div(_present(parts)))
    return html.Div(boxes, className="figures")


def note(sentence: str) -> Any:
    return html.P(sentence, className="note")


def bullets(sentences: Iterable[str]) -> Any:
    items = [html.Li(sentence) for sentence in sentences]
    return html.Ul(items, className="bullets") if items else None


def message(sentence: str, *children: Any, tone: Tone = "info") -> Any:
    parts = _present([html.Span(sentence), *children])
    return html.Div(parts, className=f"message {tone}", role="alert" if tone == "bad" else "status")


def badge(word: str, tone: Tone = "info") -> Any:
    return html.Span(word, className=f"badge {tone}")


def swatch(name: str, colour: str) -> Any:
    """A cluster's name after a dot of its colour."""
    return html.Span(name, className="swatch", style={"--colour": colour})


def _present(children: Iterable[Any]) -> list[Any]:
    return [child for child in children if child is not None]
