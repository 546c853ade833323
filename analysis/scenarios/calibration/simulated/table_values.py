"""The values in a table of simulation output, however its columns hold them."""

import re
from collections.abc import Iterator
from typing import cast

import numpy as np
import pandas as pd

from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import note
from scenarist.analysis.readers.roles import Column, match_roles, says
from scenarist.analysis.readers.table import InputTable
from scenarist.analysis.scenarios.calibration.links import place_called
from scenarist.analysis.scenarios.calibration.simulated.coding import TEXTS, coded, kept, renamed
from scenarist.analysis.scenarios.calibration.targets import Targets
from scenarist.analysis.scenarios.corridor import MEASURES, Measure

_MEASURE_NAMES: dict[Measure, str] = {
    "travel_time": "travel time, corridor travel time, journey time, travtm, tt",
    "volume": "volume, count, vehs, vehicles, vol, flow, flow rate, throughput, "
    "bottleneck throughput, hourly flow, total flow, n veh contrib",
    "speed": "speed, mean speed, average speed, avg speed, speedavgarith, speedavgharm",
    "occupancy": "occupancy, occ, occuprate",
}
_MODELLED = ("simulated", "sim", "modelled", "modeled", "model")


def _spellings(names: str) -> str:
    """Those that say they are the model's come first, as the observed may stand beside them."""
    plain = names.split(", ")
    marked = [f"{mark} {name}, {name} {mark}" for name in plain for mark in _MODELLED]
    return ", ".join([*marked, *plain])


MEASURE_COLUMNS = tuple(
    Column(measure, _spellings(names), "number") for measure, names in _MEASURE_NAMES.items()
)
UNSERVED_COLUMN = Column(
    "unserved",
    "unserved, unserved demand, unserved vehicles, unmet demand, latent demand, denied entry",
    "number",
)
VALUE_COLUMN = Column("value", f"simulated, {_spellings('value')}, sim, modelled, modeled")
_SEED_COLUMN = re.compile(
    r"(?:(.+)[-_ ,(])?(?:seed|run|rep|replication|simulated)[-_ #]*\(?(\d+)\)?", re.IGNORECASE
)


def valued(rows: pd.DataFrame, table: InputTable, targets: Targets) -> pd.DataFrame:
    """With a column for each measure given, and MEASURE_label: the words that state its unit."""
    roles, unit = table.roles, coded(table, "unit")
    own = {measure: roles[measure] for measure in MEASURES if measure in roles}
    if "unserved" in roles:
        rows["unserved"] = table.numbers(roles["unserved"])
    columns = (
        list(_value_columns(table, targets, bool(own))) if not own or "measure" in roles else []
    )
    if columns:
        names = coded(table, "measure")
        parts = []
        for column, stem, which in columns:
            named = renamed(names, [name or stem for name in names.categories])
            meant = np.array([_measure(name, table, targets) for name in named.categories])
            values, label = table.numbers(column), pd.Categorical(np.where(unit != "", unit, named))
            part = rows.assign(**which)
            for measure in np.unique(meant):
                part[measure] = np.where((meant == measure)[named.codes], values, np.nan)
                part[f"{measure}_label"] = label
            parts.append(part[~np.isnan(values)])
        rows = pd.concat(parts, ignore_index=True)
        texts = [*TEXTS, *rows.filter(like="_label")]
        return rows.astype(dict.fromkeys(texts, "category"))
    if not own:
        raise table.lacks(note("simulated_tables.of_values"), "volume")
    for measure, label in own.items():
        column, labels = label, [label] * len(unit.categories)
        if len(own) == 1:
            labels = [f"{label} {stated}" for stated in unit.categories]
            if _stands_beside_observed(table):
                column = roles["value"]
                table.note(note("simulated_tables.judged", column=column, other=label))
        rows[measure], rows[f"{measure}_label"] = table.numbers(column), renamed(unit, labels)
    return kept(rows, rows.filter([*own, "unserved"]).notna().any(axis=1))


def _value_columns(
    table: InputTable, targets: Targets, named_only: bool
) -> Iterator[tuple[str, str, dict[str, str]]]:
    """The column of values, or the seeds or stations side by side.

    Each comes with the measure that its name begins with, if any, and with whose values it holds.
    """
    if "value" in table.roles:
        yield table.roles["value"], "", {}
    for column in () if named_only else table.spare():
        seed = _SEED_COLUMN.fullmatch(column)
        stem = (seed[1] or "").strip(" ,") if seed else ""
        if seed and (not stem or match_roles(MEASURE_COLUMNS, [stem], {})):
            yield column, stem, {"seed": seed[2]}
        elif place_called(column, targets.places) is not None:
            yield column, "", {"location": column}


def _stands_beside_observed(table: InputTable) -> bool:
    """As in Count, Simulated: the first names the measure, and the second holds the model's."""
    column = table.roles.get("value", "")
    marked = says(column, "simulated|modell?ed")
    return marked and "measure" not in table.roles and table.is_numeric(column)


def _measure(name: str, table: InputTable, targets: Targets) -> Measure:
    if not name:
        observed = {series.measure for series in targets.series}
        only = observed.pop() if len(observed) == 1 else None
        text, why = note("simulated_tables.measure"), note("simulated_tables.no_measure")
        return cast(Measure, table.ask("measure", text, MEASURES, only, why=why))
    if found := match_roles((*MEASURE_COLUMNS, UNSERVED_COLUMN), [name], {}):
        return cast(Measure, next(iter(found)))
    raise InputError("simulated_tables.other_measure", table.name, name=name, measures=MEASURES)
