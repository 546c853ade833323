from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Unpack

from scenarist.verbs.keywords import (
    Changes,
    Documents,
    FileArguments,
    Flag,
    Options,
    Pairs,
    Several,
    Text,
    items,
    lower,
    pairs,
)
from scenarist.verbs.result import Result

if TYPE_CHECKING:
    from scenarist.analysis.climate.study import ClimateStudy
    from scenarist.analysis.notes import Note


def climate(
    files: FileArguments = None,
    *,
    years: Annotated[Several, Flag("Such as 1980-1996. Default: the well covered.")] = None,
    layout: Annotated[Text, Flag("annual (Type I, the default) or mean (Type II).")] = None,
    method: Annotated[Text, Flag("average-kmeans (the default), average, kmeans, ward...")] = None,
    k: Annotated[int | None, Flag("The number of zones. Default: suggested.", "-k")] = None,
    parameters: Annotated[
        Several,
        Flag("Such as mean_temperature,precipitation. Default: all but the sparse."),
    ] = None,
    fill_pct: Annotated[
        int | None, Flag("The share of a station's years that may be estimated.")
    ] = None,
    estimate: Annotated[
        bool | None,
        Flag("Keep stations and precipitation that have gaps (yes).", "--estimate/--no-estimate"),
    ] = None,
    site: Annotated[Several, Flag("Look up a site by position.", metavar="LAT,LON")] = None,
    site_us: Annotated[
        Pairs, Flag("Look up a climate in US units, as mean_temperature=55,...")
    ] = None,
    site_metric: Annotated[Pairs, Flag("The same in metric units.")] = None,
    documents: Documents = True,
    **options: Unpack[Options],
) -> "Result[ClimateStudy]":
    """Group weather stations into pavement climate zones."""
    from scenarist.analysis.climate.parameters import parameter_named
    from scenarist.analysis.climate.site import parse_position
    from scenarist.verbs.running import run_study
    from scenarist.workspace.kinds.climate import KIND

    typed = site if isinstance(site, str | None) else ", ".join(map(str, site))
    position = {} if typed is None else parse_position(typed)
    climates = {"us": site_us, "metric": site_metric}
    changes: Changes = {
        "scope.years": years if isinstance(years, str | int | None) else "-".join(map(str, years)),
        "scope.layout": lower(layout),
        "scope.parameters": items(parameters),
        "scope.fill_pct": fill_pct,
        "scope.estimate": estimate,
        "choice.method": method,
        "choice.k": k,
        "site.latitude": position.get("latitude"),
        "site.longitude": position.get("longitude"),
        "site.climate": {system: _values(given) for system, given in climates.items() if given}
        or None,
    }

    def unmet(study: "ClimateStudy") -> Iterator["Note"]:
        if parameters:
            yield from (note for note in study.matrix.notes if note.code == "climate.no_parameter")
        for note in study.site.unused if position or site_us or site_metric else ():
            on_file = parameter_named(note.values.get("name", ""), study.records.parameters)
            if not (on_file and study.site.matches):
                yield note

    return run_study(KIND, {"files": files}, changes, options, documents=documents, unmet=unmet)


def _values(given: Pairs) -> dict[str, str]:
    several = items(given) if isinstance(given, str) else given
    return pairs(several, "A site's climate", "values as mean_temperature=55,precipitation=40")
