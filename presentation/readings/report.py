"""What the data covers and what was wrong with it, for a report and for the terminal."""

import pandas as pd

from scenarist.analysis.readers.corridor import CorridorData
from scenarist.presentation.blocks import Block, Bullets, Heading, Table
from scenarist.presentation.charts import Chart
from scenarist.presentation.file_reports import read_as, totals_text
from scenarist.presentation.messages import worded
from scenarist.presentation.readings import quality
from scenarist.presentation.readings.charts import coverage_chart, spans_chart
from scenarist.presentation.wording import counted


def quality_section(data: CorridorData) -> list[Block]:
    used = [report for report in data.files if report.used]
    files = pd.DataFrame(
        [(r.source, read_as(r), r.rows, totals_text(r)) for r in used],
        columns=["File", "Read as", "Rows", "Totals"],
    )
    files = files.groupby(["File", "Read as"], as_index=False).agg(
        {
            "Rows": "sum",
            "Totals": lambda own: own.iloc[0] if len(own) == 1 else counted(len(own), "table"),
        }
    )
    return [
        Heading("Data and its quality"),
        Bullets(quality.source_lines(data)),
        Table("Input files", files, {"Rows": ",.0f"}),
        *quality_charts(data).values(),
        quality.headline(data),
        Table("What was found in the data", quality.findings_summary(data), {"Count": ",.0f"}),
        "What was assumed:",
        Bullets(quality.assumptions(data, "document")[:20]),
    ]


def quality_charts(data: CorridorData) -> dict[str, Chart | None]:
    coverage = {f"{source}_coverage": coverage_chart(data, source) for source in data.coverage}
    return {"spans": spans_chart(data), **coverage}


def summary(data: CorridorData) -> list[str]:
    formats = pd.Series([read_as(r) for r in data.files if r.used]).value_counts()
    skipped = [r for r in data.files if not r.used][:5]
    found = quality.findings_summary(data).to_numpy()
    return [
        *(f"Read {counted(count, 'table')} as: {name}" for name, count in formats.items()),
        *(f"  {r.name}: {totals_text(r)}" for r in [r for r in data.files if r.totals][:12]),
        *(f"{report.name}: {worded(report.notes[0], 'command')}" for report in skipped),
        *quality.source_lines(data),
        quality.headline(data),
        *(f"  {source}: {what}, {n:,} ({done.lower()})" for source, what, done, n, *_ in found),
        *quality.assumptions(data, "command")[:20],
    ]
