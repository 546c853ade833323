"""Write XML in which whatever the analyst typed stays text."""

from pathlib import Path
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

import numpy as np

_CONTROL = dict.fromkeys([*range(32), 0xFFFE, 0xFFFF], " ")


def child(parent: Element, tag: str, **attributes: object) -> Element:
    """A new element under `parent`. Unknown attributes are left out; from_ is written as from."""
    texts = {name.rstrip("_"): _text(value) for name, value in attributes.items()}
    return SubElement(parent, tag, {name: text for name, text in texts.items() if text is not None})


def write_xml(root: Element, path: Path) -> None:
    indent(root)
    ElementTree(root).write(path, "utf-8", xml_declaration=True)


def _text(value: object) -> str | None:
    if isinstance(value, float | np.floating):
        return None if np.isnan(value) else f"{round(float(value), 4):.10g}"
    return None if value is None else str(value).translate(_CONTROL)
