"""The Persons step: who is in each cluster, and each person's memberships."""

from typing import Any

import numpy as np
from scenarist.analysis.activities.study import ActivityStudy
from scenarist.components import controls
from scenarist.components.activities.patterns import cluster_swatches
from scenarist.components.downloads import download_button
from scenarist.components.graph import chart_card
from scenarist.components.layout import card, columns, finding, folded, message, row, stack
from scenarist.components.step import Panel, Step, View
from scenarist.components.tables import table
from scenarist.presentation.activities.charts import distribution_chart, strength_chart
from scenarist.presentation.activities.findings import persons_finding
from scenarist.presentation.activities.tables import FORMATS, distribution_table, membership_table

_SHOWN = 500
_SHARES = {"cluster": "Each cluster's make-up", "level": "Each group's clusters"}
_ORDERS = {"listed": "As in the files", "undecided": "Least decided first"}


def _finding(view: View[ActivityStudy]) -> Any:
    hint = "" if view.study.patterns.distributions else "Add a table of persons on the Data step."
    return stack(finding(persons_finding(view.study), hint), row(*cluster_swatches(view.study)))


def _distributions(view: View[ActivityStudy]) -> Any:
    known = {each.attribute.key: each for each in view.study.patterns.distributions}
    if not known:
        return None
    first = next(iter(known))
    shown = known.get(view.options.get("attribute", first), known[first])
    labels = {key: each.attribute.label for key, each in known.items()}
    by_level = view.options.get("shares") == "level"
    return stack(
        row(
            controls.select(view, "view.attribute", "Attribute", labels, default=first),
            controls.segmented(view, "view.shares", "Show", _SHARES, default="cluster"),
        ),
        columns(
            *(chart_card(distribution_chart(shown, crisp, by_level)) for crisp in (False, True))
        ),
        folded("As a table: fuzzy-weighted and (crisp)", table(distribution_table(shown))),
    )


def _strength(view: View[ActivityStudy]) -> Any:
    return chart_card(strength_chart(view.study))


def _memberships(view: View[ActivityStudy]) -> Any:
    diaries = view.study.diaries
    memberships = view.study.patterns.memberships
    sought = str(view.options.get("person") or "").strip()
    rows = np.flatnonzero(diaries.table["person"].str.contains(sought, case=False, regex=False))
    if view.options.get("order") == "undecided":
        rows = rows[np.argsort(memberships[rows].max(axis=1), kind="stable")]
    shown = rows[:_SHOWN]
    return card(
        "Each person's memberships",
        row(
            controls.text(view, "view.person", "Find a person"),
            controls.select(view, "view.order", "Order", _ORDERS, default="listed"),
        ),
        table(membership_table(diaries.table.iloc[shown], memberships[shown]), FORMATS)
        if len(shown)
        else message("No person's id has that in it."),
        note="A person's memberships add up to 1."
        + f" The first {_SHOWN} of {len(rows):,} are shown." * (len(rows) > _SHOWN),
        tools=download_button("Download all", "memberships"),
    )


STEP = Step(
    "persons",
    "Persons",
    (Panel(_finding), Panel(_distributions), Panel(_strength), Panel(_memberships)),
)
