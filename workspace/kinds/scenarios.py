"""The main study: from detector, incident and weather files to representative days."""

from scenarist.analysis.scenarios.calibration.study import SimulationStudy
from scenarist.analysis.scenarios.kept import pins
from scenarist.examples.scenarios import write_example
from scenarist.exports.calibration.out_of_date import mark_out_of_date
from scenarist.exports.clustering.methods import methods_files
from scenarist.exports.files import Files
from scenarist.exports.readings.tables import quality_files
from scenarist.exports.scenarios import congestion, results
from scenarist.presentation.alternatives.findings import alternatives_summary
from scenarist.presentation.calibration.findings import result as calibration_result
from scenarist.presentation.charts import Chart
from scenarist.presentation.congestion.charts import congestion_charts
from scenarist.presentation.congestion.findings import congestion_summary
from scenarist.presentation.scenarios.charts.main import main_charts
from scenarist.presentation.scenarios.findings import summarise
from scenarist.workspace.kinds import deliverables
from scenarist.workspace.kinds.kind import Example, Kind, Output
from scenarist.workspace.kinds.periods import over_periods
from scenarist.workspace.sumo.study import SumoStudy


def _memo(study: SimulationStudy) -> Files:
    """A Word document for the reviewer: the days to simulate, and the evidence for them."""
    from scenarist.exports.memo.memo import memo  # loads matplotlib

    return {"memo.docx": memo(study)}


def _summary(study: SimulationStudy) -> list[str]:
    judged = [calibration_result(study)] if study.calibration.fits else []
    return [*summarise(study, congestion_summary(study)), *judged, *alternatives_summary(study)]


def _charts(study: SimulationStudy) -> dict[str, Chart | None]:
    return main_charts(study) | congestion_charts(study)


_ONE_PERIOD: Kind[SimulationStudy] = Kind(
    "scenarios",
    SumoStudy,
    title="Operational scenarios",
    purpose="Group a corridor's days into scenarios, and pick the real days to simulate.",
    files_wanted=(
        "Detector or probe data for one corridor, with its incident log and weather if you have "
        "them, just as you downloaded them."
    ),
    outputs=(
        Output("scenarios", "Scenarios", results.scenario_files),
        Output("days", "All days", results.day_files),
        Output("congestion", "Congestion", congestion.congestion_files),
        Output("screening", "Screening", congestion.screening_files),
        Output("counts", "Counts and demand", congestion.count_files),
        Output("observations", "Observations", results.observation_files),
        Output("methods", "Methods", methods_files),
        Output("fidelity", "Fidelity", results.fidelity_files),
        Output("selections", "Saved selections", results.selection_files),
        Output("quality", "Data quality", quality_files),
        Output("memo", "Memo", _memo, slow=True),
        *deliverables.OUTPUTS,
    ),
    after_writing=mark_out_of_date,
    summary=_summary,
    charts=_charts,
    pins=pins,
    example=Example("A simulated year on a 16-mile freeway", write_example),
)
KIND: Kind[SimulationStudy] = over_periods(_ONE_PERIOD, whole=("quality", "memo", "workbook"))
