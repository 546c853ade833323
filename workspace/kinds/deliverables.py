"""What a scenarios study gives for its simulation and calibration."""

from scenarist.analysis.scenarios.calibration.study import SimulationStudy
from scenarist.exports.files import Files
from scenarist.workspace.kinds.kind import Output


def _workbook(study: SimulationStudy) -> Files:  # TRANSITION
    from scenarist.exports.workbook.book import write_workbook

    needed = (
        study.files,
        study.corridor,
        study.selection,
        study.targets,
        study.calibration,
    )
    return {"": lambda folder: write_workbook(*needed, settings=study.settings, folder=folder)}


def _simulators(study: SimulationStudy) -> Files:  # TRANSITION
    from scenarist.exports.simulators.folders import write_days

    needed = (
        study.corridor,
        study.targets,
        study.link_table,
    )
    return {"": lambda folder: write_days(*needed, settings=study.settings, folder=folder)}


def _links_template(study: SimulationStudy) -> Files:  # TRANSITION
    from scenarist.exports.simulators.folders import write_links_template

    needed = (study.targets,)
    return {
        "": lambda folder: write_links_template(*needed, settings=study.settings, folder=folder)
    }


def _bands(study: SimulationStudy) -> Files:  # TRANSITION
    from scenarist.exports.calibration.targets import write_bands

    needed = (
        study.files,
        study.targets,
        study.link_table,
    )
    return {"": lambda folder: write_bands(*needed, settings=study.settings, folder=folder)}


def _template(study: SimulationStudy) -> Files:  # TRANSITION
    from scenarist.exports.calibration.targets import write_template

    needed = (study.targets,)
    return {"": lambda folder: write_template(*needed, settings=study.settings, folder=folder)}


def _criteria(study: SimulationStudy) -> Files:  # TRANSITION
    from scenarist.exports.calibration.results import write_results

    needed = (
        study.targets,
        study.calibration,
    )
    return {"": lambda folder: write_results(*needed, settings=study.settings, folder=folder)}


OUTPUTS = (
    Output(
        "workbook",
        "Workbook",
        "Day scores, bands and criteria as live Excel formulas, for a reviewer to check.",
        _workbook,
        slow=True,
    ),
    Output(
        "simulators",
        "Simulator files",
        "Each representative day with its warm-up, as CSV and for SUMO, Vissim and Aimsun.",
        _simulators,
    ),
    Output(
        "links_template",
        "Links template",
        "The stations, for you to give each its link in your model.",
        _links_template,
    ),
    Output(
        "bands",
        "Variation bands",
        "Bands, critical intervals and BDAE for every scenario, measure and location.",
        _bands,
    ),
    Output(
        "template",
        "Calibration template",
        "Every interval to be judged, for you to fill in with your model's output.",
        _template,
    ),
    Output(
        "criteria",
        "Calibration results",
        "Criteria, verdicts, runs needed and annual results.",
        _criteria,
    ),
)
