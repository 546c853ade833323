"""Calibration and the exports, on simulated corridors. No public tool does this whole chain, so
each step stands against the usual way to do it in Python.

    python -m benchmarks.deliverables [--large]
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd

from benchmarks.measure import SCENARIST, print_cost, print_header, time_call, time_process
from scenarist.analysis.scenarios.calibration.study import SimulationStudy
from scenarist.examples.scenarios import write_example
from scenarist.exports.calibration.targets import band_rows
from scenarist.exports.files import write_files
from scenarist.workspace.kinds.scenarios import KIND
from scenarist.workspace.local_run import LocalRun

SEEDS = 10
# Days, stations and period.
SIZES = ((365, 8, "06:30-09:30"), (730, 40, "05:00-21:00"))


def main() -> None:
    print_header()
    for days, stations, period in SIZES if "--large" in sys.argv else SIZES[:1]:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            (inputs := folder / "inputs").mkdir()
            (scratch := folder / "scratch").mkdir()
            write_example(inputs, seed=1, days=days, stations=stations)
            changes = {"scope.period": period, "choice.k": 6}
            run = LocalRun(KIND, KIND.settings().changed(changes), {"files": [inputs]}, scratch)
            run.write(folder / "out", documents=False)
            size = f"{days} days, {stations} stations, {period}"
            _bands(run, size)
            _calibrate(run, folder, size)
            _exports(run, folder, size)
            if (days, stations, period) == SIZES[0]:
                for flag in ("--documents", "--no-documents"):
                    whole = time_process(*SCENARIST, "select", inputs, flag, "--out", folder / "s")
                    print_cost(f"`select {flag}`, whole process: {size}", whole)


def _bands(run: LocalRun[SimulationStudy], size: str) -> None:
    study, selection = run.study.corridor, run.study.selection
    values = np.concatenate([study.values(measure) for measure in study.measures], axis=1)
    rows = pd.MultiIndex.from_product(map(range, values.shape), names=["day", "series", "time"])
    tidy = rows.to_frame(index=False).assign(value=values.ravel())
    tidy["scenario"] = selection.day_scenarios[tidy["day"]]
    chosen = [day.day for _, day in selection.representatives]

    def with_pandas() -> None:
        cell = ["scenario", "series", "time"]
        tidy.groupby(cell)["value"].std()
        both = tidy.merge(tidy[tidy["day"].isin(chosen)], on=cell, suffixes=("", "_chosen"))
        others = both[both["day"] != both["day_chosen"]]
        apart = (others["value"] - others["value_chosen"]).abs()
        apart.groupby([others["scenario"], others["series"]]).mean()

    ours = time_call(lambda: SimulationStudy.targets.compute(run.study))
    print_cost(f"Bands and BDAE: {size}", ours, "pandas groupby", time_call(with_pandas))


def _calibrate(run: LocalRun[SimulationStudy], folder: Path, size: str) -> None:
    rows, random = band_rows(run.study.targets, "us"), np.random.default_rng(0)
    template = rows[["scenario", "measure", "location", "time", "unit"]]
    runs = pd.concat(
        template.assign(simulated=rows["observed"] * random.normal(1, 0.03, len(rows)), seed=seed)
        for seed in range(SEEDS)
    )
    runs.round(3).to_csv(folder / "runs.csv", index=False)
    whole = time_process(*SCENARIST, "calibrate", folder / "out", folder / "runs.csv")
    print_cost(f"`calibrate` on {len(runs):,} values, whole process: {size}", whole)


def _exports(run: LocalRun[SimulationStudy], folder: Path, size: str) -> None:
    def write(name: str) -> None:
        output, own = KIND.output(name), Path(tempfile.mkdtemp(prefix=name, dir=folder))
        write_files(output.files(run.study), own)

    for name in ("simulators", "memo", "workbook"):
        write(name)  # computes the stages, which are not to be timed here
    print_cost(f"Simulator files: {size}", time_call(lambda: write("simulators"), 1))
    print_cost(f"Memo: {size}", time_call(lambda: write("memo"), 1))
    ours = time_call(lambda: write("workbook"))
    book = openpyxl.load_workbook(next(folder.glob("workbook*/workbook.xlsx")), read_only=True)
    sheets = {sheet.title: list(sheet.values) for sheet in book}
    book.close()

    def with_openpyxl() -> None:
        copy = openpyxl.Workbook(write_only=True)
        for title, rows in sheets.items():
            sheet = copy.create_sheet(title)
            for row in rows:
                sheet.append(row)
        copy.save(folder / "copy.xlsx")

    peer = "openpyxl, writing the same cells"
    print_cost(f"Workbook: {size}", ours, peer, time_call(with_openpyxl))


if __name__ == "__main__":
    main()
