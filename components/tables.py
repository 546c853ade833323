"""Tables: plain while they are short, a sortable grid when they are long."""

from collections.abc import Collection
from typing import Any

import dash_ag_grid as dag
import pandas as pd
from dash import html
from dash.development.base_component import Component

from scenarist.components.layout import note, stack
from scenarist.components.widgets import AfterCharts, PlainTable
from scenarist.presentation.cells import Formats, cell_text, is_numeric

PLAIN_ROWS = 25
# Keeps a page's data small however large the study. The downloads have every row.
GRID_CELLS = 30_000


def table(frame: pd.DataFrame, formats: Formats | None = None, marked: Collection[int] = ()) -> Any:
    """Column names are the headings. Cells may be components; `marked` rows are highlighted."""
    formats = formats or {}
    first_row = frame.iloc[0] if len(frame) else ()
    if len(frame) > PLAIN_ROWS and not any(isinstance(cell, Component) for cell in first_row):
        return _grid(frame, formats)
    specs = [formats.get(name) for name in frame.columns]
    children: list[Any] = []

    def cell(value: Any, spec: str | None) -> str | int:
        if not isinstance(value, Component | list):
            return cell_text(value, spec)
        children.append(html.Span(value) if isinstance(value, list) else value)
        return len(children) - 1

    rows = [list(map(cell, values, specs)) for values in frame.itertuples(index=False, name=None)]
    return PlainTable(
        head=[str(name) for name in frame.columns],
        numeric=[is_numeric(column) for _, column in frame.items()],
        rows=rows,
        marked=[int(position) for position in marked],
        children=children,
    )


def _grid(frame: pd.DataFrame, formats: Formats) -> Any:
    shown = frame.head(max(PLAIN_ROWS, GRID_CELLS // frame.shape[1]))
    cells: dict[str, list[Any]] = {}
    definitions = []
    for position, (name, column) in enumerate(shown.items()):
        field = f"c{position}"
        texts = cells[field] = [cell_text(value, formats.get(name)) for value in column]
        longest = max(*map(len, texts), *(len(word) + 4 for word in f"{name} .".split()))
        definition = {"field": field, "headerName": str(name), "flex": longest}
        definition["minWidth"] = min(420, 36 + 7 * longest)
        if is_numeric(column):
            definition |= {"type": "rightAligned", "comparator": {"function": "byNumber"}}
        definitions.append(definition)
    grid = dag.AgGrid(
        rowData=[dict(zip(cells, row, strict=True)) for row in zip(*cells.values(), strict=True)],
        columnDefs=definitions,
        defaultColDef={"wrapHeaderText": True, "autoHeaderHeight": True, "cellDataType": False},
        dashGridOptions={"rowHeight": 30, "enableCellTextSelection": True, "animateRows": False},
        className="grid",
        style={"height": "100%"},
    )
    grid = AfterCharts(children=grid, height=380)
    cut = note(f"The first {len(shown):,} of {len(frame):,} rows. The download has them all.")
    return stack(grid, cut if len(shown) < len(frame) else None)
