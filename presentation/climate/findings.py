"""What the study found, in sentences."""

from scenarist.analysis.climate.lookup import Match
from scenarist.analysis.climate.matrix import Matrix
from scenarist.analysis.climate.parameters import parameter_for
from scenarist.analysis.climate.regions import REGIONS, UNKNOWN
from scenarist.analysis.climate.study import ClimateStudy
from scenarist.analysis.climate.tree import Tree
from scenarist.analysis.climate.zoning import RivalZonings, Zoning
from scenarist.analysis.notes import Note
from scenarist.presentation.messages import Reader, sentences, worded
from scenarist.presentation.titles import METHOD_NAMES
from scenarist.presentation.wording import counted, listed, lowered


def scope_finding(matrix: Matrix) -> str:
    placed, years = len(matrix.stations), matrix.years
    span = f", {'-'.join(map(str, dict.fromkeys(years)))}" if years else ""
    layout = "year by year (Type I)" if matrix.annual else "as long-term means (Type II)"
    return (
        f"{placed:,} of {placed + len(matrix.left_out):,} stations are placed, on "
        f"{counted(len(matrix.used), 'parameter')} {layout}{span}."
    )


def losses(matrix: Matrix) -> list[str]:
    """What was dropped, and why."""
    lines = [
        f"{parameter_for(key).label} is not used ({lowered(worded(why))})."
        for key, why in matrix.parameters["reason"].dropna().items()
        if why.code != "climate.not_chosen"
    ]
    if matrix.unused_rain:
        lines.append(
            "So the zones do not tell wet from dry. Add it to the parameters, to zone the "
            f"{counted(matrix.unused_rain, 'station')} with precipitation and their neighbours."
        )
    if len(reasons := matrix.left_out["reason"]):
        causes = reasons.map(_cause).value_counts()
        counts = (f"{count:,} where {cause.lower()}" for cause, count in causes.items())
        why = listed(counts, 4) if len(causes) > 1 else causes.index[0].lower()
        most = " That is most of them: choose fewer parameters or years."
        lines.append(
            f"{counted(len(reasons), 'station is', 'stations are')} left out: {why}."
            + most * (len(reasons) > len(matrix.stations))
        )
    return lines + sentences(matrix.notes)


def _cause(reason: Note) -> str:
    """The same for every station that lacks some years of one parameter."""
    if reason.code == "climate.missing_years":
        return f"{reason.values['label']} is missing in some years"
    return worded(reason)


def number_finding(tree: Tree) -> str:
    return f"The statistics suggest {tree.suggestion.k} zones."


def zones_finding(study: ClimateStudy) -> str:
    return (
        f"{study.zoning.k} zones hold {study.zoning.explained:.0%} of the variation in climate "
        f"among {len(study.matrix.stations):,} stations."
    )


def components_finding(tree: Tree) -> str:
    shares = tree.components.cumulative[1:3]
    if len(shares) < 2:
        return "The data has fewer than three dimensions, so the plot shows all of its variation."
    two, three = shares
    return f"Two principal components hold {two:.0%} of the variation, and three hold {three:.0%}."


def method_finding(rivals: RivalZonings, zoning: Zoning) -> str:
    scores = rivals.scores.set_index("method").rename(METHOD_NAMES)
    tight, apart = scores["r_squared_3_components"].idxmax(), scores["silhouette"].idxmax()
    return (
        f"{tight} gives the tightest zones on those components, and "
        f"{'also' if apart == tight else apart} the best separated. "
        f"{METHOD_NAMES[zoning.method]} is in use."
    )


def regions_finding(zoning: Zoning) -> list[str]:
    known, unknown = zoning.by_region[list(REGIONS)], int(zoning.by_region[UNKNOWN].sum())
    if not known.any(axis=None):
        return [
            "The customary regions cannot be drawn.",
            "They need each station's annual precipitation and freezing index.",
        ]
    crossing, within = ((known > 0).sum(axis=1) > 1).sum(), (known > 0).sum()
    verb = "cross" if crossing > 1 else "crosses"
    lines = [
        f"{crossing or 'None'} of the {zoning.k} zones {verb} a border between the customary "
        "regions.",
        f"The {within.idxmax().lower()} region alone spans {counted(within.max(), 'zone')}.",
    ]
    lacking = f"Precipitation or the freezing index is unknown at {counted(unknown, 'station')}."
    return lines + [lacking] * bool(unknown)


def site_finding(match: Match) -> str:
    return f"By its {match.by}, the site is in zone {match.zone + 1}."


def site_findings(study: ClimateStudy, reader: Reader) -> list[str]:
    return [
        " ".join([site_finding(match), *sentences(filter(None, [match.basis, match.caution]))])
        for match in study.site.matches
    ] + sentences(study.site.unused, reader)


def treatment(study: ClimateStudy, reader: Reader) -> list[str]:
    """What was dropped or assumed."""
    records = study.records
    return losses(study.matrix) + sentences([*records.notes, *records.assumptions], reader)


def summary(study: ClimateStudy) -> list[str]:
    matrix, tree, zoning = study.matrix, study.tree, study.zoning
    return [
        scope_finding(matrix),
        f"Used: {listed((parameter.label.lower() for parameter in matrix.used), 20)}.",
        *treatment(study, "command"),
        f"{number_finding(tree)} {worded(tree.suggestion.reason)}",
        f"{METHOD_NAMES[zoning.method]}: {zones_finding(study)}",
        " ".join(regions_finding(zoning)),
        *site_findings(study, "command"),
    ]
