"""The stage that turns the files' tables and a scope into a Corridor for each roadway."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import Note, caution, note
from scenarist.analysis.progress import Progress, silent
from scenarist.analysis.readers.corridor import CorridorData
from scenarist.analysis.scenarios.assembly.calendars import choose_holidays
from scenarist.analysis.scenarios.assembly.grid import Grids, interval_of
from scenarist.analysis.scenarios.assembly.joining import join_sources
from scenarist.analysis.scenarios.assembly.peak import asked_period, three_hours
from scenarist.analysis.scenarios.assembly.roadway import Roadway, choose_roadways
from scenarist.analysis.scenarios.assembly.shared_dates import odd_ones_out, on_shared_dates
from scenarist.analysis.scenarios.assembly.stretches import rows_of
from scenarist.analysis.scenarios.assembly.survey import (
    WholeDaySurvey,
    find_peaks,
    sample_of,
    survey_roadway,
    usual_day,
)
from scenarist.analysis.scenarios.corridor import Corridor, Scope
from scenarist.analysis.scenarios.scope_settings import ScopeSettings


def assemble_roadways(
    data: CorridorData,
    asked: ScopeSettings,
    progress: Progress = silent,
    other_periods: Sequence[Corridor] = (),
    grids: Grids | None = None,
) -> tuple[Corridor, ...]:
    """All on the dates that they and `other_periods` can use."""
    own = _on_own_dates(data, grids or Grids(data), asked, progress)
    return on_shared_dates(own, other_periods)


def assemble_other_periods(
    data: CorridorData, grids: Grids, asked: ScopeSettings
) -> tuple[Corridor, ...]:
    """Every roadway in each period that the study is to share its dates with."""
    scopes = (asked.model_copy(update={"period": period}) for period in asked.same_dates_as)
    return tuple(each for scope in scopes for each in _on_own_dates(data, grids, scope, silent))


def _on_own_dates(
    data: CorridorData, grids: Grids, asked: ScopeSettings, progress: Progress
) -> list[Corridor]:
    """A roadway that cannot be studied is left out, and the rest are as they would be alone."""
    progress(0, note("progress.corridor"))
    roadways, dropped = choose_roadways(data, asked), dict[str, Note]()
    while True:
        left = [roadway for roadway in roadways if roadway.name not in dropped]
        corridors, failures = _attempt(data, grids, left, asked, progress)
        failures = failures or odd_ones_out(corridors)
        if not failures:
            break
        if len(failures) == len(left):
            raise InputError(next(iter(failures.values())))
        dropped |= failures
    notes = [caution("scope.roadway_dropped", roadway=n, why=why) for n, why in dropped.items()]
    notes += data.cautions
    traced = {route.name for corridor in corridors for route in corridor.routes}
    if lost := [name for name in asked.routes if name not in traced]:
        notes.append(caution("scope.routes_lost", names=lost))
    return [replace(corridor, notes=(*notes, *corridor.notes)) for corridor in corridors]


def _attempt(
    data: CorridorData,
    grids: Grids,
    roadways: list[Roadway],
    asked: ScopeSettings,
    progress: Progress,
) -> tuple[list[Corridor], dict[str, Note]]:
    """The corridors, or else why some of the roadways have none."""
    minutes = interval_of(data, pd.concat([roadway.places for roadway in roadways]))
    surveys, corridors, failures = list[WholeDaySurvey](), list[Corridor](), dict[str, Note]()
    for roadway in roadways:
        try:
            surveys.append(survey_roadway(grids, roadway, asked, minutes))
        except InputError as error:
            failures[roadway.name] = error.note
    if failures:
        return [], failures

    progress(0.4, note("progress.days"))
    grid = max((survey.grid for survey in surveys), key=lambda grid: len(grid.dates))
    held = pd.DatetimeIndex(sorted({date for survey in surveys for date in survey.grid.dates}))
    dates = pd.date_range(held[0], held[-1])
    calendar, exclusions, calendar_note = choose_holidays(dates, asked, data, grid)
    exclusions.leave_out(~dates.isin(held), note("exclusions.no_traffic"))
    exclusions.require_days()
    sample = sample_of(exclusions.used_dates, surveys)
    usual = [usual_day(survey, sample, asked.keep_discordant) for survey in surveys]
    peaks = find_peaks(usual, minutes)
    if asked.period:
        start, end, period_note = asked_period(asked.period, minutes)
    elif asked.period_rule == "three-hours":
        start, end, period_note = three_hours(grid, grid.dates.isin(exclusions.used_dates))
    else:
        start, end, period_note = peaks[0].start, peaks[0].end, peaks[0].note
    notes = [period_note, calendar_note, _stray_extents(asked, surveys)]

    for done, (survey, day) in enumerate(zip(surveys, usual, strict=True)):
        progress(0.6 + 0.4 * done / len(surveys), note("progress.events"))
        roadway = survey.roadway
        scope = Scope(roadway.road, roadway.direction, start, end, minutes, calendar)
        own = replace(exclusions, reasons=exclusions.reasons.copy())
        try:
            corridor = join_sources(data, survey, day, scope, own, asked)
        except InputError as error:
            failures[roadway.name] = error.note
        else:
            said = (*roadway.notes, *filter(None, notes), *corridor.notes)
            corridors.append(replace(corridor, notes=said, peaks=peaks))
    return corridors, failures


def _stray_extents(asked: ScopeSettings, surveys: list[WholeDaySurvey]) -> Note | None:
    """An extent is kept for when its roadway is studied again, and meanwhile does nothing."""
    stray = [
        name
        for extent in asked.extents.values()
        if not any(rows_of(extent, survey.places) for survey in surveys)
        for name in filter(None, (extent.first, extent.last))
    ]
    return note("scope.extent_elsewhere", names=stray) if stray else None
