"""The Persons step: who is in each cluster, and each person's memberships."""

import zlib
from typing import Any

import numpy as np

from scenarist.analysis.activities.study import ActivityStudy
from scenarist.components.activities.clusters import k_remedy
from scenarist.components.activities.patterns import cluster_swatches
from scenarist.components.downloads import download_button
from scenarist.components.graph import chart_card, graph
from scenarist.components.layout import card, columns, finding, folded, message, note, row, stack
from scenarist.components.step import Step, View
from scenarist.components.tables import table
from scenarist.presentation.activities.charts import distribution_chart, strength_chart
from scenarist.presentation.activities.findings import persons_finding, telling_attributes
from scenarist.presentation.activities.names import cluster_labels, name_keys
from scenarist.presentation.activities.tables import FORMATS, distribution_table, membership_table
from scenarist.presentation.wording import counted

_SHOWN = 500
_SHARES = {"cluster": "Each cluster's make-up", "level": "Each group's clusters"}
_ORDERS = {
    "listed": "As in the files",
    "undecided": "Least decided first",
    "firm": "Most decided first",
}


def _finding(view: View[ActivityStudy]) -> Any:
    hint = "" if view.study.patterns.distributions else "Add a table of persons on the Data step."
    return stack(finding(persons_finding(view.study), hint), row(*cluster_swatches(view.study)))


def _distributions(view: View[ActivityStudy]) -> Any:
    known = {each.attribute.key: each for each in view.study.patterns.distributions}
    if not known:
        return None
    first = next((each.key for each in telling_attributes(view.study)), next(iter(known)))
    shown = known.get(view.options.get("attribute", first), known[first])
    labels = {key: each.attribute.label for key, each in known.items()}
    by_level = view.options.get("shares") == "level"
    return stack(
        row(
            view.select("view.attribute", "Attribute", labels, default=first),
            view.segmented("view.shares", "Show", _SHARES, default="cluster"),
        ),
        columns(
            *(chart_card(distribution_chart(shown, crisp, by_level)) for crisp in (False, True))
        ),
        folded("As a table: fuzzy-weighted and (crisp)", table(distribution_table(shown))),
    )


def _strength(view: View[ActivityStudy]) -> Any:
    chart = strength_chart(view.study)
    return folded(chart.title, note(chart.note), graph(chart))


def _memberships(view: View[ActivityStudy]) -> Any:
    study, memberships = view.study, view.study.patterns.memberships
    # A pattern is picked by its name's key, so the choice follows it or goes with it.
    patterns = dict(zip(name_keys(study), cluster_labels(study), strict=True))
    sought, pattern = str(view.options.get("person") or "").strip(), view.options.get("pattern")
    wanted = study.diaries.table["person"].str.contains(sought, case=False, regex=False).to_numpy()
    if pattern in patterns:
        wanted = wanted & (memberships.argmax(axis=1) == list(patterns).index(pattern))
    rows, order = np.flatnonzero(wanted), view.options.get("order")
    if order in ("undecided", "firm"):
        highest = memberships[rows].max(axis=1)
        rows = rows[np.argsort(highest if order == "undecided" else -highest, kind="stable")]
    # Another list opens at its first page.
    listing = f"{zlib.crc32(rows.tobytes()):x}"
    starts = {f"{listing}-{start}": start for start in range(0, len(rows), _SHOWN)}
    pages = {key: f"{at + 1:,} to {min(at + _SHOWN, len(rows)):,}" for key, at in starts.items()}
    shown = rows[starts.get(view.options.get("page", ""), 0) :][:_SHOWN]
    return card(
        "Each person's memberships",
        row(
            view.select("view.pattern", "Pattern", patterns, placeholder="All", w=340),
            view.text("view.person", "Find a person"),
            view.select("view.order", "Order", _ORDERS, default="listed"),
            view.select(
                "view.page", "Rows", pages, default=f"{listing}-0", disabled=len(pages) < 2
            ),
        ),
        table(membership_table(study.diaries.table.iloc[shown], memberships[shown]), FORMATS)
        if len(shown)
        else message("No person here has that in their id."),
        note=f"{counted(len(rows), 'diary', 'diaries')}. A person's memberships add up to 1.",
        tools=download_button("Download all", "memberships"),
    )


STEP = Step("persons", "Persons", _finding, k_remedy, _distributions, _memberships, _strength)
