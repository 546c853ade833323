"""Episodes as sequences: a row per diary, a column per time slice."""

import re

import numpy as np
import pandas as pd

from scenarist.analysis.activities.episodes import TRAVEL
from scenarist.analysis.activities.results import NOT_RECORDED
from scenarist.analysis.activities.spelling import usual_spellings
from scenarist.analysis.times import DAY

# The first pattern that an activity's name fits gives its place, where the diaries record none.
_PLACES = {
    "Home": r"(?<!non-)(?<!out of )(?<!away from )\bhome\b|sleep|chore|housework|personal care",
    TRAVEL: r"travel|\btrip|commut|transport|driving",
    "Work": r"\bwork(ing|place)?\b|\bjob\b",
}


def episode_at_each_slice(episodes: pd.DataFrame, diaries: int, minutes: int) -> np.ndarray:
    """The row of `episodes` under way at the middle of each slice; -1 where there is none.

    Of two that overlap, the later to start wins. What runs past the end of the day goes on into
    the morning of the diary `carried_to`, under that diary's own episodes.
    """
    start, end = episodes["from"].to_numpy(), episodes["until"].to_numpy()
    over = np.flatnonzero((end > DAY) & (episodes["carried_to"].to_numpy() >= 0))
    rows = np.concatenate([over, np.lexsort((-end, start))])
    carried = np.arange(len(rows)) < len(over)
    diary = np.where(
        carried, episodes["carried_to"].to_numpy()[rows], episodes["diary"].to_numpy()[rows]
    )
    ends = np.where(carried, (end[rows] - 1e-6) % DAY, np.minimum(end[rows], DAY))
    first, last = (
        np.ceil(times / minutes - 0.5).astype(int) for times in (start[rows] * ~carried, ends)
    )
    counts = np.maximum(last - first, 0)
    offsets = diary * (DAY // minutes) + first - (np.cumsum(counts) - counts)
    winner = np.full(diaries * (DAY // minutes), -1, np.int32)
    ranks = np.repeat(np.arange(len(rows), dtype=np.int32), counts)
    np.maximum.at(winner, offsets[ranks] + np.arange(len(ranks)), ranks)
    return np.append(rows, -1).astype(np.int32)[winner].reshape(diaries, -1)


def coded(names: pd.Series) -> tuple[np.ndarray, list[str]]:
    """Each name's position among the distinct names, then that of "Not recorded" for row -1.

    Spellings that differ only in case are one name, unless they are single letters.
    """
    names = pd.concat([names.astype("str"), pd.Series([NOT_RECORDED])]).fillna(NOT_RECORDED)
    spelling = {
        name: usual if len(name) > 1 else name for name, usual in usual_spellings(names).items()
    }
    spelling = {
        name: NOT_RECORDED if usual == spelling[NOT_RECORDED] else usual
        for name, usual in spelling.items()
    }
    codes, distinct = pd.factorize(names.map(spelling), sort=True)
    return codes.astype(np.int32), list(distinct)


def place_of(activity: str) -> str:
    if activity == NOT_RECORDED:
        return activity
    fits = (place for place, words in _PLACES.items() if re.search(words, activity, re.IGNORECASE))
    return next(fits, "Other")


def by_time_spent(sequences: np.ndarray, names: list[str]) -> tuple[np.ndarray, tuple[str, ...]]:
    """Renumbered from the commonest state, without the states that never occur."""
    counts = np.bincount(sequences.ravel(), minlength=len(names))
    order = np.argsort(-counts, kind="stable")
    used = tuple(names[state] for state in order if counts[state])
    return np.argsort(order).astype(np.int16)[sequences], used


def distinct_rows(sequences: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The distinct rows, in an order that does not depend on the input's, and each row's place."""
    packed = np.ascontiguousarray(sequences, ">i2").view(f"V{2 * sequences.shape[1]}")[:, 0]
    _, firsts, places = np.unique(packed, return_index=True, return_inverse=True)
    return sequences[firsts], places


def spells(sequences: np.ndarray) -> np.ndarray:
    """Each run of a state once, so that only their order is left. Padded with -1."""
    begins = np.diff(sequences, axis=1, prepend=-1) != 0
    places = begins.cumsum(axis=1) - 1
    runs = np.full((len(sequences), places.max() + 1), -1, np.int16)
    runs[np.nonzero(begins)[0], places[begins]] = sequences[begins]
    return runs
