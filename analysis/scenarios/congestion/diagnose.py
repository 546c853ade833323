"""The stage that diagnoses one roadway's corridor."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from scenarist.analysis.notes import caution, note
from scenarist.analysis.scenarios.congestion import bottlenecks, causes, impacts, sections, weather
from scenarist.analysis.scenarios.congestion.balance import ramp_levels
from scenarist.analysis.scenarios.congestion.blockages import Blockages, find_blockages
from scenarist.analysis.scenarios.congestion.bottlenecks import BottleneckSite
from scenarist.analysis.scenarios.congestion.contour import Contour, build_contour
from scenarist.analysis.scenarios.congestion.demand import demand_behind, waiting_outside
from scenarist.analysis.scenarios.congestion.effects import exposures, measure_effects
from scenarist.analysis.scenarios.congestion.limits import limits_of
from scenarist.analysis.scenarios.congestion.queues import Queues, find_queues, leniency
from scenarist.analysis.scenarios.congestion.results import CAUSES, Congestion, QueueGrid
from scenarist.analysis.scenarios.corridor import Corridor

_WEATHER_COLUMNS = ["factor", "typical_in", "speed_loss_pct", "capacity_loss_pct"]


def diagnose(corridor: Corridor, weights: np.ndarray | None = None) -> Congestion:
    """`weights` has each day's, and sums to 1. Left out, the days count alike."""
    if weights is None:
        weights = np.full(len(corridor.dates), 1 / len(corridor.dates))
    whole = build_contour(corridor)
    if whole is None:
        return _without_speeds(corridor, weights)
    contour, period = whole.in_period, np.s_[..., whole.lead :]
    falls = weather.falls_from_the_lead(corridor, whole.starts)
    slowing, wet = weather.slowing_of(whole.relative_speed, weather.wetness(falls))
    shape = whole.hours.shape[::2]
    pace = 1 - weather.total_loss(slowing, wet, shape)
    dry_speed = whole.relative_speed * leniency(whole.free_mph)[:, None] / pace[:, None]
    all_queues = find_queues(dry_speed, whole.position_mi, whole.minutes)
    queues = all_queues.from_interval(whole.lead)

    def located(capacity: np.ndarray) -> tuple[Blockages, list[BottleneckSite]]:
        found = find_blockages(
            whole, all_queues, pace, capacity, corridor.incidents, corridor.dates
        )
        return found, bottlenecks.find_sites(whole, all_queues, found.cells, weights)

    # Blockages are judged against the weather's capacity, which is measured between blockages.
    # So it is first taken to fall as speed does.
    blockages, sites = located(pace)
    narrowing = weather.capacity_losses(_discharge_share(whole, sites), wet, slowing)
    left = 1 - weather.total_loss(narrowing, wet, shape)
    if (left < pace).any():
        blockages, sites = located(np.minimum(left, pace))
    recurring = [site for site in sites if site.recurs]
    ranked, counts, rates = [site.from_interval(whole.lead) for site in recurring], None, None
    if whole.flow is not None:
        counts = whole.flow[period][:, [site.gauge for site in ranked]]
        dry_flow = whole.flow / left[:, None]
        rates = [bottlenecks.discharge_of(site, dry_flow) for site in recurring]
    table = bottlenecks.bottleneck_table(
        ranked, contour, queues, blockages.cells[period], rates, weights
    )

    slowed = contour.weight * contour.free_hours * (1 / pace[period] - 1)[:, None]
    slowed = np.minimum(slowed, contour.delay).sum(axis=(1, 2))
    held = _held(whole, all_queues, blockages, pace)
    model, no_replay = None, sections.why_no_replay(contour, table)
    effects = measure_effects(corridor)
    telling = {name for name in wet if slowing[name]} | {*filter(effects.matters, causes.CAUSE_OF)}
    by_days = {name: days for name, days in exposures(corridor).items() if name in telling}
    if held is not None and no_replay is None:
        declined = sections.unsupported(corridor.conditions, table)
        share = _discharge_share(whole, recurring)
        model = sections.build_model(
            whole, all_queues, sites, blockages, held, left, share, slowed, declined
        )
        delays, weathered = causes.replayed_savings(model, blockages.table["cause"].to_numpy())
        by_days = {name: days for name, days in by_days.items() if not narrowing.get(name)}
    else:
        delays = causes.excess_delays(whole, all_queues, blockages, pace)
        weathered = slowed
    delay, blocked = contour.delay.sum(axis=(1, 2)), blockages.table.assign(delay=delays)
    split, delays = causes.split_delay(corridor.dates, delay, blocked, weathered, by_days)

    rows = [
        (name, np.median(falls[name][own > 0]), 100 * slowing[name], 100 * narrowing[name])
        for name, own in wet.items()
    ]
    return Congestion(
        contour.unit,
        _grid(corridor, contour, queues, ranked, None if held is None else held[period], counts),
        table,
        impacts.impact_table(corridor, whole, all_queues, blocked.assign(delay=delays), left),
        split,
        effects,
        pd.DataFrame(rows, columns=_WEATHER_COLUMNS),
        pace[period],
        left[period],
        model,
        no_replay,
        tuple(limits_of(corridor, contour, queues, table)),
        weights,
    )


def _discharge_share(contour: Contour, sites: list[BottleneckSite]) -> np.ndarray:
    """Day x interval: what the active bottlenecks let through, against their usual."""
    total, count = np.zeros((2, *contour.hours.shape[::2]))
    for site in sites:
        if contour.flow is not None:
            flow = contour.flow[:, site.gauge]
            total += site.steady * flow / max(np.median(flow[site.steady]), 1)
            count += site.steady
    return total / np.where(count > 0, count, np.nan)


def _held(
    contour: Contour, queues: Queues, blockages: Blockages, pace: np.ndarray
) -> np.ndarray | None:
    if contour.flow is None or not contour.has_lengths or len(contour.places) == 1:
        return None
    return sections.held_vehicles(contour, queues.queued | blockages.cells, pace)


def _grid(
    corridor: Corridor,
    contour: Contour,
    queues: Queues,
    sites: list[BottleneckSite],
    held: np.ndarray | None,
    discharge: np.ndarray | None,
) -> QueueGrid:
    demand, understated = None, queues.queued[:, 0]
    counts = corridor.readings.volume[:, contour.places]
    if held is not None and contour.flow is not None and not np.isnan(counts).all():
        on, off = np.array(ramp_levels(corridor, contour.places)) * 60 / contour.minutes
        outside, understated = waiting_outside(
            contour.flow[:, 0] * contour.minutes / 60, understated
        )
        demand = demand_behind(counts, contour.flow, held, outside, (on, off))
    active = np.zeros((len(corridor.dates), len(sites), len(contour.starts)), bool)
    for rank, site in enumerate(sites):
        active[:, rank] = site.active
    return QueueGrid(
        contour.places,
        contour.free_mph,
        queues.queued,
        contour.delay.astype(np.float32),
        demand,
        understated,
        (queues.queued * contour.length_mi[:, None]).sum(axis=1),
        active,
        np.where(active, np.nan if discharge is None else discharge, np.nan),
    )


def _without_speeds(corridor: Corridor, weights: np.ndarray) -> Congestion:
    def empty(columns: Mapping[str, object]) -> pd.DataFrame:
        return pd.DataFrame(columns=list(columns)).astype(columns)

    unchanged = np.ones(corridor.key_profile.shape)
    return Congestion(
        None,
        None,
        empty(bottlenecks.COLUMNS),
        empty(impacts.COLUMNS),
        empty({"date": "datetime64[us]", **dict.fromkeys(["delay", *CAUSES], float)}),
        measure_effects(corridor),
        pd.DataFrame(columns=_WEATHER_COLUMNS),
        unchanged,
        unchanged,
        None,
        note("congestion.replay_no_speeds"),
        (caution("congestion.no_speeds"),),
        weights,
    )
