"""The study's findings in sentences, the same on the screen, in the report and on the terminal."""

from collections.abc import Sequence

import numpy as np

from scenarist.analysis.activities.attributes import Attribute
from scenarist.analysis.activities.results import WEAK_SILHOUETTE, Distribution, Importance
from scenarist.analysis.activities.study import ActivityStudy
from scenarist.analysis.times import clock
from scenarist.presentation.activities.names import cluster_labels, cluster_names
from scenarist.presentation.messages import Reader, sentences, worded
from scenarist.presentation.messages.activities import LEFT_OUT
from scenarist.presentation.wording import counted, listed, lowered

UNDECIDED = 0.6
_NEGLIGIBLE = 0.01  # of rho-squared


def diaries_finding(study: ActivityStudy, reader: Reader = "page") -> list[str]:
    diaries = study.diaries
    lines = [
        f"The study has {counted(len(diaries.table), 'diary', 'diaries')}, of which "
        f"{len(diaries.activities):,} are distinct.",
        f"They record {counted(len(diaries.activity_names), 'activity', 'activities')} in "
        f"{diaries.activities.shape[1]} slices of {diaries.slice_minutes} minutes, from "
        f"{clock(diaries.edges[0])}. "
        + ("Shares use the survey's weights." if diaries.weighted else "Each diary counts once."),
    ]
    if len(diaries.left_out):
        reasons = diaries.left_out["reason"].value_counts()
        why = listed(
            f"{count:,} ({lowered(LEFT_OUT[reason])})" for reason, count in reasons.items()
        )
        lines.append(f"Left out: {why}.")
    return [*lines, *sentences(diaries.notes, reader)]


def k_finding(study: ActivityStudy) -> list[str]:
    sweep = study.sweep
    own, best = study.patterns.partition, sweep.partitions[sweep.highest_silhouette]
    lines = [
        f"{own.k} clusters have an average silhouette of {own.silhouette:.2f} and a Dunn's "
        f"coefficient of {own.dunn:.2f}.",
        f"That is the highest silhouette from k = 2 to {max(sweep.partitions)}."
        if own.k == best.k
        else f"At k = {best.k} the silhouette is higher by {best.silhouette - own.silhouette:.3f}.",
    ]
    if best.k < own.k and (hidden := sweep.drawn_out(own.k, best.k)):
        names = cluster_names(study)
        clear = listed(f"“{names[c]}” ({own.shares[c]:.0%} of persons)" for c in hidden)
        lines[-1] += f" But that k mixes {clear} with varied days."
    if own.silhouette < WEAK_SILHOUETTE:
        lines.append("Below 0.25 the clusters are weak: the diaries vary without clear groups.")
    if collapsed := [k for k in sweep.partitions if k not in sweep.usable]:
        lines.append(f"Clusters collapse into one another at k = {listed(collapsed)}: not offered.")
    if not own.converged:
        lines.append("The memberships were still changing slightly when the search stopped.")
    if sweep.location_weight:
        lines.append(f"The kind of place makes up {sweep.location_weight:.0%} of a match.")
    if sweep.sampled:
        lines.append(
            f"The clusters were fitted to {np.count_nonzero(sweep.fit_weights):,} distinct diaries "
            "drawn by weight, and every other diary was aligned with those."
        )
    return lines


def patterns_finding(study: ActivityStudy) -> list[str]:
    diaries, patterns = study.diaries, study.patterns
    largest = patterns.clusters[0]
    undecided = np.average(patterns.memberships.max(axis=1) < UNDECIDED, weights=diaries.weights)
    loose = [cluster.number for cluster in patterns.clusters if cluster.silhouette < 0]
    caution = (
        f"{'Clusters' if len(loose) > 1 else 'Cluster'} {listed(loose)} "
        f"{'have silhouettes' if len(loose) > 1 else 'has a silhouette'} below 0: varied days that "
        "fit nowhere else, rather than one pattern."
    )
    return [
        f"{len(patterns.clusters)} daily patterns describe "
        f"{counted(len(diaries.table), 'diary', 'diaries')}; the largest has {largest.share:.0%} "
        "of persons.",
        f"{undecided:.1%} of persons lie between patterns (no membership reaches {UNDECIDED}).",
        *[caution] * bool(loose),
    ]


def penalties_finding(study: ActivityStudy) -> list[str]:
    comparison, k = study.penalties, study.patterns.partition.k
    low, high = (sweep.partitions[k] for sweep in comparison.sweeps.values())
    sample = f"Both were run on the same {comparison.rows:,} distinct diaries, drawn by weight."
    if collapsed := [name for name, p in (("low", low), ("high", high)) if p.collapsed]:
        return [f"Under {listed(collapsed)} gap penalties, {k} clusters collapse into one another."]
    return [
        f"Low and high gap penalties put {comparison.agreement[k]:.0%} of persons in the same "
        "cluster.",
        "Low penalties find the same activities at shifted times alike; high ones compare diaries "
        f"more nearly hour by hour. Their silhouettes are {low.silhouette:.2f} and "
        f"{high.silhouette:.2f}.",
        *[sample] * comparison.sampled,
    ]


def telling_attributes(study: ActivityStudy) -> list[Attribute]:
    """The recognised ones, first those whose groups differ most in cluster (by Cramér's V)."""

    def strength(each: Distribution) -> float:
        chance = np.outer(each.fuzzy.sum(axis=1), each.fuzzy.sum(axis=0))
        departure = ((each.fuzzy - chance)[chance > 0] ** 2 / chance[chance > 0]).sum()
        return departure / (min(chance.shape) - 1)

    known = [each for each in study.patterns.distributions if each.attribute.recognised]
    return [each.attribute for each in sorted(known, key=strength, reverse=True)]


def persons_finding(study: ActivityStudy) -> str:
    if not (leading := telling_attributes(study)[:2]):
        return "No age, gender, employment or income was found for these persons."
    return f"The clusters' persons differ most in {listed(f'“{each.label}”' for each in leading)}."


def model_finding(study: ActivityStudy, reader: Reader = "page") -> list[str]:
    model = study.model
    if model.logit is None:
        assert model.obstacle
        return ["There is no membership model.", worded(model.obstacle, reader)]
    accuracy = model.logit.accuracy
    attributes = listed((attribute.label.lower() for attribute in model.logit.attributes), 14)
    return [
        f"The model names the right cluster for {accuracy.hit_rate:.0%} of persons that it was not "
        f"fitted to; always naming the largest gives {accuracy.baseline_hit_rate:.0%}.",
        f"It is a multinomial logit on {attributes}, tested on each of {accuracy.folds} groups of "
        "households in turn.",
    ]


def importance_finding(study: ActivityStudy) -> list[str]:
    """The attributes in the order of what is lost without each."""
    ranked, logit = study.importance, study.model.logit
    if logit is None:
        return []
    mattering = [each for each in ranked if each.matters]
    # Twins stand in for each other, so neither is missed.
    most = max(each.alone for each in ranked)
    covered = [e for e in ranked if not e.matters and e.alone > max(most / 4, _NEGLIGIBLE)]
    idle = [each for each in ranked if each not in mattering + covered]
    lines = ["No one attribute is missed when it is left out of the model."]
    if mattering:
        first, *rest = mattering
        lead = " by far" * (not rest or first.loss > 2 * rest[0].loss)
        then = f", then {_attributes(rest[:3])}" * bool(rest)
        lost = first.loss / max(logit.accuracy.rho_squared, first.loss)
        lines = [
            f"{first.attribute.label} adds most to the model{lead}{then}.",
            f"Without {_attributes([first])}, the model explains {lost:.0%} less.",
        ]
    if covered:
        lines.append(f"Others stand in for {_attributes(covered)}, which would be useful alone.")
    if idle:
        lines.append(f"Nothing beyond chance is lost without {_attributes(idle, 'or')}.")
    return lines


def _attributes(ranked: Sequence[Importance], last: str = "and") -> str:
    return listed((each.attribute.label.lower() for each in ranked), 14, last)


def prediction_finding(study: ActivityStudy, reader: Reader = "page") -> list[str]:
    if not (count := len(study.prediction.persons)):
        return []
    whom = f"{counted(count, 'person')} of the survey without a usable diary"
    whom = counted(count, "new person") if study.prediction.new else whom
    notes = sentences(study.prediction.notes, reader)
    return [f"Memberships and a drawn cluster are given to {whom}.", *notes]


def summary(study: ActivityStudy) -> list[str]:
    labelled = zip(study.patterns.clusters, cluster_labels(study), strict=True)
    return [
        *diaries_finding(study, "command"),
        *k_finding(study),
        *(f"  {cluster.share:4.0%}  {label}" for cluster, label in labelled),
        model_finding(study, "command")[0 if study.model.logit else 1],
        *importance_finding(study)[:1],
        *prediction_finding(study, "command"),
    ]
