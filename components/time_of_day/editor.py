"""One day group's periods, with the buttons that move their boundaries.

Nothing above or beside a button changes size when it is pressed, and a boundary keeps its row.
"""

from typing import Any

from scenarist.analysis.errors import InputError
from scenarist.analysis.time_of_day.plan import GroupPlan, WeekPlan, gain
from scenarist.analysis.time_of_day.schedule import Schedule, from_minutes
from scenarist.analysis.time_of_day.settings import MOST_PERIODS, TimeOfDaySettings
from scenarist.analysis.time_of_day.study import TimeOfDayStudy
from scenarist.analysis.times import clock, parse_time
from scenarist.components import controls
from scenarist.components.layout import card, figures, message, row, swatch
from scenarist.components.step import Action, View
from scenarist.components.tables import table
from scenarist.presentation.palette import series_colour
from scenarist.presentation.time_of_day import findings, tables
from scenarist.presentation.time_of_day.names import baseline_name, group_name


def editor(view: View[TimeOfDayStudy], plan: WeekPlan, group: GroupPlan) -> Any:
    days, path, starts = group.demand.days, _path(group), _starts(view, group)
    shown = tables.shown_periods(group, plan.interval)
    periods = shown.frame[["Start", "End", "Plan", "Mean veh/h"]]
    periods["Plan"] = [swatch(str(number + 1), series_colour(number)) for number in group.plans]
    periods = periods.iloc[[group.schedule.index(start) for start in starts]]
    periods.insert(0, "Move", [_nudges(plan, group, starts, start) for start in starts])
    fall = gain(days.sse(plan.baseline), days.sse(group.schedule))
    rmse, own = days.rmse(group.schedule), None
    if view.study.settings.at(path):
        back = controls.set_button("Back to the fitted schedule", {path: None}, "quiet")
        own = message(findings.edit_finding(group), back)
    return card(
        f"Periods on {group_name(group.demand.weekdays)}",
        table(periods, shown.formats),
        view.text(path, "Or type the starts", default=plan.times(group.schedule)),
        figures(
            {
                "Fall in squared error": (f"{fall:.1%}", f"from the {baseline_name(plan)}"),
                "Typical gap (RMSE)": (f"{rmse:,.1f}", f"vehicles per {plan.interval} min"),
            }
        ),
        own,
        tools=_count(view, group, own is not None),
    )


def _path(group: GroupPlan) -> tuple[str, ...]:
    return "edits", "boundaries", group.demand.key


def _starts(view: View[TimeOfDayStudy], group: GroupPlan) -> Schedule:
    """The schedule from the boundary that is written first."""
    if not (typed := view.study.settings.at(_path(group))):
        return group.schedule
    (first,) = from_minutes([parse_time(typed.split(",")[0])], view.study.plan.interval)
    return tuple(sorted(group.schedule, key=lambda start: start < first))


def _count(view: View[TimeOfDayStudy], group: GroupPlan, own: bool) -> Any:
    """It always shows the number that the schedule has, whatever was asked for."""
    asked, count = view.study.settings.choice.periods_for(group.demand.key), len(group.schedule)
    why = "your own" if own else f"{asked} asked" if asked else "suggested"
    shown = str(count) if count == asked and not own else f"{count} ({why})"
    counts = {n: str(n) for n in group.choice.fits.exact if n <= MOST_PERIODS}
    counts |= {asked: shown} if asked else {}
    path = "choice", "group_periods", group.demand.key
    look: dict[str, Any] = {"placeholder": shown, "disabled": own, "bare": True, "w": 150}
    return view.select(path, "Periods", counts, default=asked, **look)


def _nudges(plan: WeekPlan, group: GroupPlan, starts: Schedule, start: int) -> Any:
    buttons = []
    for step, sign, word in ((-1, "−", "earlier"), (1, "+", "later")):
        label, time = f"{sign}{plan.interval}", clock(start * plan.interval)
        # Boundaries never cross, so "the second of five" outlasts presses whose result is unseen.
        move = f"{group.demand.key} {starts.index(start)} {len(starts)} {step}"
        more = {
            "aria-label": f"{label}: move {time} {word}",
            "disabled": (start + step) % len(group.demand.profile) in starts,
        }
        buttons.append(controls.button(label, "move", move, "quiet", repeats=True, **more))
    return row(*buttons)


def _move(view: View[TimeOfDayStudy], argument: str) -> TimeOfDaySettings:
    """From where the boundary is now, which may not be where the page last showed it."""
    plan, (key, *numbers) = view.study.plan, argument.split()
    which, count, step = map(int, numbers)
    group = next((group for group in plan.groups if group.demand.key == key), None)
    if group is None or len(group.schedule) != count:
        raise InputError("time_of_day.moved_on")
    starts = list(_starts(view, group))
    if (to := (starts[which] + step) % len(group.demand.profile)) not in starts:
        starts[which] = to
    times = None if tuple(starts) == group.choice.fitted else plan.times(tuple(starts))
    return view.study.settings.changed({_path(group): times})


ACTIONS = {"move": Action(_move)}
