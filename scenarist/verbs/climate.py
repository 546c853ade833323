from typing import TYPE_CHECKING, Annotated, Unpack

from scenarist.analysis.errors import InputError
from scenarist.verbs.keywords import (
    Changes,
    Documents,
    Files,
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


def climate(
    files: Files = None,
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
    site: Annotated[Several, Flag("Look up a site by position.", metavar="LAT,LON")] = None,
    site_us: Annotated[
        Pairs, Flag("Look up a climate in US units, as mean_temperature=55,...")
    ] = None,
    site_metric: Annotated[Pairs, Flag("The same in metric units.")] = None,
    documents: Documents = True,
    **options: Unpack[Options],
) -> "Result[ClimateStudy]":
    """Group weather stations into pavement climate zones."""
    from scenarist.verbs.running import run_study
    from scenarist.workspace.kinds.climate import KIND

    position = items(site)
    if position is not None and len(position) != 2:
        raise InputError(
            "settings.flag_form",
            flag="--site",
            form="a latitude and a longitude, as 38.9,-77.0",
            given=site,
        )
    climates = {"us": site_us, "metric": site_metric}
    changes: Changes = {
        "scope.years": years if isinstance(years, str | int | None) else "-".join(map(str, years)),
        "scope.layout": lower(layout),
        "scope.parameters": items(parameters),
        "scope.fill_pct": fill_pct,
        "choice.method": method,
        "choice.k": k,
        "site.latitude": position and position[0],
        "site.longitude": position and position[1],
        "site.climate": {system: _values(given) for system, given in climates.items() if given}
        or None,
    }
    return run_study(KIND, {"files": files}, changes, options, documents=documents)


def _values(given: Pairs) -> dict[str, str]:
    several = items(given) if isinstance(given, str) else given
    return pairs(several, "A site's climate", "values as mean_temperature=55,precipitation=40")
