"""How well the chosen days stand for all days, and what a further day would buy."""

from typing import Any

from scenarist.analysis.scenarios.charts.fidelity import (
    curve_chart,
    distribution_chart,
    location_chart,
)
from scenarist.analysis.scenarios.fidelity import Fidelity
from scenarist.analysis.scenarios.findings import (
    fidelity_finding,
    fidelity_key,
    held_out_finding,
    next_day_finding,
)
from scenarist.analysis.scenarios.tables import fidelity_table
from scenarist.components.graph import chart_card
from scenarist.components.layout import bullets, card, columns, note, stack
from scenarist.components.step import View
from scenarist.components.tables import table


def fidelity_panel(view: View) -> Any:
    study, selection, units = view.study.corridor, view.study.selection, view.study.settings.units
    fidelity: Fidelity = view.study.fidelity
    in_use = 1 + [approach.key for approach in fidelity.approaches].index(fidelity.in_use.key)
    return stack(
        card(
            "How well do these days stand for all days?",
            table(*fidelity_table(study, fidelity, units), [in_use]),
            note(fidelity_key(fidelity)),
            note=fidelity_finding(fidelity),
        ),
        columns(
            chart_card(distribution_chart(study, selection, fidelity, units)),
            chart_card(location_chart(study, fidelity)),
        ),
    )


def curve_panel(view: View) -> Any:
    curve, selection, fidelity = (
        getattr(view.study, n) for n in ("day_curve", "selection", "fidelity")
    )
    delays = (False, True) if fidelity.measure == "travel_time" else (False,)
    sentences = filter(None, [next_day_finding(curve, selection), held_out_finding(curve)])
    return stack(
        columns(*(chart_card(curve_chart(curve, selection, fidelity, delay)) for delay in delays)),
        card("One more day, and other weeks", bullets(sentences)),
    )
