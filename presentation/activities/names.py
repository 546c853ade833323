"""What each cluster is called, and what sets its persons apart."""

from collections.abc import Sequence

import numpy as np
from scenarist.analysis.activities.attributes import NOT_STATED
from scenarist.analysis.activities.results import Distribution
from scenarist.analysis.activities.study import ActivityStudy
from scenarist.analysis.times import clock


def cluster_labels(study: ActivityStudy) -> list[str]:
    return [f"{number}. {name}" for number, name in enumerate(cluster_names(study), 1)]


def cluster_names(study: ActivityStudy) -> list[str]:
    typed = study.settings.choice.names
    return [typed.get(name, "").strip() or name for name in automatic_names(study)]


def automatic_names(study: ActivityStudy) -> list[str]:
    """After what the cluster does more of than others do, and when or for how long."""
    diaries, clusters = study.diaries, study.patterns.clusters
    days = np.array([cluster.day for cluster in clusters])
    hours = days.sum(axis=2) * diaries.slice_minutes / 60
    overall = np.array([cluster.share for cluster in clusters]) @ hours
    names: list[str] = []
    for day, own in zip(days, hours, strict=True):
        first = (own - overall).argmax()
        activity = diaries.activity_names[first]
        if len(activity) == 1 or activity.isdecimal():
            activity = f"Activity {activity}"
        if first == overall.argmax():
            name = f"{activity}, {own[first]:.0f} h"
        elif day[first].max() < 0.5:
            name = f"Mixed, led by: {activity}"
        else:
            start, end = _peak_period(day[first])
            when = f"{clock(diaries.edges[start])}–{clock(diaries.edges[end])}"
            name = f"{activity}, {'all day' if end - start == day.shape[1] else when}"
        names.append(f"{name} ({len(names) + 1})" if name in names else name)
    return names


def over_represented(distributions: Sequence[Distribution], cluster: int) -> tuple[str, ...]:
    """The three levels that are commoner in the cluster than in the sample by the most."""
    found = []
    for each in distributions:
        own = each.fuzzy[:, cluster] / each.fuzzy[:, cluster].sum()
        overall = each.fuzzy.sum(axis=1)
        excess = np.where(np.array(each.attribute.levels) == NOT_STATED, 0, own - overall)
        level = excess.argmax()
        if each.attribute.recognised and excess[level] >= 0.05:
            words = f"{each.attribute.label}: {each.attribute.levels[level]}"
            shares = f"{own[level]:.0%}, against {overall[level]:.0%} of all"
            found.append((excess[level], f"{words} ({shares})"))
    return tuple(words for _, words in sorted(found, reverse=True)[:3])


def _peak_period(shares: np.ndarray) -> tuple[int, int]:
    """The slices that hold the peak, out to where the share last is half of it, past short dips."""
    high = np.flatnonzero(shares >= shares.max() / 2)
    stretches = np.split(high, np.flatnonzero(np.diff(high) > 1 + len(shares) // 12) + 1)
    longest = max(stretches, key=len)
    return longest[0], longest[-1] + 1
