"""The study's tables, with headings for a reader."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from scenarist.analysis.scenarios.corridor import SEVERITIES, Corridor
from scenarist.analysis.scenarios.day_data import day_data
from scenarist.analysis.scenarios.exclusions import Exclusions
from scenarist.analysis.scenarios.selection import DayRule, Scenario, Selection
from scenarist.analysis.scenarios.study import ScenarioStudy
from scenarist.analysis.scenarios.travel_conditions import travel_conditions
from scenarist.analysis.times import clock
from scenarist.analysis.units import Unit, UnitSystem, depth_unit, distance_unit
from scenarist.presentation.blocks import Table
from scenarist.presentation.messages import worded
from scenarist.presentation.messages.exclusions import cause_of
from scenarist.presentation.palette import series_colour
from scenarist.presentation.titles import MEASURE_TITLES
from scenarist.presentation.wording import listed

RULE_TITLES: dict[DayRule, str] = {"fhwa": "FHWA's rule", "balanced": "Balanced days"}
APPROACH_TITLES = {
    "typical": "One typical day",
    "fhwa": RULE_TITLES["fhwa"],
    "balanced": RULE_TITLES["balanced"],
    "chosen": "Days chosen by hand",
}


def scenario_colour(number: int) -> str:
    return series_colour(number - 1)


def day_text(date: pd.Timestamp) -> str:
    return f"{date:%a %Y-%m-%d}"


def dates_text(corridor: Corridor, days: Sequence[int]) -> list[str]:
    return list(corridor.dates[list(days)].strftime("%Y-%m-%d"))


def interval_text(corridor: Corridor, scenario: Scenario) -> str:
    if scenario.representative_interval is None:
        return ""
    day, interval = scenario.representative_interval
    start = pd.Timedelta(minutes=int(corridor.scope.starts[interval]))
    return f"{corridor.dates[day] + start:%Y-%m-%d %H:%M}"


def key_unit(corridor: Corridor, system: UnitSystem) -> Unit:
    """The unit of Corridor.key_profile, in which a flow is already hourly."""
    return Unit("veh/h") if corridor.travel_time is None else corridor.unit("travel_time", system)


def _time_format(corridor: Corridor) -> str:
    return ".1f" if corridor.key_profile.mean() >= 10 else ".2f"


def date_table(exclusions: Exclusions) -> pd.DataFrame:
    """Every date, with its reason as a note, in words, and as a cause to count by."""
    reasons = exclusions.reasons
    return pd.DataFrame({"date": exclusions.dates, "reason": reasons}).assign(
        excluded=[worded(reason) if reason else "" for reason in reasons],
        cause=[cause_of(reason) if reason else "" for reason in reasons],
    )


def scenario_dates(selection: Selection) -> pd.DataFrame:
    """`date_table`, with the number and the name of each day's scenario."""
    dates = date_table(selection.exclusions)
    numbers = selection.day_scenarios[selection.used_days]
    dates["scenario"] = pd.Series(numbers, dates.index[selection.exclusions.used], "Int64")
    return dates.assign(name=dates["scenario"].map({s.number: s.name for s in selection.scenarios}))


def left_out_table(
    exclusions: Exclusions, dates_of: Callable[[pd.DataFrame], str] | None = None
) -> Table:
    """The days left out, counted by cause. `dates_of` words one cause's rows of `date_table`."""
    causes = date_table(exclusions)[~exclusions.used].groupby("cause")
    rows = [(cause, len(own), (dates_of or _some_dates)(own)) for cause, own in causes]
    rows.sort(key=lambda row: -row[1])
    return Table("Days left out", pd.DataFrame(rows, columns=["Reason", "Days", "Dates"]))


def _some_dates(days: pd.DataFrame) -> str:
    dates = days["date"].dt.strftime("%Y-%m-%d").tolist()
    return listed(dates) if len(dates) <= 6 else f"Between {dates[0]} and {dates[-1]}"


def location_table(corridor: Corridor, system: UnitSystem) -> Table:
    places, unit = corridor.locations, distance_unit(system)
    post, length = f"Position ({unit.label})", f"Stands for ({unit.label})"
    frame = pd.DataFrame(
        {
            "Location": places["name"],
            "Kind": places["kind"].map({"station": "Detector", "segment": "Probe segment"}),
            post: shown_positions(corridor, places["position_mi"].to_numpy()) * unit.factor,
            length: places["length_mi"] * unit.factor,
            "Estimated readings": corridor.readings.filled.mean(axis=(0, 2)),
        }
    )
    frame.loc[places["milepost_mi"].isna(), post] = places["position_mi"] * unit.factor
    if corridor.travel_time_basis == "per mile" or len(places) == 1:
        frame = frame.drop(columns=[post, length])
    formats = {post: ".2f", length: ".2f", "Estimated readings": ".1%"}
    return Table("Locations, in the order driven", frame, formats)


def shown_positions(corridor: Corridor, positions_mi: np.ndarray) -> np.ndarray:
    """Positions along the corridor as the road's own mileposts, where it has them."""
    posted = corridor.locations.dropna(subset="milepost_mi")
    if posted.empty:
        return positions_mi
    posts = posted["milepost_mi"].to_numpy()
    sign = -1 if posts[-1] < posts[0] else 1
    return posts[0] + sign * (positions_mi - posted["position_mi"].iloc[0])


def scenario_table(study: ScenarioStudy) -> Table:
    corridor, selection = study.corridor, study.selection
    conditions, noun, rows = study.observations.conditions, study.observations.dataset.noun, []
    unit = corridor.unit("travel_time", study.settings.units)
    seen, own = study.observations, travel_conditions(corridor, noun == "day")  # in view
    weights = study.day_weights[seen.days]
    if seen.intervals is not None:
        own = own.take(seen.days * len(corridor.scope.starts) + seen.intervals)
    time, flow = f"Travel time ({unit.label})", "Count (veh/h)"
    shares = {f"With {event}": mask for event, mask in conditions.events.items() if mask.any()}
    for scenario in selection.scenarios:
        members = selection.observation_scenarios == scenario.number
        row = {"No.": scenario.number, "Scenario": scenario.name}
        if noun == "interval":
            row["Intervals"] = int(members.sum())
        row |= {"Days": len(scenario.days), "Weight": scenario.weight}
        mean = partial(np.average, weights=weights * members)
        if own.travel_time is not None:
            row[time] = mean(own.travel_time) * unit.factor
        if own.flow is not None:
            row[flow] = mean(own.flow)
        row |= {heading: mean(mask) for heading, mask in shares.items()}
        row["Day to simulate"] = ", ".join(day_text(d.date) for d in scenario.representatives)
        rows.append(row)
    formats = {"Weight": ".1%", time: _time_format(corridor), flow: ",.0f"}
    key = f"Means and shares are over each scenario's {noun}s. The count is at the average station."
    if shares and not seen.as_logged:
        key += " An event counts only where it had a measured effect."
    return Table("Scenarios", pd.DataFrame(rows), formats | dict.fromkeys(shares, ".0%"), key)


def _days_table(
    title: str, corridor: Corridor, days: Sequence[int], system: UnitSystem, **first: object
) -> Table:
    """What some days were like, after their dates and any `first` columns."""
    conditions, at = travel_conditions(corridor, by_day=True), list(days)
    columns: dict[str, object] = {"Date": [day_text(date) for date in corridor.dates[at]]}
    columns |= first
    unit, depth = corridor.unit("travel_time", system), depth_unit(system)
    time, flow = f"Travel time ({unit.label})", "Count (veh/h)"
    rain = f"{'Daily rain' if corridor.weather_is_daily else 'Rain'} ({depth.label})"
    if conditions.travel_time is not None:
        columns[time] = conditions.travel_time[at] * unit.factor
    if conditions.flow is not None:
        columns[flow] = conditions.flow[at]
    if conditions.severity is not None:
        columns["Worst in the log"] = np.array(SEVERITIES)[conditions.severity[at]]
    if conditions.rain is not None:
        columns[rain] = conditions.rain[at] * depth.factor
    formats = {time: _time_format(corridor), flow: ",.0f", rain: ".2f"}
    return Table(title, pd.DataFrame(columns), formats | {"Weight": ".1%", "Score": ".3f"})


def chosen_days_table(corridor: Corridor, selection: Selection, system: UnitSystem) -> Table:
    scenarios, chosen = zip(*selection.representatives, strict=True)
    columns = {
        "Weight": [day.weight for day in chosen],
        "Score": [day.score for day in chosen],
        "Rank": [f"{day.rank} of {len(day.stands_for)}" for day in chosen],
        "FHWA's pick": [
            "the same" if day.fhwa_day == day.day else dates_text(corridor, [day.fhwa_day])[0]
            for day in chosen
        ],
    }
    table = _days_table("Days to simulate", corridor, [d.day for d in chosen], system, **columns)
    table.frame.insert(0, "Scenario", [scenario.name for scenario in scenarios])
    key = "FHWA's score is a day's distance from its scenario's mean, and its pick is the nearest."
    return replace(table, note=key)


def candidate_days(scenario: Scenario) -> list[int]:
    return [*(day.day for day in scenario.representatives), *scenario.runners_up]


def runners_up_table(corridor: Corridor, scenario: Scenario, system: UnitSystem) -> Table:
    """The scenario's own days, then the next best: a row for each of `candidate_days`."""
    days = candidate_days(scenario)
    scores = scenario.scores[np.searchsorted(scenario.days, days)]
    return _days_table("Its day and the runners-up", corridor, days, system, Score=scores)


def fidelity_table(study: ScenarioStudy) -> Table:
    fidelity = study.fidelity
    unit, timed = key_unit(study.corridor, study.settings.units), fidelity.measure == "travel_time"
    headings = [f"{name} ({unit.label})" for name in ("Mean", "Median", "80th", "95th")]
    error, delay = f"{MEASURE_TITLES[fidelity.measure]} error", f"Delay ({unit.label})"
    approaches = fidelity.approaches
    statistics = np.array([fidelity.statistics[0], *(a.statistics[0] for a in approaches)])
    frame = pd.DataFrame(statistics * unit.factor, columns=headings)
    frame.insert(0, "Days", ["All days", *(APPROACH_TITLES[a.key] for a in approaches)])
    if timed:
        frame["Planning time index"] = statistics[:, 3] / fidelity.free_flow[0]
        frame[delay] = (statistics[:, 0] - fidelity.free_flow[0]) * unit.factor
    frame[error] = [np.nan, *(approach.errors[0] for approach in approaches)]
    if timed:
        frame["Delay error"] = [np.nan, *(approach.delay_errors[0] for approach in approaches)]
    frame["Error by location"] = [np.nan, *(approach.location_error for approach in approaches)]
    formats = dict.fromkeys([*headings, delay, "Planning time index"], ".2f" if timed else ",.0f")
    formats |= {error: ".1%", "Delay error": "+.1%", "Error by location": ".1%"}
    key = "The error is the mean of the errors in the mean, median, 80th and 95th percentile."
    if timed:
        key += (
            " Delay is mean travel time above free flow, the sum of each location's 5th percentile."
            " The planning time index is the 95th percentile over free flow."
        )
    in_use = 1 + [approach.key for approach in approaches].index(fidelity.in_use.key)
    return Table("The weighted days against all days", frame, formats, key, [in_use])


def events_table(corridor: Corridor, day: int, system: UnitSystem) -> Table:
    events, unit = day_data(corridor, day).incidents, distance_unit(system)
    place = f"Position ({unit.label})"
    levels = events["severity_level"].to_numpy(float, na_value=np.nan)
    frame = pd.DataFrame(
        {
            "Event": events["category"].astype(str).str.replace("_", " ").str.capitalize(),
            "Start": [clock(time.hour * 60 + time.minute) for time in events["start"]],
            "Minutes": (events["end"] - events["start"]).dt.total_seconds() / 60,
            place: shown_positions(corridor, events["position_mi"].to_numpy()) * unit.factor,
            "Lanes blocked": events["lanes_blocked"].astype(float),
            "Severity": np.array(["", *SEVERITIES[1:]])[np.nan_to_num(levels).astype(int)],
        }
    )
    return Table("", frame, {"Minutes": ",.0f", place: ".1f", "Lanes blocked": ".0f"})
