"""The main study: from detector, incident and weather files to representative days."""

from scenarist.analysis.scenarios.calibration.study import SimulationStudy
from scenarist.examples.scenarios import write_example
from scenarist.exports.files import Files
from scenarist.workspace.kinds import deliverables
from scenarist.workspace.kinds.kind import Example, Kind, Output


def _scenarios(study: SimulationStudy) -> Files:  # TRANSITION
    from scenarist.exports.scenarios.results import write_scenarios

    needed = (
        study.corridor,
        study.selection,
    )
    return {"": lambda folder: write_scenarios(*needed, settings=study.settings, folder=folder)}


def _days(study: SimulationStudy) -> Files:  # TRANSITION
    from scenarist.exports.scenarios.results import write_days

    needed = (
        study.corridor,
        study.selection,
    )
    return {"": lambda folder: write_days(*needed, settings=study.settings, folder=folder)}


def _observations(study: SimulationStudy) -> Files:  # TRANSITION
    from scenarist.exports.scenarios.results import write_observations

    needed = (
        study.corridor,
        study.observations,
        study.selection,
    )
    return {"": lambda folder: write_observations(*needed, settings=study.settings, folder=folder)}


def _methods(study: SimulationStudy) -> Files:  # TRANSITION
    from scenarist.exports.clustering.methods import write_methods

    needed = (study.comparison,)
    return {"": lambda folder: write_methods(*needed, settings=study.settings, folder=folder)}


def _fidelity(study: SimulationStudy) -> Files:  # TRANSITION
    from scenarist.exports.scenarios.results import write_fidelity

    needed = (
        study.corridor,
        study.fidelity,
    )
    return {"": lambda folder: write_fidelity(*needed, settings=study.settings, folder=folder)}


def _selections(study: SimulationStudy) -> Files:  # TRANSITION
    from scenarist.exports.scenarios.selections import write_selections

    needed = (
        study.corridor,
        study.observations,
        study.comparison,
        study.selection,
    )
    return {"": lambda folder: write_selections(*needed, settings=study.settings, folder=folder)}


def _quality(study: SimulationStudy) -> Files:  # TRANSITION
    from scenarist.exports.readings.tables import write_quality

    needed = (study.data,)
    return {"": lambda folder: write_quality(*needed, settings=study.settings, folder=folder)}


def _memo(study: SimulationStudy) -> Files:  # TRANSITION
    from scenarist.exports.memo.memo import write_memo

    needed = (
        study.files,
        study.simulated,
        study.links,
        study.data,
        study.corridor,
        study.observations,
        study.comparison,
        study.robustness,
        study.selection,
        study.fidelity,
        study.day_curve,
        study.targets,
        study.calibration,
    )
    return {"": lambda folder: write_memo(*needed, settings=study.settings, folder=folder)}


def _summary(study: SimulationStudy) -> list[str]:  # TRANSITION
    from scenarist.analysis.scenarios.findings import summarise

    return list(
        summarise(
            study.corridor,
            study.comparison,
            study.selection,
            study.fidelity,
            settings=study.settings,
            progress=study.progress,
        )
    )


KIND = Kind(
    "scenarios",
    SimulationStudy,
    title="Operational scenarios",
    purpose="Group a corridor's days into scenarios, and pick the real days to simulate.",
    files_wanted=(
        "Detector or probe data for one corridor, with its incident log and weather if you have "
        "them, just as you downloaded them."
    ),
    outputs=(
        Output(
            "scenarios",
            "Scenarios",
            "Each scenario with its weight and its representative day.",
            _scenarios,
        ),
        Output(
            "days", "All days", "Every date: its scenario and score, or why it was left out.", _days
        ),
        Output(
            "observations",
            "Observations",
            "The table that was clustered, with each row's scenario.",
            _observations,
        ),
        Output(
            "methods",
            "Methods",
            "The scores of every method and number of clusters that was compared.",
            _methods,
        ),
        Output(
            "fidelity",
            "Fidelity",
            "How well the chosen days stand for all days, overall and by location.",
            _fidelity,
        ),
        Output(
            "selections",
            "Saved selections",
            "The current selection and each saved one, with their days and errors.",
            _selections,
        ),
        Output(
            "quality",
            "Data quality",
            "Coverage by station and day, and each reading set to missing or filled.",
            _quality,
        ),
        Output(
            "memo",
            "Memo",
            "A Word document for the reviewer: the days to simulate, and the evidence for them.",
            _memo,
            slow=True,
        ),
        *deliverables.OUTPUTS,
    ),
    summary=_summary,
    charts=lambda study: {},
    example=Example("A simulated year on a 16-mile freeway", write_example),
)
