"""The Columns step: how each column is used."""

from typing import Any

import pandas as pd

from scenarist.analysis.clustering.space import MOST_LEVELS, level_name
from scenarist.analysis.errors import InputError
from scenarist.analysis.table.columns import ColumnPlan, column_values, plan_columns
from scenarist.analysis.table.reading import TableData
from scenarist.analysis.table.study import TableStudy
from scenarist.components import controls
from scenarist.components.layout import bullets, card, finding, message, note, row, stack
from scenarist.components.step import Step, View
from scenarist.components.tables import table
from scenarist.presentation.messages import sentences, worded
from scenarist.presentation.titles import USE_NAMES
from scenarist.presentation.wording import counted, listed

COLUMNS_A_PAGE = 20
_BY_COLUMN = ("use", "weights", "events", "order")


def _columns(view: View[TableStudy]) -> Any:
    data = view.study.data
    if not data.profiles:
        return message("No table has been read yet. See the Data step.", tone="warning")
    reset = controls.set_button("Reset the columns", {"columns": None})
    try:
        plan = plan_columns(data, view.study.settings.columns)
    except InputError as error:
        return message(worded(error.note), reset, tone="bad")
    names = list(data.profiles)
    shown, pager = view.paged("column_page", "Columns shown", names, COLUMNS_A_PAGE)
    headings = ["Column", "Holds", "Blanks", "Used as", "Weight", "Marks events"]
    frame = pd.DataFrame([_line(view, data, plan, name) for name in shown], columns=headings)
    row_id = view.select(
        "columns.id",
        "Column that names each row",
        names,
        default=plan.id,
        placeholder="None",
        w=280,
    )
    orders = [_order(view, data, plan, name) for name in shown if plan.use[name] == "ordered"]
    gone = f"Your choices for {listed(plan.gone)} are not used: this table has no such column."
    stale: dict[tuple[str, ...], None] = {
        ("columns", part, name): None for part in _BY_COLUMN for name in plan.gone
    }
    stale |= {("columns", "id"): None} if view.study.settings.columns.id in plan.gone else {}
    forget = controls.set_button("Forget them", stale, "quiet")
    return stack(
        _finding(data, plan),
        message(gone, forget, tone="warning") if plan.gone else None,
        row(row_id, reset),
        card(
            "Columns",
            table(frame),
            *orders,
            note="A weight of 2 counts a column twice. Where a column marks events, such as "
            "incidents or rain, methods are also judged on keeping those rows together.",
            tools=pager,
        ),
    )


def _finding(data: TableData, plan: ColumnPlan) -> Any:
    numbers, categories = plan.columns("number"), plan.columns("category", "ordered")
    kinds = [f"{len(numbers):,} numeric"] * bool(numbers)
    kinds += [f"{len(categories):,} categorical"] * bool(categories)
    if not kinds:
        return finding("No column is in use.", "Choose Number or Category for at least one.")
    noun = "column" if len(categories + numbers) == 1 else "columns"
    return finding(
        f"{counted(len(data.text), 'row')} will be clustered on {listed(kinds)} {noun}.",
        "Check how each column is used. Ids and dates name the rows and are not clustered.",
    )


def _line(view: View[TableStudy], data: TableData, plan: ColumnPlan, name: str) -> list[Any]:
    profile, use = data.profiles[name], plan.use[name]
    uses = {
        key: label for key, label in USE_NAMES.items() if key != "number" or name in data.numbers
    }
    compact: dict[str, Any] = {"bare": True, "size": "xs"}
    chooser = view.select(
        ("columns", "use", name), f"Use of {name}", uses, default=use, w=170, **compact
    )
    weight = view.number(
        ("columns", "weights", name), f"Weight of {name}", default=1, min=0, w=70, **compact
    )
    named = {"aria-label": f"{name} marks events"}
    event = view.switch(("columns", "events", name), "", default=name in plan.events, **named)
    return [
        name,
        worded(profile.contents) + (f" ({worded(profile.reason)})" if profile.reason else ""),
        profile.blanks,
        note("Names each row")
        if name == plan.id and view.study.settings.columns.id not in (None, *plan.gone)
        else chooser,
        "" if use == "ignore" else weight,
        "" if use == "ignore" and name not in plan.events else event,
    ]


def _order(view: View[TableStudy], data: TableData, plan: ColumnPlan, name: str) -> Any:
    try:
        levels = column_values(data, plan, name).cat.categories[:MOST_LEVELS]
        now = f"Now: {' < '.join(map(level_name, levels[:20]))}. To change it, type every value."
    except InputError as error:
        now = worded(error.note)
    label = f"Order of {name}, lowest first"
    return view.tags(("columns", "order", name), label, description=now, mt="sm")


def _notes(view: View[TableStudy]) -> Any:
    lines = bullets(sentences(n for n in view.study.rows.notes if n.code != "table.no_column"))
    return lines and card("Notes", lines)


COLUMNS_STEP = Step("columns", "Columns", _columns, _notes)
