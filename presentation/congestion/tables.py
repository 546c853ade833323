"""The diagnosis as tables, with headings for a reader."""

import numpy as np
import pandas as pd

from scenarist.analysis.scenarios.congestion.balance import BALANCED, link_table
from scenarist.analysis.scenarios.congestion.bottlenecks import LONG_GAP_MI
from scenarist.analysis.scenarios.congestion.screening import SCREENING
from scenarist.analysis.scenarios.corridor_study import CorridorStudy
from scenarist.analysis.times import clock
from scenarist.analysis.units import distance_unit
from scenarist.presentation.blocks import Table
from scenarist.presentation.congestion.findings import screening_finding
from scenarist.presentation.congestion.terms import (
    delay_format,
    delay_unit,
    factor_name,
    place_name,
    title_of,
)
from scenarist.presentation.messages import worded
from scenarist.presentation.scenarios.tables import day_text
from scenarist.presentation.wording import listed

BALANCE_FINDINGS = {
    "balances": "Balances",
    "spread": "The gap is shared among the counts around it",
    "uncounted": "Put down to a ramp that is not counted",
    "miscount": "A station far from both neighbours is brought to their level",
}
_EVENTS = {"incidents": "Incident", "work_zones": "Work zone", "unexplained": "Unexplained"}


def bottleneck_table(study: CorridorStudy) -> Table:
    congestion, system = study.congestion, study.settings.units
    rows, miles, unit = (
        congestion.bottlenecks,
        distance_unit(system),
        delay_unit(congestion, system),
    )
    queue, delay = f"Queue ({miles.label})", f"Delay a day ({unit.label})"
    alone = congestion.grid is not None and len(congestion.grid.places) == 1
    frame = pd.DataFrame(
        {
            "No.": np.arange(len(rows)) + 1,
            "At" if alone else "After": [
                place_name(study.corridor.locations, p, system) for p in rows["place"]
            ],
            "Days": rows["days_share"],
            "Onset": rows["onset"].map(clock),
            "End": rows["end"].map(clock),
            queue: rows["queue_mi"] * miles.factor,
            "Discharge (veh/h)": rows["discharge_vph"].round(-1),
            "Drop on breakdown": rows["drop_pct"].clip(lower=0) / 100,
            delay: rows["delay"] * unit.factor,
            "Not seen": [None if alone else _unseen(row) for row in rows.to_dict("records")],
        }
    ).dropna(axis=1, how="all")
    formats = {"Days": ".0%", queue: ".1f", "Discharge (veh/h)": ",.0f", "Drop on breakdown": ".0%"}
    key = "Times and length are those of the median day with a queue."
    return Table(
        "Bottlenecks, worst first", frame, formats | {delay: delay_format(congestion)}, key
    )


def _unseen(row: dict) -> str | None:
    outside = row["tail_beyond_share"]
    ends = {
        "head outside the corridor": row["beyond_limit"],
        "head in a long gap": row["head_gap_mi"] > LONG_GAP_MI,
        f"tail outside on {outside:.0%} of its days": outside >= 0.25,
        "tail in a long gap": row["tail_gap_mi"] > LONG_GAP_MI,
    }
    return "; ".join(end for end, unseen in ends.items() if unseen).capitalize() or None


def cause_table(study: CorridorStudy) -> Table:
    congestion, days = study.congestion, len(study.corridor.dates)
    unit, means = delay_unit(congestion, study.settings.units), congestion.mean_delays
    conditions = study.corridor.conditions
    sources = {
        "incidents": conditions.incident_minutes,
        "weather": conditions.rain if conditions.snow is None else conditions.snow,
        "work_zones": conditions.work_zone_minutes,
        "special_events": conditions.special_event_minutes,
    }
    unknown = [cause for cause, source in sources.items() if source is None and not means[cause]]
    means = pd.concat([means.drop(unknown), pd.Series({"all": means.sum()})]) * unit.factor
    daily, whole = f"A day ({unit.label})", f"Over the {days:,} days"
    frame = pd.DataFrame({"Cause": means.index.map(title_of), daily: means, whole: means * days})
    frame["Share"] = means / (means["all"] or np.nan)
    if str(congestion.unit).startswith("min"):
        frame = frame.drop(columns=whole)
    formats = {daily: delay_format(congestion), whole: ",.0f", "Share": ".0%"}
    key = "A cause's part is what the day would have saved without it."
    if unknown:
        key += (
            f" The files have nothing on {listed((title_of(c).lower() for c in unknown), 4, 'or')}."
        )
    return Table("Delay by cause", frame.reset_index(drop=True), formats, key)


def effect_table(study: CorridorStudy) -> Table:
    effects = study.congestion.effects
    rows, judged = effects.table, effects.table["effect_pct"].notna()
    limits = rows[["low_pct", "high_pct"]].to_numpy(float)
    frame = pd.DataFrame(
        {
            "Factor": [factor_name(*row) for row in rows[["factor", "level", "against"]].values],
            "Matters": np.where(
                judged, np.where(rows["matters"], "Yes", "Not shown"), "Too few days"
            ),
            "Effect": rows["effect_pct"] / 100,
            "Interval": pd.Series([f"{a:+.1f}% to {b:+.1f}%" for a, b in limits]).where(judged),
            "Explains": rows["explained_pct"] / 100,
        }
    )
    measure = "travel time" if effects.measure == "travel_time" else "count"
    key = (
        f"The effect on a day's {measure}, with the others held equal. It is shown if its "
        "99% interval leaves out zero and it is 1% or more."
    )
    marked = np.flatnonzero(rows["matters"]).tolist()
    return Table("What matters", frame, {"Effect": "+.1%", "Explains": ".1%"}, key, marked)


def impact_table(study: CorridorStudy, most: int) -> Table:
    """The worst, in the order of `Congestion.impacts`."""
    rows = study.congestion.impacts.query("seen").head(most)
    return _impacts(study, rows, "The worst incidents and jams")


def day_impact_table(study: CorridorStudy, day: int) -> Table:
    rows = study.congestion.impacts.query("day == @day")
    shown = _impacts(study, rows, "What each event of that day did")
    return Table(shown.title, shown.frame.drop(columns="Date", errors="ignore"), shown.formats)


def _impacts(study: CorridorStudy, rows: pd.DataFrame, title: str) -> Table:
    corridor, congestion, system = study.corridor, study.congestion, study.settings.units
    miles, unit = distance_unit(system), delay_unit(congestion, system)
    queue, delay = f"Queue ({miles.label})", f"Delay ({unit.label})"

    def described(row: dict) -> dict[str, object]:
        words = {"Date": day_text(row["date"]), "Event": _EVENTS[row["cause"]]}
        if not row["seen"]:
            start, end = corridor.incidents[["start", "end"]].iloc[row["event"]]
            return words | {"Time": f"{start:%H:%M}-{end:%H:%M}", "Blocked after": "None seen"}
        return words | {
            "Time": f"{clock(row['onset'])}-{clock(row['end'])}",
            "Blocked after": place_name(corridor.locations, row["place"], system),
            "Capacity lost": row["capacity_lost_pct"] / 100,
            queue: row["queue_mi"] * miles.factor,
            delay: row["delay"] * unit.factor,
        }

    frame = pd.DataFrame(map(described, rows.to_dict("records"))).dropna(axis=1, how="all")
    formats = {"Capacity lost": ".0%", queue: ".1f", delay: delay_format(congestion)}
    key = "Judged by the traffic: a queue behind the place while too few vehicles passed it."
    return Table(title, frame, formats, key)


def screening_table(study: CorridorStudy) -> Table:
    """Each figure stands in a sentence, which gives the condition that it rests on."""
    rows = [(title_of(name), screening_finding(own, study)) for name, own in study.screened.items()]
    frame = pd.DataFrame(rows, columns=["Alternative", "Finding"])
    return Table("Screening: what is worth simulating", frame, note=worded(SCREENING))


def balance_table(study: CorridorStudy) -> Table:
    """The links on which the counts fail to balance."""
    corridor, links = study.corridor, link_table(study.corridor)
    links = links[links["finding"] != "balances"]
    names = corridor.locations.set_index("location")["name"]
    flows = {
        "Upstream": "upstream",
        "On": "on",
        "Off": "off",
        "Downstream": "downstream",
        "Gap": "gap",
    }
    if corridor.ramps is None:
        del flows["On"], flows["Off"]
    frame = pd.DataFrame(
        {
            "From": links["upstream"].map(names),
            "To": links["downstream"].map(names),
            **{heading: links[f"{name}_vph"] for heading, name in flows.items()},
            "In the balanced set": links["finding"].map(BALANCE_FINDINGS),
        }
    )
    key = f"Mean vehicles an hour, on links whose gap is over {BALANCED:.0%}."
    formats = dict.fromkeys(flows, ",.0f") | {"Gap": "+,.0f"}
    return Table("Where the counts fail to balance", frame, formats, key)
