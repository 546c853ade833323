"""Data quality on the Data step of a corridor study."""

from typing import Any

from scenarist.analysis.scenarios.study import ScenarioStudy
from scenarist.components.graph import chart_card
from scenarist.components.layout import bullets, card, finding, folded, stack
from scenarist.components.step import View
from scenarist.components.tables import table
from scenarist.presentation.readings import quality
from scenarist.presentation.readings.charts import coverage_chart, spans_chart

_DETAIL = {
    "source": "Source",
    "station": "Station",
    "file": "File",
    "finding": "Finding",
    "count": "Count",
    "example": "First example",
}


def _overview(view: View[ScenarioStudy]) -> Any:
    data = view.study.data
    lines = quality.source_lines(data)
    if not lines:
        return None
    return stack(finding(quality.headline(data), *lines), chart_card(spans_chart(data)))


def _coverage(view: View[ScenarioStudy]) -> Any:
    data = view.study.data
    charts = [coverage_chart(data, source) for source in data.coverage]
    return stack(*map(chart_card, charts)) if charts else None


def _findings(view: View[ScenarioStudy]) -> Any:
    data = view.study.data
    summary, assumed = quality.findings_summary(data), quality.assumptions(data, "page")
    found = None
    if len(summary):
        detail = quality.findings_table(data).replace({"source": quality.SOURCE_NAMES})
        each = table(detail[list(_DETAIL)].rename(columns=_DETAIL), {"Count": ",.0f"})
        found = card(
            "What was found in the data",
            table(summary, {"Count": ",.0f"}),
            folded("By station and file", each),
            note="A missing reading is never taken as zero, and a filled one never as observed.",
        )
    return stack(found, card("What was assumed", bullets(assumed[:40])) if assumed else None)


QUALITY_PANELS = (_overview, _coverage, _findings)
