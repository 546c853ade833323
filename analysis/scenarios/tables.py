"""The study's tables, with headings for a reader. Each comes with its columns' formats."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scenarist.analysis.scenarios.corridor import MEASURE_TITLES, SEVERITIES, Corridor
from scenarist.analysis.scenarios.fidelity import Fidelity
from scenarist.analysis.scenarios.observations import Observations
from scenarist.analysis.scenarios.selection import Scenario, Selection
from scenarist.analysis.scenarios.traits import traits_of
from scenarist.analysis.units import Unit, UnitSystem, depth_unit, distance_unit
from scenarist.presentation.wording import clock, listed

Table = tuple[pd.DataFrame, dict[str, str]]


def day_text(date: pd.Timestamp) -> str:
    return f"{date:%a %Y-%m-%d}"


def dates_text(study: Corridor, days: Sequence[int]) -> list[str]:
    return list(study.dates[list(days)].strftime("%Y-%m-%d"))


def interval_text(study: Corridor, scenario: Scenario) -> str:
    if scenario.representative_interval is None:
        return ""
    day, interval = scenario.representative_interval
    start = pd.Timedelta(minutes=int(study.scope.starts[interval]))
    return f"{study.dates[day] + start:%Y-%m-%d %H:%M}"


def fidelity_unit(study: Corridor, fidelity: Fidelity, system: UnitSystem) -> Unit:
    """The unit of Corridor.key_profile, in which a flow is already hourly."""
    return Unit("veh/h") if fidelity.measure == "volume" else study.unit("travel_time", system)


def _time_format(study: Corridor) -> str:
    return ".1f" if study.key_profile.mean() >= 10 else ".2f"


def left_out_table(ledger: pd.DataFrame) -> Table:
    """From Corridor.ledger or Selection.ledger: the days left out, counted by cause."""
    rows = [
        (cause, len(dates), _some_dates(dates.dt.strftime("%Y-%m-%d").tolist()))
        for cause, dates in ledger[ledger["cause"] != ""].groupby("cause")["date"]
    ]
    frame = pd.DataFrame(rows, columns=["Reason", "Days", "Dates"])
    return frame.sort_values("Days", ascending=False, kind="stable", ignore_index=True), {}


def _some_dates(dates: list[str]) -> str:
    return listed(dates) if len(dates) <= 6 else f"Between {dates[0]} and {dates[-1]}"


def location_table(study: Corridor, system: UnitSystem) -> Table:
    """In the order driven."""
    places, unit = study.locations, distance_unit(system)
    post, length = f"Position ({unit.label})", f"Stands for ({unit.label})"
    frame = pd.DataFrame(
        {
            "Location": places["name"],
            "Kind": places["kind"].map({"station": "Detector", "segment": "Probe segment"}),
            post: shown_positions(study, places["position_mi"].to_numpy()) * unit.factor,
            length: places["length_mi"] * unit.factor,
            "Estimated readings": study.readings.filled.mean(axis=(0, 2)),
        }
    )
    frame.loc[places["milepost_mi"].isna(), post] = places["position_mi"] * unit.factor
    if study.travel_time_basis == "per mile" or len(places) == 1:
        frame = frame.drop(columns=[post, length])
    return frame, {post: ".2f", length: ".2f", "Estimated readings": ".1%"}


def shown_positions(study: Corridor, positions_mi: np.ndarray) -> np.ndarray:
    """Positions along the corridor as the road's own mileposts, where it has them."""
    posted = study.locations.dropna(subset="milepost_mi")
    if posted.empty:
        return positions_mi
    posts = posted["milepost_mi"].to_numpy()
    sign = -1 if posts[-1] < posts[0] else 1
    return posts[0] + sign * (positions_mi - posted["position_mi"].iloc[0])


def scenario_table(
    study: Corridor, observations: Observations, selection: Selection, system: UnitSystem
) -> Table:
    traits, noun, rows = observations.traits, observations.dataset.noun, []
    unit = study.unit("travel_time", system)
    time, flow = f"Travel time ({unit.label})", "Flow (veh/h)"
    shares = {f"With {event}": mask for event, mask in traits.events.items() if mask.any()}
    for scenario in selection.scenarios:
        members = selection.observation_scenarios == scenario.number
        row = {"No.": scenario.number, "Scenario": scenario.name}
        if noun == "interval":
            row["Intervals"] = int(members.sum())
        row |= {"Days": len(scenario.days), "Weight": scenario.weight}
        if traits.travel_time is not None:
            row[time] = traits.travel_time[members].mean() * unit.factor
        if traits.flow is not None:
            row[flow] = traits.flow[members].mean()
        row |= {heading: mask[members].mean() for heading, mask in shares.items()}
        row["Day to simulate"] = ", ".join(day_text(d.date) for d in scenario.representatives)
        rows.append(row)
    formats = {
        "Weight": ".1%",
        time: _time_format(study),
        flow: ",.0f",
        **dict.fromkeys(shares, ".0%"),
    }
    return pd.DataFrame(rows), formats


def days_table(study: Corridor, days: Sequence[int], system: UnitSystem) -> Table:
    """What some days were like."""
    traits, at = traits_of(study, by_day=True), list(days)
    columns: dict[str, object] = {"Date": [day_text(date) for date in study.dates[at]]}
    unit, depth = study.unit("travel_time", system), depth_unit(system)
    time, flow = f"Travel time ({unit.label})", "Flow (veh/h)"
    rain = f"{'Daily rain' if study.weather_is_daily else 'Rain'} ({depth.label})"
    if traits.travel_time is not None:
        columns[time] = traits.travel_time[at] * unit.factor
    if traits.flow is not None:
        columns[flow] = traits.flow[at]
    if traits.severity is not None:
        columns["Worst incident"] = np.array(SEVERITIES)[traits.severity[at]]
    if traits.rain is not None:
        columns[rain] = traits.rain[at] * depth.factor
    return pd.DataFrame(columns), {time: _time_format(study), flow: ",.0f", rain: ".2f"}


def chosen_days_table(study: Corridor, selection: Selection, system: UnitSystem) -> Table:
    pairs = selection.representatives
    frame, formats = days_table(study, [day.day for _, day in pairs], system)
    frame.insert(0, "Scenario", [scenario.name for scenario, _ in pairs])
    frame.insert(2, "Weight", [day.weight for _, day in pairs])
    frame.insert(3, "Score", [day.score for _, day in pairs])
    return frame, formats | {"Weight": ".1%", "Score": ".3f"}


def candidate_days(scenario: Scenario) -> list[int]:
    return [*(day.day for day in scenario.representatives), *scenario.runners_up]


def runners_up_table(study: Corridor, scenario: Scenario, system: UnitSystem) -> Table:
    """The scenario's own days, then the next best: a row for each of `candidate_days`."""
    days = candidate_days(scenario)
    frame, formats = days_table(study, days, system)
    frame.insert(1, "Score", scenario.scores[np.searchsorted(scenario.days, days)])
    return frame, formats | {"Score": ".3f"}


def fidelity_table(study: Corridor, fidelity: Fidelity, system: UnitSystem) -> Table:
    unit, timed = fidelity_unit(study, fidelity, system), fidelity.measure == "travel_time"
    headings = [f"{name} ({unit.label})" for name in ("Mean", "Median", "80th", "95th")]
    error, delay = f"{MEASURE_TITLES[fidelity.measure]} error", f"Delay ({unit.label})"
    approaches = fidelity.approaches
    statistics = np.array([fidelity.statistics[0], *(a.statistics[0] for a in approaches)])
    frame = pd.DataFrame(statistics * unit.factor, columns=headings)
    frame.insert(0, "Days", ["All days", *(approach.title for approach in approaches)])
    if timed:
        frame["Planning time index"] = statistics[:, 3] / fidelity.free_flow[0]
        frame[delay] = (statistics[:, 0] - fidelity.free_flow[0]) * unit.factor
    frame[error] = [np.nan, *(approach.errors[0] for approach in approaches)]
    if timed:
        frame["Delay error"] = [np.nan, *(approach.delay_errors[0] for approach in approaches)]
    frame["Error by location"] = [np.nan, *(approach.location_error for approach in approaches)]
    formats = dict.fromkeys([*headings, delay, "Planning time index"], ".2f" if timed else ",.0f")
    return frame, formats | {error: ".1%", "Delay error": "+.1%", "Error by location": ".1%"}


def events_table(study: Corridor, events: pd.DataFrame, system: UnitSystem) -> Table:
    """Rows of Corridor.incidents, such as one day's."""
    unit = distance_unit(system)
    place = f"Position ({unit.label})"
    levels = events["severity_level"].to_numpy(float, na_value=np.nan)
    frame = pd.DataFrame(
        {
            "Event": events["category"].astype(str).str.replace("_", " ").str.capitalize(),
            "Start": [clock(time.hour * 60 + time.minute) for time in events["start"]],
            "Minutes": (events["end"] - events["start"]).dt.total_seconds() / 60,
            place: shown_positions(study, events["position_mi"].to_numpy()) * unit.factor,
            "Lanes blocked": events["lanes_blocked"].astype(float),
            "Severity": np.array(["", *SEVERITIES[1:]])[np.nan_to_num(levels).astype(int)],
        }
    )
    return frame, {"Minutes": ",.0f", place: ".1f", "Lanes blocked": ".0f"}
