"""The tables of the pages and the report."""

from collections.abc import Sequence

import pandas as pd

from scenarist.analysis.trajectories.results import Corridors, WholeTrips
from scenarist.analysis.trajectories.study import TrajectoryStudy
from scenarist.presentation.blocks import Table
from scenarist.presentation.trajectories.wording import cluster_name, compass, noun, time_unit
from scenarist.presentation.wording import listed


def clusters_table(study: TrajectoryStudy, most: int, rows: Sequence[int] | None = None) -> Table:
    """The first of these clusters; by default of all, each followed by its parts."""
    overview, clusters, units = study.overview, study.clusters, study.settings.units
    rows = clusters.nested() if rows is None else rows
    table, frame, detail = clusters.table.iloc[list(rows[:most])], overview.frame, clusters.detail
    unit = frame.unit(units, table["length"].median())
    typical = isinstance(detail, WholeTrips)
    length = f"{'Median length' if typical else 'Length'} ({unit.label})"
    shown = pd.DataFrame(
        {noun(clusters).capitalize(): [cluster_name(clusters, c) for c in table.index]}, table.index
    )
    shown["Trips"] = table["trips"]
    shared = "main_trips" in table and (table["main_trips"] != table["trips"]).any()
    if shared:
        shown["Mainly here"] = table["main_trips"]
    formats = {length: ",.1f" if unit.label in ("mi", "km") else ",.0f"}
    if isinstance(detail, WholeTrips | Corridors):
        shown["Share of trips"] = table["trips"] / len(clusters.labels)
        formats["Share of trips"] = ".1%"
    else:
        shown["From"] = frame.clock(table["start"].to_numpy()).astype("str").to_numpy()
        shown["Chance"], formats["Chance"] = table["chance"], ".0%"
    if frame.timed and "seconds" in table:
        label, seconds = time_unit(table["seconds"].median())
        time = f"{'Median time' if typical else 'Together'} ({label})"
        shown[time], formats[time] = table["seconds"] / seconds, ",.1f" if seconds > 1 else ",.0f"
    shown[length] = table["length"] * unit.factor
    if isinstance(detail, WholeTrips):
        if (table["parent"] >= 0).any():
            parents = clusters.table["trips"].reindex(table["parent"]).to_numpy()
            shown.insert(3, "Share of its parent", table["trips"] / parents)
            formats["Share of its parent"] = ".0%"
        if len(detail.rounds) > 1:
            shown["Round"] = table["round"]
        shown["Most typical trip"] = table["typical"]
    else:
        shown["Heading"] = [compass(degrees).capitalize() for degrees in table["heading"]]
    if isinstance(detail, Corridors):
        shown["Segments"] = table["segments"]
    elif not typical:
        members = clusters.members[clusters.members["cluster"].isin(table.index)]
        names = overview.table["trajectory"].iloc[members["trip"]]
        shown["Members"] = names.groupby(members["cluster"].to_numpy()).agg(listed, most=3)
    main = "the one that it follows farthest" if isinstance(detail, Corridors) else "its first"
    notes = [
        f"A trip can be in several {noun(clusters)}s. “Mainly here” counts it in {main}, as the "
        "downloads' cluster column does; their all_clusters column has every one." * bool(shared),
        "Chance is the share of groups this strong that trips at shifted times would give."
        * ("Chance" in shown),
        _first(most, len(rows), "cluster_summary.csv"),
    ]
    return Table(f"The {noun(clusters)}s", shown, formats, " ".join(filter(None, notes)))


def members_table(study: TrajectoryStudy, cluster: int, most: int) -> Table:
    members = study.clusters.members[study.clusters.members["cluster"] == cluster].head(most)
    own, frame = study.overview.table.iloc[members["trip"]].reset_index(), study.overview.frame
    unit = frame.unit(study.settings.units, own["length"].median())
    length = f"Length ({unit.label})"
    shown = pd.DataFrame({"Trip": own["trajectory"], length: own["length"] * unit.factor})
    if parts := study.clusters.nested(cluster):
        labels = study.clusters.labels_among(parts)[members["trip"]]
        shown.insert(1, "Part", study.clusters.table["label"].reindex(labels).fillna("").to_numpy())
    times = {"Starts": own["start"], "Ends": own["end"]} if frame.timed else {}
    if "joins" in members:
        times = {"Joins": members["joins"], "Leaves": members["leaves"]}
    for heading, seconds in times.items():
        shown[heading] = frame.clock(seconds.to_numpy()).astype("str")
    note = _first(most, study.clusters.table["trips"][cluster], "members.csv")
    return Table(
        f"The trips of {cluster_name(study.clusters, cluster)}", shown, {length: ",.1f"}, note
    )


def _first(most: int, total: int, file: str) -> str:
    return f"The first {most:,} of {total:,}; {file} has all." if total > most else ""
