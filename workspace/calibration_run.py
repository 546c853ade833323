"""Judge simulation output against a folder that `scenarist select` wrote, without its inputs."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import takewhile
from pathlib import Path
from typing import Any

from scenarist.analysis.errors import InputError
from scenarist.analysis.inputs import InputFiles
from scenarist.analysis.progress import Progress
from scenarist.analysis.scenarios.calibration.findings import summary
from scenarist.analysis.scenarios.calibration.links import LinkTable
from scenarist.analysis.scenarios.calibration.study import SimulationStudy
from scenarist.analysis.stages import FILES
from scenarist.exports.calibration.results import write_results
from scenarist.exports.calibration.targets import SAVED_NAME, load_targets
from scenarist.workspace.kinds.scenarios import KIND
from scenarist.workspace.local_run import SETTINGS_NAME, LocalRun
from scenarist.workspace.out_folder import staged_folder
from scenarist.workspace.settings_file import SettingsFile, read_settings, settings_text

SIMULATED, LINKS = "simulated", "links"


class CalibrationRun(LocalRun[SimulationStudy]):  # TRANSITION: a Kind with Outputs of its own
    def __init__(
        self,
        folder: Path,
        simulated: Sequence[Path],
        links: Sequence[Path],
        settings_path: Path | None,
        changes: Mapping[Any, Any],
        scratch: Path,
        progress: Progress,
    ) -> None:
        self.saved, self.folder = load_targets(folder), folder
        self.usual_folder = folder / "calibration"
        start = SettingsFile(KIND, KIND.settings(), {})
        if settings_path or (folder / SETTINGS_NAME).is_file():
            start = read_settings(settings_path or folder / SETTINGS_NAME, KIND)
        simulated = simulated or start.paths.get(SIMULATED, [])
        # The links that `select` was given are saved with the targets, wherever their file went.
        named = start.paths.get(LINKS, []) if settings_path else []
        tables = links or [path for path in named if path.exists()]
        paths = {FILES: [folder / SAVED_NAME], SIMULATED: simulated, LINKS: tables}
        super().__init__(KIND, start.settings.changed(changes), paths, scratch, progress)
        self.paths = {**start.paths, SIMULATED: simulated, **({LINKS: tables} if tables else {})}
        if not self.inputs[SIMULATED].files:
            raise InputError(
                f"No simulation output was given. Name it after the folder, or fill in "
                f"{folder / 'calibration_template.csv'}."
            )
        self.inputs[SIMULATED] = _named_by_folder(self.inputs[SIMULATED])
        study = self.study
        study.targets = self.saved.targets.with_bottleneck(study.settings.calibration.bottleneck)
        if not tables:
            study.link_table = LinkTable(self.saved.links)

    def summary(self) -> list[str]:
        study, settings = self.study, self.study.settings
        return summary(study.targets, study.calibration, settings.calibration, settings.units)

    def write(self, out: Path, *, documents: bool = True) -> None:
        targets, calibration, settings = (
            self.study.targets,
            self.study.calibration,
            self.study.settings,
        )
        file_sets = list(self.inputs.values())
        inputs = {file.path.resolve() for files in file_sets for file in files.files}
        with staged_folder(out, "calibrate", inputs) as staging:
            write_results(targets, calibration, settings=settings, folder=staging)
            if documents:
                from scenarist.exports.calibration.report import write_report  # slow to import

                path = staging / "calibration.docx"
                write_report(path, targets, calibration, settings, self.saved.inputs, *file_sets)
            used = {n: [str(p.resolve()) for p in paths] for n, paths in self.paths.items()}
            beside_the_study = out.resolve() == self.folder.resolve()
            name = f"calibration_{SETTINGS_NAME}" if beside_the_study else SETTINGS_NAME
            (staging / name).write_text(settings_text(KIND, settings, used), encoding="utf-8")


def _named_by_folder(files: InputFiles) -> InputFiles:
    """Runs are often told apart by their folders alone, so names start where the paths part."""
    folders = [file.path.parent.parts for file in files.files]
    shared = len(list(takewhile(lambda parts: len(set(parts)) == 1, zip(*folders, strict=False))))
    named = (replace(file, name="/".join(file.path.parts[shared:])) for file in files.files)
    return replace(files, files=tuple(named))
