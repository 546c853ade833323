"""The files of the fitted models, and what `scenarist simulate` needs in order to make them."""

from functools import partial
from pathlib import Path

from scenarist.analysis.scenarios.calibration.runs import BASE
from scenarist.analysis.scenarios.modelling.study import ModelStudy
from scenarist.analysis.scenarios.modelling.survey import SURVEYS_NAME, dump_surveys
from scenarist.exports.files import Content, Files
from scenarist.exports.simulators.folders import folder_name, roadway_folder
from scenarist.presentation.modelling.tables import READ_ME, fit_rows, parameter_rows


def survey_files(study: ModelStudy) -> Files:
    """What `scenarist simulate` builds its models from."""
    return {SURVEYS_NAME: partial(dump_surveys, study.surveys)}


def model_files(study: ModelStudy) -> Files:
    """Each day's model as plain SUMO files, and every fitted value beside its starting one."""
    if not study.fitted:
        return {}
    files: dict[str, Content] = {
        "fits.csv": fit_rows(study),
        "parameters.csv": parameter_rows(study),
        "models": partial(_write_models, study),
    }
    return files


def _write_models(study: ModelStudy, folder: Path) -> None:
    from scenarist.workspace.sumo.engine import Sumo

    sumo = Sumo(study.files.scratch, study.progress)
    names = list(study.settings.schemes)
    for trial in study.trials.each:
        parent = folder
        if trial.alternative != BASE:
            parent = (
                folder
                / "alternatives"
                / folder_name(names.index(trial.alternative) + 1, trial.alternative)
            )
        for roadway, model in enumerate(trial.models):
            sumo.write(
                model,
                study.settings.seed,
                parent / f"{model.key}{roadway_folder(study.targets, roadway)}",
            )
    (folder / "README.txt").write_text(READ_ME, encoding="utf-8")
