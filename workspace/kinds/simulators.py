"""What a scenarios study gives to a simulator."""

from scenarist.analysis.scenarios.calibration.study import SimulationStudy
from scenarist.exports.simulators.folders import links_template_files, simulator_files
from scenarist.workspace.kinds.kind import Output

OUTPUTS: tuple[Output[SimulationStudy], ...] = (
    Output(
        "simulators",
        "Simulator files",
        "Each representative day with its warm-up, as CSV and for SUMO, Vissim and Aimsun.",
        simulator_files,
    ),
    Output(
        "links_template",
        "Links template",
        "The stations, for you to give each its link in your model.",
        links_template_files,
    ),
)
