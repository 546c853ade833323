"""What any study says of how its files were read."""

from collections.abc import Mapping
from importlib import import_module

from scenarist.analysis.inputs import Question
from scenarist.analysis.notes import Note
from scenarist.presentation import messages


def choice_labels(question: Question) -> dict[str, str]:
    """From the CHOICES beside the question's words. An answer that has none there is its own."""
    labels = question.choices
    if not isinstance(labels, Mapping):
        area, _, what = question.text.code.partition(".")
        labels = getattr(import_module(f"{messages.__name__}.{area}"), "CHOICES", {}).get(what, {})
    named = {answer: labels.get(answer, answer) for answer in question.choices}
    return {a: messages.worded(n) if isinstance(n, Note) else n for a, n in named.items()}
