"""What a scenarios study gives to a simulator."""

from typing import Any

from scenarist.analysis.scenarios.calibration.study import SimulationStudy
from scenarist.exports.simulators.folders import links_template_files, simulator_files
from scenarist.workspace.kinds.kind import Output
from scenarist.workspace.sumo.outputs import model_files, survey_files

MODELS: Output[Any] = Output(
    "models",
    "Fitted SUMO models",
    "Each day's model as plain SUMO files, and every fitted value beside its starting one.",
    model_files,
)
_SURVEYS: Output[Any] = Output(
    "model_inputs",
    "Model inputs",
    "What `scenarist simulate` builds its models from.",
    survey_files,
)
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
    _SURVEYS,
    MODELS,
)
