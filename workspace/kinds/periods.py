"""A kind whose downloads, summary and charts cover every period of the study."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial, update_wrapper
from typing import Any

import pandas as pd

from scenarist.analysis.scenarios.calibration.study import SimulationStudy
from scenarist.exports.files import Content, Files
from scenarist.presentation.charts import Chart
from scenarist.workspace.kinds import kind_named
from scenarist.workspace.kinds.kind import Kind, Output
from scenarist.workspace.settings_file import settings_text

# These say their period even where there is only one, so that a script need not ask.
_ALWAYS_LABELLED = ("scenarios.csv", "days.csv")
# These are filled in for one period at a time.
_NEVER_JOINED = ("calibration_template.csv", "links_template.csv")


def over_periods(kind: Kind[Any], *, whole: Collection[str], settings: bool = True) -> Kind[Any]:
    """`whole` names the outputs that already cover the project, or do not depend on a period.

    With `settings`, each period's folder has a settings.toml of that period alone.
    """
    first, *rest = (
        each if each.name in whole else _through(_joined, each) for each in kind.outputs
    )
    if settings:
        first = _through(_with_settings, first)
    return replace(
        kind,
        outputs=(first, *rest),
        summary=partial(_summary, kind.summary),
        charts=partial(_charts, kind.charts),
    )


def folder_of(study: SimulationStudy) -> str:
    return study.period.replace(":", "")


def _through(wrapper: Callable[..., Files], output: Output[Any]) -> Output[Any]:
    return replace(output, files=update_wrapper(partial(wrapper, output.files), output.files))


def _joined(files_of: Callable[[SimulationStudy], Files], study: SimulationStudy) -> Files:
    """Each period's own files in its folder, and above them each table for all periods."""
    periods = study.periods()
    files: dict[str, Content] = {}
    tables: dict[str, list[pd.DataFrame]] = {}
    for period in periods:
        for name, content in files_of(period).items():
            joins = len(periods) > 1 and "/" not in name and name not in _NEVER_JOINED
            if isinstance(content, pd.DataFrame) and (joins or name in _ALWAYS_LABELLED):
                content = content.assign(period=period.period)
                tables.setdefault(name, []).append(content)
            files[f"{folder_of(period)}/{name}" if len(periods) > 1 else name] = content
    return files | {name: pd.concat(own, ignore_index=True) for name, own in tables.items()}


def _with_settings(files_of: Callable[[SimulationStudy], Files], study: SimulationStudy) -> Files:
    def text(period: SimulationStudy) -> str:
        alone = period.settings.model_copy(update={"other_periods": {}})
        return settings_text(kind_named("scenarios"), alone, {})

    periods = study.periods() if study.settings.other_periods else []
    return {
        **files_of(study),
        **{f"{folder_of(p)}/settings.toml": text(p) for p in periods},
    }


def _summary(
    lines_of: Callable[[SimulationStudy], Sequence[str]], study: SimulationStudy
) -> list[str]:
    lines = [line for period in study.periods() for line in ("", *lines_of(period))]
    return lines[1:]


def _charts(
    charts_of: Callable[[SimulationStudy], Mapping[str, Chart | None]], study: SimulationStudy
) -> dict[str, Chart | None]:
    """A chart's plain name is that of the period in view."""
    periods = study.periods() if study.settings.other_periods else []
    return dict(charts_of(study)) | {
        f"{name} {period.period}": chart
        for period in periods
        for name, chart in charts_of(period).items()
    }
