import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Unpack

from scenarist.analysis.errors import InputError
from scenarist.verbs.keywords import (
    Changes,
    Documents,
    Flag,
    Location,
    Options,
    Pairs,
    Several,
    pairs,
    shared_changes,
)
from scenarist.verbs.result import Result

if TYPE_CHECKING:
    from scenarist.workspace.sumo.study import SavedSumoStudy

_ALTERNATIVE = (
    "One to run in the fitted models, such as added_lane=1@S08..S10, wider_bottleneck=12, "
    "faster_clearance=30, ramp_metering@S05/900 or growth=5; or standard. Repeatable."
)
_FORM = re.compile(
    r"(?P<kind>[a-z_-]+)(=(?P<size>[^@/]+?)%?)?(@(?P<first>.+?)(\.\.(?P<last>.+?))?)?"
    r"((?<=.)/(?P<meter_vph>\d+))?"
)
Schemes = Annotated[Several, Flag(_ALTERNATIVE, metavar="KIND", repeatable=True)]
DesignYear = Annotated[int | None, Flag("Also give each day in this future year.")]
Growth = Annotated[float | None, Flag("Growth in demand to the design year, in percent a year.")]
EntryGrowth = Annotated[
    Pairs,
    Flag("Another rate where traffic joins. Repeatable.", metavar="STATION=PCT", repeatable=True),
]


def simulate(
    folder: Annotated[
        Location | Result[Any], Flag("The folder that `scenarist select` wrote.", metavar="DIR")
    ],
    *,
    alternative: Schemes = None,
    design_year: DesignYear = None,
    growth: Growth = None,
    entry_growth: EntryGrowth = None,
    documents: Documents = False,
    **options: Unpack[Options],
) -> "Result[SavedSumoStudy]":
    """Build a SUMO model of each representative day, fit it, judge it, and try alternatives."""
    from scenarist.exports.files import write_files
    from scenarist.verbs.running import Scratch, finished, given, progress_of
    from scenarist.workspace.out_folder import latest
    from scenarist.workspace.settings_file import SETTINGS_NAME, read_settings
    from scenarist.workspace.sumo.run import KIND, SumoRun

    scratch, start = Scratch(), KIND.settings()
    saved = scratch.folder if isinstance(folder, Result) else Path(folder)
    if isinstance(folder, Result):
        from scenarist.workspace.kinds.scenarios import KIND as SELECT

        for name in ("bands", "model_inputs"):
            write_files(SELECT.output(name).files(folder.study), saved)
        start = folder.study.settings
    path = Path(options.get("settings") or latest(saved / SETTINGS_NAME))
    if options.get("settings") or path.is_file():
        start = read_settings(path, KIND).settings
    changes: Changes = {
        "modelling.fit": True,
        "schemes": schemes_of(alternative),
        **growth_changes(design_year, growth, entry_growth),
        **shared_changes(options, ("calibration", "reading")),
    }
    settings = start.changed(given(changes))
    run = SumoRun(saved, settings, scratch.folder, progress_of(options))
    if isinstance(folder, Result):
        run.usual_folder = Path("results", "simulation")
    return finished(run, scratch, options, documents=documents)


def growth_changes(design_year: int | None, growth: float | None, entries: Pairs) -> Changes:
    rates = pairs(entries, "--entry-growth", "STATION=PCT", last_sign=True)
    return {
        "growth.design_year": design_year,
        "growth.rate_pct": growth,
        "growth.entry_pct": rates or None,
    }


def schemes_of(given: Several) -> dict[str, Any] | None:
    """One of a standard size and place is named as the screening names it."""
    from scenarist.analysis.scenarios.congestion.replay import STANDARD_SIZES
    from scenarist.analysis.scenarios.simulator_settings import SCHEME_SIZES, Scheme
    from scenarist.presentation.modelling.report import scheme_name

    if given is None:
        return None
    schemes: dict[str, Any] = {}
    for text in map(str, [given] if isinstance(given, str) else given):
        for each in STANDARD_SIZES if text == "standard" else [text.strip()]:
            found = _FORM.fullmatch(each)
            if not found or (kind := found["kind"].replace("-", "_")) not in SCHEME_SIZES:
                raise InputError("modelling.scheme_form", given=text, kinds=list(SCHEME_SIZES))
            parts = {key: value for key, value in found.groupdict().items() if value}
            scheme = Scheme.parse(parts | {"kind": kind})
            screened = len(parts) == 1 and kind in STANDARD_SIZES
            schemes[kind if screened else scheme_name(scheme)] = scheme.model_dump()
    return schemes
