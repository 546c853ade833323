"""What each cluster is called, and what sets its persons apart."""

from collections.abc import Sequence

import numpy as np

from scenarist.analysis.activities.attributes import NOT_STATED
from scenarist.analysis.activities.results import Diaries, Distribution, FuzzyPartition
from scenarist.analysis.activities.study import ActivityStudy
from scenarist.analysis.times import clock

_MIXED = "Mixed"


def cluster_labels(study: ActivityStudy) -> list[str]:
    return [f"{number}. {name}" for number, name in enumerate(cluster_names(study), 1)]


def cluster_names(study: ActivityStudy) -> list[str]:
    typed = study.settings.choice.names
    automatic = automatic_names(study.diaries, study.patterns.partition)
    return [
        typed.get(key, "").strip() or name
        for key, name in zip(name_keys(study), automatic, strict=True)
    ]


def name_keys(study: ActivityStudy) -> list[str]:
    """Where each cluster's typed name is kept in the settings, or is to be.

    A name typed at another k goes to that cluster's largest part, if that is most of a cluster
    here: so after a merge it is the larger part's. Where other settings have changed the hours
    in an automatic name, the typed one goes to the only cluster that has the same activity.
    """
    diaries, sweep, own = study.diaries, study.sweep, study.patterns.partition
    automatic = automatic_names(diaries, own)
    waiting = {key for key, name in study.settings.choice.names.items() if name.strip()}
    keys: dict[int, str] = {}
    for k in sorted(sweep.usable, key=lambda k: abs(k - own.k)) if waiting else ():
        overlaps = sweep.overlaps(k, own.k)
        for key, parts in zip(automatic_names(diaries, sweep.partitions[k]), overlaps, strict=True):
            heir = int(parts.argmax())
            if key in waiting and parts[heir] > overlaps[:, heir].sum() / 2:
                keys.setdefault(heir, key)
            waiting.discard(key)
    leads = [name.rpartition(", ")[0] for name in automatic]
    for key in sorted(waiting):
        if (lead := key.rpartition(", ")[0]) != _MIXED and leads.count(lead) == 1:
            keys.setdefault(leads.index(lead), key)
    return [keys.get(cluster, name) for cluster, name in enumerate(automatic)]


def automatic_names(diaries: Diaries, partition: FuzzyPartition) -> list[str]:
    """After what the cluster does more of than others do, and when or for how long."""
    hours = partition.days.sum(axis=2) * diaries.slice_minutes / 60
    overall = partition.shares @ hours
    names: list[str] = []
    for day, own in zip(partition.days, hours, strict=True):
        first = (own - overall).argmax()
        activity = diaries.activity_names[first]
        if len(activity) == 1 or activity.isdecimal():
            activity = f"Activity {activity}"
        if first == overall.argmax():
            name = f"{activity}, {own[first]:.0f} h"
        elif day[first].max() < 0.5:
            name = f"{_MIXED}, led by: {activity}"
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
