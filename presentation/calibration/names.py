"""What a series and a result are called."""

from scenarist.analysis.scenarios.calibration.results import Verdict
from scenarist.analysis.scenarios.calibration.targets import CORRIDOR, Targets
from scenarist.analysis.scenarios.corridor import MEASURE_TITLES
from scenarist.analysis.units import UnitSystem

PASS, FAIL = "Pass", "Fail"
NOT_SIMULATED = "Not simulated"
VERDICTS: dict[Verdict, str] = {
    "calibrated": "Calibrated",
    "failing": "Not calibrated",
    "incomplete": "Incomplete",
    "no_bands": "No bands",
}


def series_title(targets: Targets, series: int) -> str:
    measure, place = targets.series[series].measure, targets.series[series].place
    if place == CORRIDOR:
        return "Corridor travel time"
    throughput = (measure, place) == ("volume", targets.bottleneck)
    title = "Throughput" if throughput else MEASURE_TITLES[measure]
    return f"{title} at {targets.places[place].label}"


def series_label(targets: Targets, series: int, system: UnitSystem) -> str:
    return f"{series_title(targets, series)} ({targets.unit(series, system).label})"
