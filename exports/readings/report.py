"""The section of a report that says what the data covers and what was wrong with it."""

import pandas as pd
from scenarist.analysis.readers import quality
from scenarist.analysis.readers.corridor import CorridorData
from scenarist.presentation.blocks import Block, Bullets, Heading, Table


def quality_section(data: CorridorData, level: int = 1) -> list[Block]:
    used = [report for report in data.files if report.content != "skip"]
    files = pd.DataFrame(
        [(r.source, r.format, r.rows) for r in used], columns=["File", "Read as", "Rows"]
    )
    files = files.groupby(["File", "Read as"], as_index=False).sum()
    return [
        Heading("Data and its quality", level),
        Bullets(quality.source_lines(data)),
        Table("Input files", files, {"Rows": ",.0f"}),
        quality.spans_chart(data),
        *(quality.coverage_chart(data, source) for source in data.coverage),
        quality.headline(data),
        Table("What was found in the data", quality.findings_summary(data), {"Count": ",.0f"}),
        "What was assumed:",
        Bullets(quality.assumptions(data)[:20]),
    ]
