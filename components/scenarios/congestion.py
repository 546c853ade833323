"""The Congestion step: the bottlenecks, what causes the delay, and what alternatives might save."""

from dataclasses import replace
from typing import Any

from scenarist.analysis.scenarios.congestion.replay import SIZE_LIMITS
from scenarist.analysis.scenarios.corridor_study import CorridorStudy
from scenarist.components import controls
from scenarist.components.blocks import show_block
from scenarist.components.graph import chart_card
from scenarist.components.layout import bullets, card, columns, finding, folded, note, stack
from scenarist.components.step import Step, View
from scenarist.components.tables import table
from scenarist.presentation.congestion import charts, findings, tables
from scenarist.presentation.congestion.terms import ALTERNATIVES, place_name
from scenarist.presentation.messages import sentences, worded

CorridorView = View[CorridorStudy]
_WORST = 10


def _finding(view: CorridorView) -> Any:
    study = view.study
    details = findings.cause_finding(study), findings.effects_finding(study)
    return finding(findings.bottleneck_finding(study), " ".join(details).strip())


def _demand(view: CorridorView, day: int | None = None) -> Any:
    study, ids = view.study, view.study.corridor.locations["location"]
    places = {ids[place]: place for place in charts.demand_places(study)}
    if not places:
        return None
    shown = view.options.get("station")
    names = {key: study.corridor.locations["name"][places[key]] for key in ids if key in places}
    picker = view.select(
        "view.station", "Station", names, default=next(iter(places)), bare=True, w=150
    )
    chart = charts.demand_chart(study, places.get(shown or ""), day)
    return chart_card(chart, picker if day is None else None)


def _pictures(view: CorridorView) -> Any:
    contour = charts.bottleneck_contour(view.study)
    return columns(chart_card(contour), _demand(view), widths=(3, 2))


def _bottlenecks(view: CorridorView) -> Any:
    study, shown = view.study, tables.bottleneck_table(view.study)
    cautions = bullets(sentences(n for n in study.congestion.notes if n.severity == "caution"))
    if shown.frame.empty:
        return cautions and card("", cautions)
    return card(shown.title, table(shown.frame, shown.formats), cautions, note=shown.note)


def _causes(view: CorridorView) -> Any:
    study = view.study
    causes = show_block(tables.cause_table(study)) if study.congestion.grid else None
    return columns(causes, show_block(tables.effect_table(study)), widths=(4, 5))


def _screening(view: CorridorView) -> Any:
    study, congestion = view.study, view.study.congestion
    shown = tables.screening_table(study)
    if congestion.no_replay:
        return card(shown.title, note(f"Nothing is replayed. {worded(congestion.no_replay)}"))
    sizes = [
        view.number(
            f"screening.{name}",
            f"{ALTERNATIVES[name][1]} (%)",
            min=SIZE_LIMITS[name][0],
            max=SIZE_LIMITS[name][1],
            bare=True,
            w=70,
            size="xs",
        )
        for name in study.screened
    ]
    frame = shown.frame.copy()
    frame.insert(1, "Size (%)", sizes)
    heads = {
        station: f"Widen after {place_name(study.corridor.locations, place, study.settings.units)}"
        for station, place in congestion.bottlenecks[["station", "place"]].values
    }
    which = None
    if len(heads) > 1:
        look = {"default": next(iter(heads)), "bare": True, "w": 270}
        which = view.select("screening.widen", "Bottleneck to widen", heads, **look)
    return card(shown.title, table(frame), note=shown.note, tools=which)


def _days(view: CorridorView) -> Any:
    study, impacts = view.study, view.study.congestion.impacts.query("seen").head(_WORST)
    if study.congestion.grid is None:
        return None
    dates, worst = (
        list(study.corridor.dates.strftime("%Y-%m-%d")),
        tables.impact_table(study, _WORST),
    )
    usual = impacts["day"].iloc[0] if len(impacts) else study.congestion.daily_delay.argmax()
    day = dates.index(picked) if (picked := view.options.get("day")) in dates else int(usual)
    buttons = [
        controls.set_button("Show", {"view.day": dates[own]}, "quiet") for own in impacts["day"]
    ]
    marked = [row for row, own in enumerate(impacts["day"]) if own == day]
    cells = table(worst.frame.assign(Contour=buttons), worst.formats, marked)
    daily, events = charts.daily_cause_chart(study), tables.day_impact_table(study, day)
    return folded(
        f"Day by day. {findings.impacts_finding(study)}",
        card(worst.title, cells, note=worst.note) if len(impacts) else None,
        columns(
            chart_card(charts.bottleneck_contour(study, day)), _demand(view, day), widths=(3, 2)
        ),
        chart_card(daily and replace(daily, note=f"{daily.note} Click a day to see it.".strip())),
        show_block(events) if len(events.frame) else None,
    )


def _limits(view: CorridorView) -> Any:
    study, links = view.study, tables.balance_table(view.study)
    limits = bullets(sentences(n for n in study.congestion.notes if n.severity != "caution"))
    counts = show_block(links) if len(links.frame) else note("There is no gap to show.")
    several = len(study.corridor.places("volume")) > 1
    return stack(
        folded(findings.balance_finding(study.corridor), counts) if several else None,
        limits and folded("What this data cannot show", limits),
    )


CONGESTION = Step(
    "congestion",
    "Congestion",
    _finding,
    _pictures,
    _bottlenecks,
    _causes,
    _screening,
    _days,
    _limits,
)
