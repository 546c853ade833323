"""Demand beside the counts, delay by cause, and what matters."""

import numpy as np

from scenarist.analysis.scenarios.corridor_study import CorridorStudy
from scenarist.analysis.times import clock
from scenarist.presentation.charts import Axis, Band, Bars, Chart, Line, Mark, Points, Rule, Span
from scenarist.presentation.clicks import Sets
from scenarist.presentation.congestion.contour import speed_contour
from scenarist.presentation.congestion.terms import (
    CAUSE_COLOURS,
    delay_format,
    delay_unit,
    factor_name,
    place_name,
    title_of,
)
from scenarist.presentation.congestion.whole_day import whole_day_contour
from scenarist.presentation.palette import ACCENT, BAD, INK, MUTED
from scenarist.presentation.scenarios.charts.axes import middles, period_axis
from scenarist.presentation.scenarios.charts.days import usual_day_chart
from scenarist.presentation.scenarios.tables import day_text

_MOST_BARS = 800
_OFTEN = 0.25  # of the days


def bottleneck_contour(study: CorridorStudy, day: int | None = None) -> Chart:
    corridor, units, weights = study.corridor, study.settings.units, study.day_weights
    if day is None and len(corridor.locations) == 1:
        return usual_day_chart(corridor, units)
    return speed_contour(corridor, units, day, congestion=study.congestion, weights=weights)


def demand_places(study: CorridorStudy) -> list[int]:
    """Where demand is known: first where each bottleneck's discharge is counted, then the rest."""
    grid, names = study.congestion.grid, study.corridor.locations["location"]
    if grid is None or grid.demand is None:
        return []
    known = dict(zip(names[grid.places], grid.places.tolist(), strict=True))
    known = {n: p for n, p in known.items() if p in study.corridor.places("volume")}
    gauges = [known[n] for n in study.congestion.bottlenecks["discharge_station"] if n in known]
    return list(dict.fromkeys([*gauges, *reversed(known.values())]))


def demand_chart(
    study: CorridorStudy, place: int | None = None, day: int | None = None
) -> Chart | None:
    """At one of `demand_places`, on one day or on the average day."""
    corridor, grid, places = study.corridor, study.congestion.grid, demand_places(study)
    if not places or grid is None or grid.demand is None:
        return None
    place = places[0] if place is None else place
    weights = study.day_weights if day is None else np.arange(len(corridor.dates)) == day
    both = corridor.readings.volume[:, place], grid.demand[:, list(grid.places).index(place)]
    count, demand = (weights @ vehicles * 60 / corridor.scope.minutes for vehicles in both)
    x, times = middles(corridor), [clock(minute) for minute in corridor.scope.starts]
    hover = [
        f"{time}: demand {came:,.0f}, count {passed:,.0f} veh/h"
        for time, came, passed in zip(times, demand, count, strict=True)
    ]
    marks: list[Mark] = [
        Band(x, count, np.maximum(count, demand), "Held back", BAD),
        Line(x, count, "Count", ACCENT, hover=hover),
        Line(x, demand, "Demand", INK, dashed=True, hover=hover),
    ]
    unseen = corridor.scope.starts[weights @ grid.understated >= _OFTEN]
    if len(unseen):
        marks.append(Span(unseen[0], unseen[-1] + corridor.scope.minutes))
    when = "The average day" if day is None else day_text(corridor.dates[day])
    note = f"{when}, at {place_name(corridor.locations, place, study.settings.units)}."
    if len(unseen):
        note += " In the grey, the queue reaches back past the first station."
    return Chart("Demand beside the count", marks, period_axis(corridor), Axis("veh/h"), note)


def daily_cause_chart(study: CorridorStudy) -> Chart | None:
    congestion = study.congestion
    if not congestion.mean_delays.sum():
        return None
    days, unit = congestion.causes.tail(_MOST_BARS), delay_unit(congestion, study.settings.units)
    texts, spec = [day_text(date) for date in days["date"]], delay_format(congestion)
    clicks = [Sets({"view.day": f"{date:%Y-%m-%d}"}) for date in days["date"]]
    marks = []
    for cause, colour in CAUSE_COLOURS.items():
        if (delay := days[cause] * unit.factor).any():
            hover = [f"{t}: {d:{spec}} {unit.label}" for t, d in zip(texts, delay, strict=True)]
            marks.append(
                Bars(days["date"], delay, title_of(cause), colour, hover=hover, clicks=clicks)
            )
    note = f"The last {_MOST_BARS} days." * (len(congestion.causes) > _MOST_BARS)
    y = Axis(f"Delay ({unit.label})")
    return Chart("Each day's delay, by cause", marks, Axis(grid=False), y, note, True, height=260)


def effect_chart(study: CorridorStudy) -> Chart | None:
    effects = study.congestion.effects
    rows = effects.table.dropna(subset="effect_pct").to_dict("records")
    marks: list[Mark] = [Rule("x", 0)]
    for row in rows:
        name = factor_name(row["factor"], row["level"], row["against"])
        verdict, colour = ("Matters", ACCENT) if row["matters"] else ("No effect shown", MUTED)
        marks += [
            Line([row["low_pct"], row["high_pct"]], [name] * 2, colour=colour),
            Points([row["effect_pct"]], [name], verdict, colour, 9),
        ]
    x = Axis(f"Effect on {'travel time' if effects.measure == 'travel_time' else 'the count'} (%)")
    note = "Each line is a 99% interval."
    return Chart("What matters", marks, x, Axis(reverse=True), note, height=240) if rows else None


def screening_chart(study: CorridorStudy) -> Chart | None:
    results = [result for result in study.screened.values() if not result.declined]
    names = [f"{title_of(result.alternative)}, {result.size_pct:g}%" for result in results]
    changes = [result.change_pct(study.day_weights) for result in results]
    bars = Bars(names, changes, horizontal=True, labels=[f"{change:+.0f}%" for change in changes])
    axes = Axis("Change in delay (%)"), Axis(reverse=True)
    return Chart("Screening of alternatives", [bars], *axes, height=240) if results else None


def congestion_charts(study: CorridorStudy) -> dict[str, Chart | None]:
    """By their names in Python. A plain name is that of the roadway in view."""

    def charts(one: CorridorStudy) -> dict[str, Chart | None]:
        worst = one.congestion.impacts.query("seen")["day"]
        return {
            "whole_day": whole_day_contour(one.corridor, one.settings.scope, one.settings.units),
            "contour": bottleneck_contour(one),
            "worst_incident": bottleneck_contour(one, int(worst.iloc[0])) if len(worst) else None,
            "demand": demand_chart(one),
            "causes": daily_cause_chart(one),
            "effects": effect_chart(one),
            "screening": screening_chart(one),
        }

    return charts(study) | {
        f"{name} {one.corridor.scope.roadway}": chart
        for one in (study.roadways() if len(study.corridors) > 1 else ())
        for name, chart in charts(one).items()
    }
