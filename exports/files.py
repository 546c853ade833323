"""What an export gives: the content of each of its files, by name."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeAlias

import pandas as pd

from scenarist.exports.csv_file import write_csv
from scenarist.presentation.blocks import Document

# A table for a CSV file, a Word document, plain text, or a function that writes anything else.
Content: TypeAlias = pd.DataFrame | Document | str | Callable[[Path], object]
Files = Mapping[str, Content]


def write_files(files: Files, folder: Path) -> None:
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, pd.DataFrame):
            write_csv(content, path, decimals=None, for_excel=True)  # each export rounds its own
        elif isinstance(content, Document):
            from scenarist.exports.document import write_document  # loads matplotlib

            write_document(path, content)
        elif isinstance(content, str):
            path.write_text(content, encoding="utf-8")
        else:
            content(path)


def rounded(table: pd.DataFrame, decimals: int) -> pd.DataFrame:
    """Its floating-point columns only, since pandas warns about a table that has times."""
    return table.round(dict.fromkeys(table.select_dtypes("floating"), decimals))
