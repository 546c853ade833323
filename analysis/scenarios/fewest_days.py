"""Recommend the fewest days that are good enough, by the errors that they would leave."""

from dataclasses import replace

import numpy as np
import pandas as pd

from scenarist.analysis.clustering.criteria import cluster_means
from scenarist.analysis.clustering.recommend import PREFERENCE
from scenarist.analysis.clustering.results import Comparison
from scenarist.analysis.notes import note
from scenarist.analysis.progress import Progress
from scenarist.analysis.scenarios.balanced import FEW_DAYS, AllDays
from scenarist.analysis.scenarios.editing import start_draft
from scenarist.analysis.scenarios.names import commonest_events
from scenarist.analysis.scenarios.observations import Observations
from scenarist.analysis.scenarios.record import DayRecord
from scenarist.analysis.scenarios.representative import stratum_of
from scenarist.analysis.scenarios.selecting import fit_mask, fit_scenarios

# The days are good enough when each error is within its limit. The last is what a day drawn at
# random from each scenario would miss by: the replay's own errors get through in proportion to it.
LIMITS = {
    "travel_time_error": 0.03,
    "delay_error": 0.03,
    "benefit_error": 0.05,
    "chance_error": 0.1,
}
_MEASURED = list(LIMITS)[:3]  # on the days that would be chosen
# The methods whose scenarios best survive small changes in the data come first. A later one is
# taken only if its chance error is lower by this factor.
STEADIEST = ("two-step", "kmeans", "kprototypes")
CLEARLY_BETTER = 2
# Two scenarios with one cause are alike if their travel times and flows are this near.
ALIKE = 0.03
WORKING_YEAR = 240  # days
DAYS_A_SCENARIO = 4  # the fewest, on average


def judge(
    comparison: Comparison, record: DayRecord, seen: Observations, progress: Progress
) -> Comparison:
    """The comparison, with those errors and an order of preference in its scorecard."""
    if seen.as_logged:
        return comparison
    whole, card = AllDays(record, np.arange(len(record.dates))), comparison.scorecard.copy()
    labelings = [partition.labels.astype(int) for partition in comparison.partitions.values()]
    outcomes, (fewest, most) = _outcomes(whole), comparison.dataset.useful_k
    most = int(np.clip(len(record.dates) // DAYS_A_SCENARIO, 3, most))
    card[list(LIMITS)] = np.nan
    card["chance_error"] = [_chance_error(outcomes, whole.weights, each) for each in labelings]
    traffic = np.column_stack(
        [
            series.mean(axis=1)
            for corridor in record.corridors
            for series in (corridor.travel_time, corridor.flow)
            if series is not None
        ]
    )
    card["flaw"] = [_flaw(record, seen, traffic, each) for each in labelings]
    card["strays"] = [int((np.bincount(each) == 1).sum()) for each in labelings]
    order = card["method"].map(lambda name: (*STEADIEST, name).index(name))
    flawed = card["flaw"] != ""
    least = card["chance_error"].where(~flawed).groupby(card["k"]).transform("min")
    steps = np.log(card["chance_error"].clip(1e-9) / least.clip(1e-9)) // np.log(CLEARLY_BETTER)
    if comparison.dataset.events and not whole.responses.size:
        steps[order == 0] = 0  # no response would set apart the events that matter, as it does
    ranked = card.assign(flawed=flawed, steps=steps, order=order)
    ranked = ranked.sort_values(["flawed", "steps", "order", "chance_error"], kind="stable")

    leaders = ranked.drop_duplicates("k").sort_values("k")
    fewest = min(max(fewest, len(comparison.dataset.events) + 2), most)
    sound, useful = ~leaders["flawed"], leaders["k"] <= most
    tiers = sound & leaders["k"].between(fewest, most), sound & useful, useful
    leaders = next((leaders[tier] for tier in tiers if tier.any()), leaders.head(1))
    for done, row in enumerate(leaders.index):
        progress(done / len(leaders), note("progress.trying", n=card.at[row, "k"]))
        card.loc[row, _MEASURED] = _errors(whole, seen, labelings[row])
    limits = _limits(whole, outcomes)
    enough = ~(card.loc[leaders.index, list(limits)] > pd.Series(limits)).any(axis=1)
    leader = enough.idxmax() if enough.any() else leaders.index[-1]
    best = card.at[leader, "k"]
    # A short record may leave the steadiest method no days that match the traffic. In a long one a
    # miss is narrow, and the method would change with every day left out.
    traffic_limits = pd.Series(limits).iloc[:2]
    misses = (card.loc[leader, traffic_limits.index] > traffic_limits).any()
    if misses and len(record.dates) < FEW_DAYS:
        rivals = ranked.index[(ranked["k"] == best) & ~ranked["flawed"]]
        errors = [_errors(whole, seen, labelings[row]) for row in rivals]
        tried = pd.DataFrame(errors, rivals, _MEASURED, dtype=float)
        if ((worst := (tried / traffic_limits).max(axis=1)) <= 1).any():
            winner = worst.idxmin()
            card.loc[leader, _MEASURED] = np.nan
            card.loc[winner, _MEASURED] = tried.loc[winner]
            ranked = ranked.sort_index(key=lambda rows: rows != winner, kind="stable")
    ranked["far"] = (ranked["k"] - best).abs() + most * (ranked["k"] > max(most, best))
    ranked = ranked.sort_values(["flawed", "far"] if sound[useful].any() else "far", kind="stable")
    card.loc[ranked.index, PREFERENCE] = np.arange(1, len(card) + 1)
    return replace(comparison, scorecard=card, limits=limits)


def _limits(whole: AllDays, outcomes: np.ndarray) -> dict[str, float]:
    """No day is spent on matching a short record more closely than it matches the year."""
    unsure = outcomes.std(axis=0) * np.sqrt(max(1 / len(outcomes) - 1 / WORKING_YEAR, 0))
    levels, responses = np.split(unsure, [len(whole.record.corridors)])
    benefit = responses.mean() if len(responses) else 0
    known = {"delay_error": levels.mean(), "benefit_error": benefit, "chance_error": unsure.mean()}
    return {name: max(limit, round(float(known.get(name, 0)), 2)) for name, limit in LIMITS.items()}


def _outcomes(whole: AllDays) -> np.ndarray:
    """Day x what the days must get right, as shares of the average day's."""
    record = whole.record
    levels = [
        corridor.key_profile.mean(axis=1) / (corridor.key_profile.mean() or 1)
        if effects.delay is None
        else effects.delay / usual
        for corridor, effects, usual in zip(
            record.corridors, record.effects, record.usual_delays, strict=True
        )
    ]
    return np.column_stack([*levels, whole.responses])


def _chance_error(outcomes: np.ndarray, weights: np.ndarray, labels: np.ndarray) -> float:
    shares = np.eye(labels.max() + 1)[labels].T * weights
    total = shares.sum(axis=1, keepdims=True)
    variance = (total * (shares @ outcomes**2) - (shares @ outcomes) ** 2).sum(axis=0)
    return float(np.sqrt(variance.clip(min=0)).mean())


def _flaw(record: DayRecord, seen: Observations, traffic: np.ndarray, labels: np.ndarray) -> str:
    sizes, clear = np.bincount(labels), ~record.beside_outage & (record.filled_share == 0)
    if (sizes == 1).sum() > 1:  # one extreme day may well stand alone
        return "strays"
    members = [np.flatnonzero(labels == label) for label in range(len(sizes))]
    causes = [commonest_events(seen.conditions, rows) for rows in members]
    means = np.log(cluster_means(traffic, labels).clip(min=1e-9))
    near = np.abs(means[:, None] - means).max(axis=2) < ALIKE
    if any(causes[a] == causes[b] for a, b in np.argwhere(np.triu(near, 1))):
        return "alike"
    for rows, own in zip(members, causes, strict=True):
        for key, mask in seen.conditions.located.items():
            rows = rows[mask[rows] == (key in own)]
        if clear.mean() > 0.5 and not clear[rows].any():
            return "dayless"
    return ""


def _errors(whole: AllDays, seen: Observations, labels: np.ndarray) -> tuple[float, float, float]:
    draft = start_draft(whole.record, seen, "", 0, labels + 1)
    fit = fit_mask(whole.record, fit_scenarios(draft))
    strata = [stratum_of(whole.record, draft.days_of(number), fit) for number in draft.numbers]
    return whole.errors(whole.balance(strata), whole.shares(strata))
