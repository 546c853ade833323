"""A fitted model under an alternative. Nothing is fitted again."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import Note, caution
from scenarist.analysis.scenarios.modelling.building import first_model
from scenarist.analysis.scenarios.modelling.model import DayModel
from scenarist.analysis.scenarios.modelling.survey import RoadSurvey
from scenarist.analysis.scenarios.simulator_settings import Scheme

_LEAST_RAMP_VPH = 100


def extent_of(surveys: Sequence[RoadSurvey], scheme: Scheme) -> tuple[int, range]:
    """The roadway and its links. By default, the two sides of the first one's main bottleneck."""
    named = [name for name in (scheme.first, scheme.last) if name]
    for at, survey in enumerate(surveys):
        stations = survey.road.stations
        if named and set(named) <= set(stations):
            ends = sorted(map(stations.index, named))
            return at, range(ends[0], ends[-1] + 1)
        if not named and survey.bottlenecks:
            return at, range(survey.bottlenecks[0], min(survey.bottlenecks[0] + 2, len(stations)))
    if not named:
        raise InputError("modelling.no_bottleneck", setting="schemes")
    known = [name for survey in surveys for name in survey.road.stations]
    raise InputError("modelling.no_station", setting="schemes", names=named, known=known)


def changed(
    surveys: Sequence[RoadSurvey], models: Sequence[DayModel], scheme: Scheme
) -> list[DayModel]:
    """Each roadway's model of one day."""
    size = scheme.amount / 100
    if everywhere := {
        "growth": _grown,
        "faster_clearance": _cleared,
        "weather_response": _dried,
    }.get(scheme.kind):
        return [everywhere(model, size) for model in models]
    at, links = extent_of(surveys, scheme)
    model, inside = models[at], np.isin(np.arange(len(models[at].hours)), links)
    if scheme.kind == "ramp_metering":
        model = _metered(surveys[at], model, scheme, links)
    elif scheme.kind == "added_lane":
        factor = 1 + scheme.amount * inside / model.road.lanes
        wider = {
            "lanes": model.road.lanes + scheme.amount * inside,
            "queue_vpm": model.road.queue_vpm * factor,
        }
        model = _scaled(replace(model, road=replace(model.road, **wider)), factor)
    else:
        model = _scaled(model, 1 + size * inside)
    return [model if n == at else other for n, other in enumerate(models)]


def check_schemes(surveys: Sequence[RoadSurvey], schemes: Iterable[Scheme]) -> None:
    """Refuses one that cannot be applied, before any time goes into fitting."""
    models = [first_model(survey, survey.days[0]) for survey in surveys]
    for scheme in schemes:
        changed(surveys, models, scheme)


def placed(surveys: Sequence[RoadSurvey], scheme: Scheme) -> Scheme:
    """With its stations named, if it would otherwise follow each period's main bottleneck."""
    widens = scheme.kind in ("added_lane", "wider_bottleneck")
    meters = scheme.kind == "ramp_metering" and scheme.meter_vph
    if scheme.first or scheme.last or not (widens or meters):
        return scheme
    at, links = extent_of(surveys, scheme)
    first, last = (surveys[at].road.stations[link] for link in (links[0], links[-1]))
    return scheme.model_copy(update={"first": first, "last": last if widens else None})


def placed_in_all(periods: Mapping[str, Sequence[RoadSurvey]], scheme: Scheme) -> Scheme:
    """The periods' benefits are added up, so it must be one project in all of them."""
    if len(periods) == 1:
        return scheme
    queued = {p: own for p, own in periods.items() if any(s.bottlenecks for s in own)}
    each = {period: placed(own, scheme) for period, own in (queued or periods).items()}
    first, *others = each.values()
    if any(other != first for other in others):
        heads = [f"{own.first} ({period})" for period, own in each.items()]
        raise InputError("modelling.heads_differ", setting="schemes", heads=heads)
    return first


def doubts(
    surveys: Sequence[RoadSurvey], days: Sequence[Sequence[DayModel]], name: str, scheme: Scheme
) -> list[Note]:
    """Why the models may show less than such a scheme would do."""
    every = [model for models in days for model in models]
    if scheme.kind == "faster_clearance":
        logged = any(event.cause == "incidents" for model in every for event in model.events)
        return [] if logged else [caution("modelling.no_incidents", name=name)]
    if scheme.kind == "weather_response":
        wet = any((model.weather_speed * model.weather_capacity < 1).any() for model in every)
        return [] if wet else [caution("modelling.no_weather", name=name)]
    if scheme.kind == "growth":
        return []
    at, links = extent_of(surveys, scheme)
    road, notes = surveys[at].road, []
    if len(road.stations) - 1 in surveys[at].bottlenecks and links[-1] == len(road.stations) - 1:
        notes.append(caution("modelling.head_beyond", name=name))
    beyond = [link for link in surveys[at].merges if link > links[-1]]
    if beyond and scheme.kind != "ramp_metering" and scheme.amount > 0:
        notes.append(caution("modelling.full_merge", name=name, station=road.stations[beyond[0]]))
    if scheme.kind == "ramp_metering" and not road.drop.any():
        notes.append(caution("modelling.no_drop", name=name))
    return notes


def _grown(model: DayModel, size: float) -> DayModel:
    return replace(model, joining=model.joining * (1 + size), peak_vph=model.peak_vph * (1 + size))


def _scaled(model: DayModel, factor: np.ndarray) -> DayModel:
    """No change inside the corridor can let more through a queue that comes from beyond it."""
    road = model.road
    road = replace(road, capacity_vph=road.capacity_vph * factor, queue_vph=road.queue_vph * factor)
    usual = model.usual_vph * factor[model.gates, None]
    beyond = model.imposed | (model.event_loss[-1] > 0)
    usual[-1] = np.where(beyond, np.minimum(usual[-1], model.usual_vph[-1]), usual[-1])
    return replace(model, road=road, usual_vph=usual, peak_vph=model.peak_vph * factor)


def _cleared(model: DayModel, size: float) -> DayModel:
    """An incident that is cleared sooner loses its end."""
    loss, variation = model.event_loss.copy(), model.variation.copy()
    for event in model.events:
        if event.cause == "incidents":
            near = event.near(model.gates, model.events)
            during = event.during(model.starts, model.minutes)
            own = model.event_loss[near].max(axis=0) * during
            before, after = own[[0, -1]] * [event.earlier, event.later] / model.minutes
            left = max((1 - size) * (before + own.sum() + after) - before, 0)
            kept = np.diff(own.cumsum().clip(max=left), prepend=0)
            loss[near] = np.where(during, np.minimum(loss[near], kept), loss[near])
            # The gates past it passed little while little reached them. That was not their limit.
            gone = np.maximum.accumulate((own - kept) / own.clip(min=1e-9)) * during
            past = model.gates > event.link
            variation[past] += gone * (1 - variation[past]).clip(min=0)
    return replace(model, event_loss=loss, variation=variation)


def _dried(model: DayModel, size: float) -> DayModel:
    capacity, speed = (
        1 - (1 - left) * (1 - size) for left in (model.weather_capacity, model.weather_speed)
    )
    return replace(model, weather_capacity=capacity, weather_speed=speed)


def _metered(survey: RoadSurvey, model: DayModel, scheme: Scheme, links: range) -> DayModel:
    """Metering keeps some of the capacity that is lost on breakdown, and no more than is seen lost.

    With a ramp or a rate it does so at the next bottleneck, and with neither at all of them.
    """
    gates, meters, drop = model.gates, model.meter_vph.copy(), model.drop
    regained = np.minimum(scheme.amount / 100, drop)
    if scheme.first or scheme.meter_vph:
        ramps = (model.junctions <= links[0]) & (model.joining.mean(axis=1) >= _LEAST_RAMP_VPH)
        if not (ramps := np.flatnonzero(ramps[1:]) + 1).size:
            raise InputError(
                "modelling.no_ramp", setting="schemes", station=model.road.stations[links[0]]
            )
        meters[ramps[-1]] = scheme.meter_vph or np.inf
        after = [link for link in survey.bottlenecks if link >= model.junctions[ramps[-1]] - 1]
        regained *= gates == min(after, default=-1)
    gain = 1 + regained / (1 - drop)
    usual = model.usual_vph * gain[:, None]
    return replace(model, usual_vph=usual, drop=drop - regained, meter_vph=meters)
