"""The steps of FHWA's method: how far each has got, and the sections that show it."""

from collections.abc import Mapping, Sequence
from typing import Literal

import pandas as pd

from scenarist.analysis.scenarios.assembly.shared_dates import USUAL_FLOOR
from scenarist.analysis.scenarios.calibration.study import SimulationStudy
from scenarist.presentation.alternatives.findings import base_cautions, missing_text
from scenarist.presentation.blocks import Table
from scenarist.presentation.calibration.faults import meets_fhwa
from scenarist.presentation.wording import counted, listed

Part = Literal[
    "scope", "congestion", "scenarios", "fidelity", "calibration", "alternatives",
    "data", "left out", "statistics", "conventions", "settings",
]  # fmt: skip
_STEPS: dict[str, tuple[Part, ...]] = {
    "Set the limits in space and time around the congestion": ("scope",),
    "Assemble and check data on traffic, incidents and weather": ("data", "left out"),
    "Identify the bottlenecks and the causes of delay": ("congestion",),
    "Identify travel conditions by cluster analysis": ("scenarios", "statistics"),
    "Choose a representative day for each": ("scenarios", "fidelity"),
    "Prepare variation envelopes for the key measures": ("calibration",),
    "Calibrate the model to criteria I to IV": ("calibration",),
    "Compare the alternatives over all travel conditions": ("alternatives",),
}


def checklist(study: SimulationStudy, places: Mapping[Part, Sequence[str]]) -> Table:
    periods = study.periods()
    states = {period.corridor.scope.period: _states(period) for period in periods}
    rows = []
    for at, (step, parts) in enumerate(_STEPS.items()):
        own = {period: said[at] for period, said in states.items()}
        alike = len(set(own.values())) == 1
        state = next(iter(own.values())) if alike else "\n".join(map(": ".join, own.items()))
        numbers = [n.removeprefix("Appendix ") for part in parts for n in places.get(part, ())]
        rows.append((step, state, ", ".join(numbers)))
    note = "After FHWA's Traffic Analysis Toolbox, Volume III (2019), in our words."
    return Table("Checklist", pd.DataFrame(rows, columns=["Step", "State", "Sections"]), note=note)


def _states(study: SimulationStudy) -> list[str]:
    """In the order of _STEPS."""
    selection, days = study.selection, study.targets.days
    conditions, used = study.corridor.conditions, len(selection.used_days)
    sources = {"incident log": conditions.incident_minutes, "weather": conditions.rain}
    lacks = [f"no {name}" for name, held in sources.items() if held is None]
    lacks += [f"under {USUAL_FLOOR} days"] * (used < USUAL_FLOOR)
    found = pd.concat(congestion.bottlenecks for congestion in study.congestions)
    beyond = len(found) and found["beyond_limit"].any()
    banded = sum(day.has_bands for day in days)
    return [
        "In part: a queue's head lies beyond the data" if beyond else "Done",
        f"In part: {listed(lacks)}" if lacks else f"Done: {counted(used, 'day')}",
        "Not possible without speeds"
        if study.congestion.grid is None
        else f"Done: {counted(len(found), 'bottleneck')}",
        f"Done: {counted(len(selection.scenarios), 'scenario')}",
        f"Done: {counted(len(days), 'day')}, "
        + ("by FHWA's score" if selection.rule == "fhwa" else "balanced; FHWA's own pick is given"),
        "Done" if banded == len(days) else f"In part: {banded} of {len(days)} days",
        _calibration(study),
        _comparison(study),
    ]


def _calibration(study: SimulationStudy) -> str:
    fits, days = study.calibration.fits.values(), len(study.targets.days)
    if not fits:
        return "To do"
    met = [fit.verdict for fit in fits if meets_fhwa(study, fit)]
    state = "Done" if met.count("calibrated") == days else "In part" if met else "Not met"
    further = f"; {met.count('failing')} of those fail a further test" * ("failing" in met)
    return f"{state}: met on {len(met)} of {counted(days, 'day')}{further}"


def _comparison(study: SimulationStudy) -> str:
    proposals = study.outcomes.proposals
    if not proposals:
        return "To do"
    if any(map(missing_text, proposals)):
        return "In part: runs are missing"
    compared = counted(len(proposals), "alternative")
    return (
        f"In part: {compared}, on an unproven base" if base_cautions(study) else f"Done: {compared}"
    )
