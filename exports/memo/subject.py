"""All that the memo's sections draw on."""

from dataclasses import dataclass

from scenarist.analysis.clustering.results import Comparison
from scenarist.analysis.scenarios.calibration.results import Calibration
from scenarist.analysis.scenarios.calibration.targets import Targets
from scenarist.analysis.scenarios.corridor import Corridor
from scenarist.analysis.scenarios.day_curve import DayCurve
from scenarist.analysis.scenarios.fidelity import Fidelity
from scenarist.analysis.scenarios.observations import Observations
from scenarist.analysis.scenarios.selection import Selection
from scenarist.analysis.scenarios.settings import ScenarioSettings
from scenarist.analysis.units import UnitSystem


@dataclass(frozen=True)
class Subject:
    study: Corridor
    observations: Observations
    comparison: Comparison
    selection: Selection
    fidelity: Fidelity
    curve: DayCurve
    targets: Targets
    calibration: Calibration
    settings: ScenarioSettings

    @property
    def units(self) -> UnitSystem:
        return self.settings.units
