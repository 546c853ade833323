"""What a scenarios study gives to a simulator."""

from typing import Any

from scenarist.analysis.scenarios.calibration.study import SimulationStudy
from scenarist.exports.simulators.folders import links_template_files, simulator_files
from scenarist.workspace.kinds.kind import Output
from scenarist.workspace.sumo.outputs import model_files, survey_files

MODELS: Output[Any] = Output("models", "Fitted SUMO models", model_files)
_SURVEYS: Output[Any] = Output("model_inputs", "Model inputs", survey_files)
OUTPUTS: tuple[Output[SimulationStudy], ...] = (
    Output("simulators", "Simulator files", simulator_files),
    Output("links_template", "Links template", links_template_files),
    _SURVEYS,
    MODELS,
)
