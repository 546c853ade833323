"""Honour the scenarios and days that a study had before an upgrade."""

from dataclasses import replace

import numpy as np

from scenarist.analysis.clustering.criteria import cluster_means
from scenarist.analysis.clustering.results import Comparison
from scenarist.analysis.notes import note
from scenarist.analysis.scenarios.edit_settings import Edit
from scenarist.analysis.scenarios.editing import start_draft
from scenarist.analysis.scenarios.kept import Kept, KeptBasis
from scenarist.analysis.scenarios.observations import Observations
from scenarist.analysis.scenarios.record import DayRecord
from scenarist.analysis.scenarios.selecting import finish
from scenarist.analysis.scenarios.selection import SET_ASIDE, Selection

# An upgrade may admit or refuse a few dates. Past this share, the files have changed.
_OTHER_DATES = 0.1


def keep(
    fresh: Selection,
    kept: Kept | None,
    basis: KeptBasis,
    edits: tuple[Edit, ...],
    record: DayRecord,
    observations: Observations,
    comparison: Comparison,
) -> Selection:
    """The kept selection where it still applies and differs from the `fresh` one."""
    if kept is None or kept.basis != basis or edits[: len(kept.edits)] != kept.edits:
        return fresh
    dates = record.dates.date.tolist()
    if len(set(dates) ^ set(kept.members)) > _OTHER_DATES * len(dates):
        return fresh
    counts = np.bincount(observations.days, minlength=len(dates))
    rows = np.concatenate(
        [
            own if len(own := kept.members.get(date, ())) == count else [SET_ASIDE] * count
            for date, count in zip(dates, counts, strict=True)
        ]
    ).astype(int)
    if not (known := rows != SET_ASIDE).any():
        return fresh
    # Whatever is new joins the nearest scenario.
    points, (numbers, labels) = comparison.space.embedded(), np.unique_inverse(rows[known])
    apart = points[~known, None] - cluster_means(points[known], labels)
    rows[~known] = numbers[(apart**2).sum(axis=2).argmin(axis=1)]

    draft = start_draft(record, observations, kept.method, kept.k, rows)
    for scenario in kept.scenarios:
        draft.names[scenario.number] = scenario.name
        draft.counts[scenario.number] = max(len(scenario.days), 1)
        draft.chosen[scenario.number] = {
            dates.index(date): note("days.by_hand", reason=scenario.by_hand[date])
            if date in scenario.by_hand
            else note("days.kept")
            for date in scenario.days
            if date in dates
        }
    held = finish(draft, comparison, basis.day_rule, edits, len(kept.edits))
    return fresh if _outline(held) == _outline(fresh) else replace(held, kept=True)


def _outline(selection: Selection) -> object:
    days = [(scenario.name, day.day) for scenario, day in selection.representatives]
    return selection.observation_scenarios.tolist(), days
