"""The memo's section on congestion."""

from dataclasses import replace

from scenarist.analysis.scenarios.corridor_study import CorridorStudy
from scenarist.presentation.blocks import Block, Bullets, Heading, Table
from scenarist.presentation.congestion import charts, findings, tables
from scenarist.presentation.messages import sentences, worded
from scenarist.presentation.messages.scope import roadway_name
from scenarist.presentation.wording import capitalised

_WORST = 5
_MOST_LINKS = 12


def congestion_section(study: CorridorStudy, level: int = 1) -> list[Block]:
    """For one period, with every roadway. Its cautions are `Congestion.notes`."""
    blocks: list[Block] = [Heading("Congestion and its causes", level)]
    for one in (roadways := study.roadways()):
        if len(roadways) > 1:
            blocks.append(Heading(capitalised(roadway_name(one.corridor.scope.roadway)), level + 1))
        blocks += [b for b in _roadway(one) if b and not (isinstance(b, Table) and b.frame.empty)]
    return blocks


def _roadway(study: CorridorStudy) -> list[Block]:
    corridor, congestion = study.corridor, study.congestion
    heads = tables.bottleneck_table(study)
    blocks: list[Block] = [
        " ".join([findings.bottleneck_finding(study), *findings.route_findings(study)]),
        charts.bottleneck_contour(study),
        replace(heads, frame=heads.frame.drop(columns="Not seen", errors="ignore")),  # said below
        Bullets(sentences(congestion.notes, "document")) if congestion.notes else None,
        charts.demand_chart(study),
    ]
    if congestion.grid is not None:
        blocks += [findings.cause_finding(study), tables.cause_table(study)]
        blocks += [findings.impacts_finding(study), tables.impact_table(study, _WORST)]
    blocks += [findings.effects_finding(study), tables.effect_table(study)]
    if congestion.no_replay is None:
        blocks.append(tables.screening_table(study))
    elif congestion.grid is not None:
        blocks.append(f"No alternative is screened. {worded(congestion.no_replay, 'document')}")
    if corridor.ramps is not None:
        links = tables.balance_table(study)
        blocks.append(findings.balance_finding(corridor))
        blocks.append(links if len(links.frame) <= _MOST_LINKS else "balance.csv lists them.")
    return blocks
