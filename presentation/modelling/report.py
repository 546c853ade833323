"""What is said of the fitted models and of the schemes that they run."""

from scenarist.analysis.scenarios.calibration.study import CalibrationStudy
from scenarist.analysis.scenarios.modelling.study import ModelStudy
from scenarist.analysis.scenarios.simulator_settings import Scheme, SchemeKind
from scenarist.presentation.blocks import Block, Heading
from scenarist.presentation.modelling.tables import fit_rows, fit_table, parameter_summary
from scenarist.presentation.wording import counted

# Each kind's title, and what its size is.
SCHEMES: dict[SchemeKind, tuple[str, str]] = {
    "added_lane": ("Add a lane", "Lanes"),
    "wider_bottleneck": ("Change capacity", "Change (%)"),
    "faster_clearance": ("Clear incidents sooner", "Sooner by (%)"),
    "ramp_metering": ("Meter a ramp", "Capacity kept (%)"),
    "weather_response": ("Lose less to weather", "Less by (%)"),
    "growth": ("Grow demand", "Growth (%)"),
}
METHOD = (
    "Each day is a mesoscopic SUMO model with a link for each station. Demand, free speed, the "
    "bottlenecks' capacity and the queues' density were fitted within the bounds listed. No speed "
    "or count is imposed inside the corridor."
)


def scheme_name(scheme: Scheme) -> str:
    size, ends = scheme.amount, [name for name in (scheme.first, scheme.last) if name]
    where = f" at {' to '.join(dict.fromkeys(ends))}" if ends else ""
    site = where or " at the main bottleneck"
    rate = f", {scheme.meter_vph:,.0f} veh/h" if scheme.meter_vph else ""
    return {
        "added_lane": f"{counted(int(size), 'lane')} added{site}",
        "wider_bottleneck": f"Capacity {size:+g}%{site}",
        "faster_clearance": f"Incidents cleared {size:g}% sooner",
        "ramp_metering": f"Metering{where}{rate}, {size:g}% of capacity kept",
        "weather_response": f"{size:g}% less lost to weather",
        "growth": f"Demand {size:+g}%",
    }[scheme.kind][:80]


def fit_lines(study: ModelStudy) -> list[str]:
    """What `scenarist simulate` prints before the verdicts."""
    lines = [f"Fitted {counted(len(study.fitted), 'day')} in SUMO."]
    for day, row in zip(study.targets.days, fit_rows(study).itertuples(), strict=True):
        error = f"travel time is {row.error_pct:.1f}% off after {row.runs} runs, "
        error += f"from {row.start_error_pct:.1f}%."
        lines.append(f"  {day.title}: {error} {row.reason}".rstrip())
    return lines


def modelling_section(study: CalibrationStudy, level: int) -> list[Block]:
    if not isinstance(study, ModelStudy) or not study.settings.modelling.fit:
        return []
    return [
        Heading("The fitted models", level),
        METHOD,
        fit_table(study),
        parameter_summary(study),
    ]
