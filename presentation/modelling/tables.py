"""Each day's fit, and each value that was fitted."""

import numpy as np
import pandas as pd

from scenarist.analysis.scenarios.calibration.results import DayFit
from scenarist.analysis.scenarios.modelling.fitting import RUN_NAME
from scenarist.analysis.scenarios.modelling.study import ModelStudy
from scenarist.analysis.times import clock
from scenarist.analysis.units import distance_unit, speed_unit
from scenarist.presentation.blocks import Table
from scenarist.presentation.messages import sentences
from scenarist.presentation.wording import listed, lowered

PARAMETERS = {
    "demand": "Mainline demand",
    "ramp_demand": "Net ramp demand",
    "capacity_factor": "Bottleneck capacity, against the usual",
    "speed_factor": "Free speed, against the usual",
    "density_factor": "Queue density, against the usual",
    "event_loss": "Capacity lost to an event",
    "weather_speed": "Free speed left by the weather",
    "weather_capacity": "Capacity left by the weather",
    "exit_flow": "Flow into the queue beyond the last station (imposed)",
    "free_speed": "Free speed",
    "link_capacity": "Link capacity",
    "discharge": "Bottleneck discharge",
    "queue_density": "Queue density",
    "wave_speed": "Speed of a queue's backward wave",
    "truck_share": "Share of trucks",
}
_FLOWS = ("demand", "ramp_demand", "exit_flow", "link_capacity", "discharge")
_SPEEDS = ("free_speed", "wave_speed")
_VALUES = ["start", "fitted", "low", "high"]
READ_ME = """Each folder is one day's fitted model, and needs nothing but SUMO 1.29 or later:

    sumo -c day.sumocfg

road.net.xml      A link for each station, and ramps where the counts change. The road.*.xml files
                  make it again: netconvert -c road.netccfg
demand.rou.xml    Trips. A vehicle's type has the free speed of its time of day. Trucks are in
                  the day's share, where the counts have classes.
links.add.xml     Mesoscopic headways, which give each link its capacity and its queue's density.
                  They are 100 times too long, for precision; the drivers' tau undoes that.
capacity.add.xml  Capacity by interval at each bottleneck, event and meter, and at the exit.

Capacity is set by a gate: an edge of 1 m that holds one vehicle at a time, so that its limit in
m/s is the vehicles that can pass in a second. No speed or count is imposed on any link. The models
are mesoscopic, and their gates mean nothing in a microscopic run.
"""


def parameter_rows(study: ModelStudy) -> pd.DataFrame:
    """What all days share has no scenario."""
    table, days = study.parameters.copy(), dict(enumerate(study.targets.days))
    speed, distance = speed_unit(study.settings.units), distance_unit(study.settings.units)
    factors = dict.fromkeys(_SPEEDS, speed.factor) | {"queue_density": 1 / distance.factor}
    units = dict.fromkeys(_SPEEDS, speed.label) | {"queue_density": f"veh/{distance.label}"}
    units |= dict.fromkeys(_FLOWS, "veh/h")
    values = table[_VALUES].mul(table["parameter"].map(factors).fillna(1), axis=0).round(3)
    about = {
        "roadway": [study.surveys.each[at].scope.roadway for at in table["roadway"]],
        "scenario": table["day"].map({at: d.scenario for at, d in days.items()}).astype("Int64"),
        "date": table["day"].map({at: str(d.date) for at, d in days.items()}),
        "parameter": table["parameter"],
        "station": table["station"],
        "time": table["minute"].map(lambda minute: clock(int(minute)), na_action="ignore"),
        "unit": table["parameter"].map(units).fillna("factor"),
    }
    return pd.DataFrame({**about, **values, "at_bound": table["at_bound"]})


def why_unfitted(study: ModelStudy, day: int) -> str:
    """Empty for a day that is calibrated."""
    fit = _verdict(study, day)
    if fit.verdict == "calibrated":
        return ""
    if fit.verdict == "no_bands":
        return "Its scenario has fewer than 3 days, so there are no bands to judge it by."
    limits = [f"The fit reached its bounds on {held}."] if (held := _at_bounds(study, day)) else []
    return " ".join(
        [*sentences(fit.symptoms[:2], "document"), *limits, "The best attempt is kept."]
    )


def _at_bounds(study: ModelStudy, day: int) -> str:
    table = study.parameters
    bound = table.loc[(table["day"] == day) & table["at_bound"], "parameter"].unique()
    return listed(lowered(PARAMETERS[name].split(",")[0]) for name in bound) if len(bound) else ""


def _verdict(study: ModelStudy, day: int) -> DayFit:
    """The middle seed's, unless the analyst's own output is what is being judged."""
    judged = study.calibration.fits.get(day)
    return judged if judged and judged.run.name == RUN_NAME else study.fitted[day].attempts[-1]


def fit_rows(study: ModelStudy) -> pd.DataFrame:
    rows = [
        {
            "scenario": target.scenario,
            "date": str(target.date),
            "runs": fit.runs,
            "start_error_pct": round(100 * fit.attempts[0].error, 2),
            "error_pct": round(100 * _verdict(study, day).error, 2),
            "verdict": _verdict(study, day).verdict,
            "reason": why_unfitted(study, day),
        }
        for day, (target, fit) in enumerate(zip(study.targets.days, study.fitted, strict=True))
    ]
    return pd.DataFrame(rows)


def fit_table(study: ModelStudy) -> Table:
    rows = fit_rows(study)
    frame = pd.DataFrame(
        {
            "Day": [day.title for day in study.targets.days],
            "Runs": rows["runs"],
            "Error at first (%)": rows["start_error_pct"],
            "Error now (%)": rows["error_pct"],
            "Values that reached a bound": [_at_bounds(study, day) or "None" for day in rows.index],
        }
    )
    formats = dict.fromkeys(["Error at first (%)", "Error now (%)"], ".1f")
    return Table(
        "The fitted SUMO models",
        frame,
        formats,
        "The error is how far corridor travel time is from the day's, on average. "
        "Each day keeps its best attempt.",
    )


def parameter_summary(study: ModelStudy) -> Table:
    rows = parameter_rows(study)
    order = {name: at for at, name in enumerate(PARAMETERS)}
    rows = rows.sort_values("parameter", key=lambda names: names.map(order), kind="stable")
    rows["moved"] = (rows["fitted"] - rows["start"]).abs()
    groups = rows.groupby(["parameter", "unit"], sort=False)
    means = (
        groups[_VALUES].mean().assign(moved=groups["moved"].max(), bound=groups["at_bound"].mean())
    )

    def shown(value: float, unit: str) -> str:
        return "" if np.isnan(value) else f"{value:.2f}" if unit == "factor" else f"{value:,.0f}"

    lines = [
        (
            PARAMETERS[name] + f" ({unit})" * (unit != "factor"),
            *(shown(row[each], unit) for each in ("start", "fitted", "moved")),
            "Measured"
            if np.isnan(row["low"])
            else f"{shown(row['low'], unit)} to {shown(row['high'], unit)}",
            "" if np.isnan(row["low"]) else f"{row['bound']:.0%}",
        )
        for (name, unit), row in means.iterrows()
    ]
    columns = ["Value", "Start", "Fitted", "Largest change", "Bounds", "At a bound"]
    note = "Means over days, places and intervals. parameters.csv has each one."
    return Table(
        "Fitted values beside their starting ones", pd.DataFrame(lines, columns=columns), note=note
    )
