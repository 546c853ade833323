"""Every study's command as a whole process, and where its time goes."""

import argparse
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from benchmarks.measure import SCENARIST, print_header, print_row, time_process
from benchmarks.studies import Sample, add_sample_flags, asked_samples
from scenarist.analysis.stages import FILES
from scenarist.exports.files import write_files
from scenarist.workspace.kinds import kind_named
from scenarist.workspace.local_run import LocalRun
from scenarist.workspace.warm_up import warm_everything

_WORTH_SHOWING = 0.05  # seconds


def main() -> None:
    add_sample_flags(parser := argparse.ArgumentParser(description=__doc__))
    asked = parser.parse_args()
    warm_everything()
    print_header(["Command", "Tables only", "With documents", "Peak memory", "Parts, when warm"])
    for sample in asked_samples(asked):
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            files = sample.write(folder / "inputs", asked.seed)
            command = (*SCENARIST, sample.command, *files, "--out", folder / "out")
            bare, full = (time_process(*command, f) for f in ("--no-documents", "--documents"))
            parts = _parts(sample, files, folder)
        print_row(
            [
                f"`{sample.command}`, {sample.words}",
                f"{bare.seconds:.1f} s",
                f"{full.seconds:.1f} s",
                f"{max(bare.peak_mb or 0, full.peak_mb or 0):,.0f} MB",
                ", ".join(f"{part} {s:.2f} s" for part, s in parts.items() if s >= _WORTH_SHOWING),
            ]
        )


def _parts(sample: Sample, files: Sequence[Path], folder: Path) -> dict[str, float]:
    """The seconds of each stage and output, in a process that has loaded its libraries."""
    kind = kind_named(sample.kind)
    run, seconds = LocalRun(kind, kind.settings(), {FILES: files}, folder), {}
    for stage in kind.study.stages():
        began = time.perf_counter()
        getattr(run.study, stage.name)
        seconds[stage.name] = time.perf_counter() - began
    (out := folder / "parts").mkdir()
    for output in kind.outputs:
        began = time.perf_counter()
        write_files(output.files(run.study), out)
        seconds[f"write {output.name}"] = time.perf_counter() - began
    return seconds


if __name__ == "__main__":
    main()
