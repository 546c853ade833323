"""Mark a folder of results whose targets `scenarist select` has since changed."""

from collections.abc import Iterable
from pathlib import Path

from scenarist.analysis.inputs import checksum
from scenarist.analysis.notes import note
from scenarist.analysis.scenarios.calibration.saved import saved_in
from scenarist.analysis.scenarios.calibration.study import SavedTargetsStudy
from scenarist.exports.files import Files
from scenarist.presentation.messages import worded

MARK = "OUT_OF_DATE.txt"
_FINGERPRINT = "targets.sha256"


def fingerprint_files(study: SavedTargetsStudy) -> Files:
    """A checksum of the targets that were used."""
    return {_FINGERPRINT: _fingerprint(study.saved)}


def mark_out_of_date(out: Path) -> None:
    """`out` is the folder that `select` has just filled."""
    beside = [path.parent for path in out.glob(_FINGERPRINT)]
    usual = ("calibration", "*/calibration", "simulation", "*/simulation")
    for results in (*(folder for name in usual for folder in out.glob(name)), *beside):
        targets = saved_in(results if results == out else results.parent)
        used = results / _FINGERPRINT
        if targets and used.is_file() and used.read_text("utf-8") == _fingerprint(targets):
            unmark(results)
        elif used.is_file() or (results / "verdicts.csv").is_file():
            words = worded(note("calibration.out_of_date"), "command")
            (results / MARK).write_text(words + "\n", encoding="utf-8")


def unmark(results: Path) -> None:
    (results / MARK).unlink(missing_ok=True)


def _fingerprint(targets: Iterable[Path]) -> str:
    return "\n".join(map(checksum, sorted(targets)))
