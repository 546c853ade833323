"""One table of an input file: the roles and units of its columns, and the report on it."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np
import pandas as pd

from scenarist.analysis.errors import InputError
from scenarist.analysis.inputs import FileReport, Role
from scenarist.analysis.notes import Note, note
from scenarist.analysis.readers.column_values import ColumnValues
from scenarist.analysis.readers.grids.workbook import rows_grid
from scenarist.analysis.readers.questions import same_headers
from scenarist.analysis.readers.roles import (
    Layout,
    column_named,
    match_roles,
    says,
    spaced,
    unit_in,
)
from scenarist.analysis.readers.time_forms import SOME, TimeForm
from scenarist.analysis.readers.typed_table import TypedTable
from scenarist.analysis.units import DEPTHS, Unit

PREVIEW_ROWS = 8
CELL_UNIT = r" ?(mm|cm|in|mph|km/?h|kph|secs?|seconds|mins?|minutes)$"  # as in "0.42 in"


class InputTable(TypedTable):
    format = ""
    known_format = False
    layout: Layout | None = None
    contents: tuple[str, ...] = ()  # what it could hold

    totals: Mapping[str, float] = {}
    signs: frozenset[str] = frozenset()
    passed_over: frozenset[str] = frozenset()  # columns that are to be given no role

    @cached_property
    def values(self) -> ColumnValues:
        return ColumnValues(self)

    @cached_property
    def roles(self) -> dict[str, str]:
        """Role key to column name, after `match`."""
        return {}

    def rewrite(self, cells: pd.DataFrame) -> None:
        """Read these cells in place of the file's. Its title and its sheet stay as they are."""
        names = tuple(cells.columns)
        plain = rows_grid([list(names), *cells.to_numpy().tolist()])
        self.grid = replace(
            self.grid, head=plain.head, blocks=plain.blocks, every_line=None, short_blocks=None
        )
        self.header, self.columns = replace(self.header, names=names, first_data_row=1), names
        for cached in ("head", "values"):
            vars(self).pop(cached, None)
        fitting = [k for k, said in self.reading.files.items() if same_headers(said.headers, names)]
        self.adopt("".join(fitting[-1:]))

    def match(self, layouts: Sequence[Layout], known: Mapping[str, str] | None = None) -> Layout:
        """Take the layout that fits best. `known` has roles that the caller has already found."""
        self.contents = self.contents or tuple(layout.key for layout in layouts)
        chosen = [layout for layout in layouts if layout.key == self.chosen_content]
        fits = [(layout, self.roles_in(layout, known)) for layout in chosen or layouts]
        layout, roles = max(fits, key=lambda fit: (not fit[0].lacking(fit[1]), len(fit[1])))
        self.layout, self.roles = layout, roles
        for role, name in self.own.columns.items():
            if name and not column_named(name, self.columns):
                raise self.lacks(note("columns.called", name=name), role)
        if missing := layout.lacking(roles):
            keys = [column.key for column in missing]
            raise self.lacks(note("columns.for_roles", content=layout.key, roles=keys), keys[0])
        return layout

    def roles_in(self, layout: Layout, known: Mapping[str, str] | None = None) -> dict[str, str]:
        found = {r: n and column_named(n, self.columns) for r, n in self.chosen_columns.items()}
        keys = {column.key for column in layout.columns}
        given = {role: name for role, name in found.items() if name is not None and role in keys}
        rest = {
            r: name for r, name in (known or {}).items() if not name or name not in given.values()
        }
        return match_roles(layout.columns, self.columns, {**rest, **given})

    def columns_for(self, roles: Iterable[str]) -> list[str]:
        return [self.roles[role] for role in roles if role in self.roles]

    def labels(self, role: str) -> list[str]:
        """The distinct texts in a role's first rows; none where no column has the role."""
        return self.values.texts(self.roles[role]) if role in self.roles else []

    def spare(self, named: str = "", holding: TimeForm | None = None) -> list[str]:
        """The columns with no role; only those with these words, or such times, if asked."""
        return [
            column
            for column in self.columns
            if column not in self.roles.values()
            and column not in self.passed_over
            and (not named or says(column, named))
            and (not holding or self.holds(column, holding, SOME))
        ]

    def offer(self, role: str, columns: Sequence[str], sure: bool = True) -> bool:
        """Fill a role that no usual name has filled, unless the analyst says there is none."""
        if not columns or role in self.roles or self.chosen_columns.get(role) == "":
            return False
        self.roles[role] = column = columns[0]
        if not sure:
            content = self.layout and self.layout.key
            self.guess(
                role, column, note("columns.role", column=column, content=content, role=role)
            )
        return True

    def lacks(self, what: Note, role: str) -> InputError:
        """The error for a column that was not found."""
        listing = note("columns.unnamed", columns=self.columns)
        if self.header.row is not None:
            listing = note("columns.named", columns=self.columns)
        return InputError("columns.lacks", self.name, what=what, listing=listing, role=role)

    def typed(self) -> pd.DataFrame:
        """A column for each matched role. Times are as written."""
        read: dict[str, Callable[[str], object]] = {
            "text": lambda name: self.text[name],
            "number": self.numbers,
            "time": lambda name: self.times(name).written,
        }
        wanted = [c for c in self.layout.columns if c.key in self.roles] if self.layout else []
        return pd.DataFrame({c.key: read[c.type](self.roles[c.key]) for c in wanted})

    def role_text(self, role: str, blank: str | float = np.nan) -> pd.Series:
        """A role's cells as typed; `blank` where they are, or where no column has the role."""
        if role in self.roles:
            return self.text[self.roles[role]].fillna(blank)
        return pd.Series(blank, self.text.index, dtype="str")

    def legend(self, column: str) -> str:
        """What the lines above the header say of a column, as in "rain: - Amount (mm)"."""
        name, lines = spaced(column), (spaced(" ".join(row)) for row in self.header.title)
        said = [line for line in lines if name and re.match(rf"[\d ]*{name}\b", line)]
        if element := self.stated.get("element"):  # its own rows name it, and may give its unit
            row = next((row for row in self.head if element in row), ())
            said += [element, *(cell for cell in row if cell.lower() in DEPTHS)]
        return " ".join(said)

    def cell_unit(self, column: str) -> str:
        """The unit that its cells have after their numbers, if they have just one."""
        cells = self.sample(column) if column in self.columns else ()
        found = {m[1] for cell in cells if (m := re.search(rf"\d{CELL_UNIT}", cell.lower()))}
        return found.pop() if len(found) == 1 else ""

    def ask_unit(
        self,
        key: str,
        column: str,
        units: Mapping[str, Unit],
        likely: str | None,
        proposed: str | None = None,
    ) -> Unit:
        """The unit that the name or format states; else `likely`, with a note; else a question."""
        if named := unit_in(column, units) or unit_in(self.cell_unit(column), units):
            self.stated[key] = named
        # In a sentence, "in" is seldom inches.
        proposed = unit_in(self.legend(column).replace(" in ", " "), units) or proposed
        text, why = note("units.question", column=column), note("units.unstated", column=column)
        unit = self.ask(key, text, tuple(units), likely, why=why, proposed=proposed)
        if likely and key not in self.stated and not self.given(key):
            self.note(note("units.assumed", column=column, unit=unit))
        return units[unit]

    def ask_factor(self, key: str, text: Note, proposed: str) -> float:
        answer = self.ask(key, text, (), proposed=proposed).replace(",", ".")
        if not re.fullmatch(r"\d{0,9}\.?\d{1,9}", answer) or not float(answer):
            raise InputError("units.no_factor", self.name, key=key, got=answer)
        return float(answer)

    def report(self, problem: Note | None = None) -> FileReport:
        notes = [
            note("columns.unread", column=column, n=count, example=example)
            for column, (count, example) in self.unread.items()
        ]
        if self.cut_short:
            notes.append(note("columns.cut_short"))
        columns = self.layout.columns if self.layout else ()
        return FileReport(
            name=self.name,
            source=self.source,
            format=self.format,
            content=self.layout.key if self.layout else None,
            contents=self.contents,
            rows=self.rows,
            columns=self.columns,
            preview=tuple(tuple(cell[:80] for cell in row) for row in self.head[:PREVIEW_ROWS]),
            roles=tuple(Role(c.key, self.roles.get(c.key), c.required) for c in columns),
            questions=tuple(self.asked.values()),
            notes=(*self.notes, *notes),
            problem=problem,
            guesses=tuple(self.guesses.values()),
            totals=self.totals,
            mapping=self.mapping,
            signs=self.signs,
        )
