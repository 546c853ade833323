"""The diagnosis as tables, each with a row's roadway. Lengths are in miles, as their names say."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
import pandas as pd

from scenarist.analysis.scenarios.congestion.balance import balance, link_table
from scenarist.analysis.scenarios.congestion.results import CAUSES, Congestion
from scenarist.analysis.scenarios.corridor import Corridor
from scenarist.analysis.scenarios.study import ScenarioStudy
from scenarist.analysis.times import clock
from scenarist.exports.files import Files
from scenarist.presentation.congestion.tables import BALANCE_FINDINGS
from scenarist.presentation.congestion.terms import level_name
from scenarist.presentation.messages import worded

TableOf = Callable[[ScenarioStudy], pd.DataFrame]


def congestion_files(study: ScenarioStudy) -> Files:
    """The bottlenecks, each day's delay by cause, each incident's impact and what matters."""
    tables = {
        "bottlenecks": _bottlenecks,
        "causes": _causes,
        "effects": _effects,
        "impacts": _impacts,
    }
    return _by_roadway(study, tables)


def screening_files(study: ScenarioStudy) -> Files:
    """Each alternative's replayed change in delay, from all days and from the chosen ones."""
    return _by_roadway(study, {"screening": _screening})


def count_files(study: ScenarioStudy) -> Files:
    """Demand beside each count, where counts fail to balance, and a balanced set."""
    tables: dict[str, TableOf] = {}
    if any(len(corridor.places("volume")) for corridor in study.corridors):
        tables |= {"demand": _demand, "balance": _links, "balanced_counts": _balanced}
    if any(corridor.routes for corridor in study.corridors):
        tables["routes"] = _routes
    return _by_roadway(study, tables or {"demand": _demand})


def _by_roadway(study: ScenarioStudy, tables: Mapping[str, TableOf]) -> Files:
    def joined(table_of: TableOf) -> pd.DataFrame:
        parts = [table_of(one).assign(roadway=one.corridor.scope.roadway) for one in roadways]
        return pd.concat([part for part in parts if len(part)] or parts[:1], ignore_index=True)

    roadways = study.roadways()
    return {f"{name}.csv": joined(table_of) for name, table_of in tables.items()}


def _with_delay(table: pd.DataFrame, congestion: Congestion) -> pd.DataFrame:
    """`delay` is in `delay_unit`. Without counts it is per vehicle, and no vehicle-hours."""
    counted = str(congestion.unit).startswith("veh_h")
    table = table.copy()
    table.insert(list(table).index("delay"), "delay_veh_h", table["delay"] if counted else np.nan)
    for side in {"onset", "end"} & set(table):
        table[side] = table[side].map(clock, na_action="ignore")
    numbers = table.select_dtypes(float).round(6)
    return table.assign(**numbers, delay_unit=congestion.unit)


def _bottlenecks(study: ScenarioStudy) -> pd.DataFrame:
    table = study.congestion.bottlenecks.drop(columns=["place", "tail_beyond_time"])
    return _with_delay(table, study.congestion)


def _causes(study: ScenarioStudy) -> pd.DataFrame:
    congestion = study.congestion
    table = congestion.causes[["date", "delay", *CAUSES]]
    return _with_delay(table, congestion).assign(weight=congestion.weights[: len(table)].round(10))


def _effects(study: ScenarioStudy) -> pd.DataFrame:
    effects = study.congestion.effects
    table = effects.table.round(6).assign(measure=effects.measure)
    for side in ("level", "against"):
        table[side] = [level_name(*row) for row in table[["factor", side]].values]
    return table


def _impacts(study: ScenarioStudy) -> pd.DataFrame:
    corridor, impacts = study.corridor, study.congestion.impacts
    logged = corridor.incidents.reset_index(drop=True).reindex(impacts["event"])
    table = impacts.drop(columns=["day", "event", "place", "seen"]).assign(
        impact=np.where(impacts["seen"], "seen", "none seen"),
        milepost_mi=corridor.locations["milepost_mi"].reindex(impacts["place"]).to_numpy(),
        **{
            f"logged_{c}": logged[c].to_numpy()
            for c in ("start", "end", "milepost_mi", "description")
        },
    )
    return _with_delay(table, study.congestion)


def _screening(study: ScenarioStudy) -> pd.DataFrame:
    chosen = np.zeros(len(study.corridor.dates))
    for _, day in study.selection.representatives:
        chosen[day.day] += day.weight
    rows = [
        {
            "alternative": name,
            "size_pct": result.size_pct,
            "change_pct": result.change_pct(study.day_weights),
            "chosen_change_pct": result.change_pct(chosen),
            "declined": worded(result.declined, "document") if result.declined else "",
        }
        for name, result in study.screened.items()
    ]
    return pd.DataFrame(rows).round(6)


def _long(
    corridor: Corridor, days: Sequence[int], rows: pd.DataFrame, **arrays: np.ndarray
) -> pd.DataFrame:
    """Arrays of day x row x interval, with a line for each cell. `date` is the period's own."""
    times = pd.Categorical([clock(minute) for minute in corridor.scope.starts])
    day, time, row = np.indices((len(days), len(times), len(rows))).reshape(3, -1)
    return pd.DataFrame(
        {
            "date": corridor.dates[list(days)][day],
            "time": times[time],
            **{name: pd.Categorical(column)[row] for name, column in rows.items()},
            **{name: array.swapaxes(1, 2).ravel() for name, array in arrays.items()},
        }
    ).round(dict.fromkeys(arrays, 3))


def _demand(study: ScenarioStudy) -> pd.DataFrame:
    corridor, grid, places = study.corridor, study.congestion.grid, study.corridor.places("volume")
    arrays = {
        "count": corridor.readings.volume,
        "demand": np.full_like(corridor.readings.volume, np.nan),
    }
    if grid is not None and grid.demand is not None:
        arrays["demand"][:, grid.places] = grid.demand
        arrays["understated"] = np.broadcast_to(grid.understated[:, None], arrays["count"].shape)
    if corridor.truck_pct is not None:
        arrays["truck_pct"] = corridor.truck_pct
    stations = pd.DataFrame({"station": corridor.locations["location"].iloc[places]})
    own = {name: array[:, places] for name, array in arrays.items()}
    return _long(corridor, range(len(corridor.dates)), stations, **own)


def _links(study: ScenarioStudy) -> pd.DataFrame:
    return link_table(study.corridor).drop(columns="closed").round(3)


def _balanced(study: ScenarioStudy) -> pd.DataFrame:
    """For the days to simulate: count + held_back + adjustment = balanced."""
    corridor, days = study.corridor, sorted({d.day for _, d in study.selection.representatives})
    found = balance(corridor, study.congestion, days)
    order = np.lexsort((found.table["kind"] != "station", found.table["after"]))
    order = order[found.table.eval("kind != 'uncounted' or reason != ''").to_numpy()[order]]
    rows = found.table.iloc[order]
    rows = rows.assign(reason=rows["reason"].map(BALANCE_FINDINGS).fillna(""))
    arrays = {
        "count": found.counts,
        "held_back": found.demand - found.counts,
        "adjustment": found.balanced - found.demand,
        "balanced": found.balanced,
    }
    own = {name: array[:, order] for name, array in arrays.items()}
    return _long(corridor, days, rows[["location", "kind", "reason"]], **own)


def _routes(study: ScenarioStudy) -> pd.DataFrame:
    corridor = study.corridor
    if not corridor.routes:
        return pd.DataFrame()
    names = pd.DataFrame({"route": [route.name for route in corridor.routes]})
    times = np.stack([route.travel_time for route in corridor.routes], axis=1)
    return _long(corridor, range(len(corridor.dates)), names, travel_time_min=times)
