"""100 corridor-periods: a batch on local processes, the same on Dask, and a second batch.

The peer is what an analyst would do otherwise: `scenarist select` once for each, in a loop. It is
timed on a few and multiplied.
"""

import argparse
import sys
import tempfile
from pathlib import Path

import loky

from benchmarks.measure import SCENARIST, Cost, print_cost, print_header, time_process
from harness.processes import Cluster
from scenarist.analysis.times import clock
from scenarist.examples.scenarios import write_example

PERIODS = [f"{clock(start)}-{clock(start + 150)}" for start in range(330, 1080, 75)]
LOOP_SAMPLE = 3


def write_plans(folder: Path, corridors: int) -> list[Path]:
    plans = []
    for corridor in range(corridors):
        data = folder / f"corridor-{corridor}"
        data.mkdir()
        write_example(data, seed=corridor)
        for number, period in enumerate(PERIODS):
            plans.append(folder / f"corridor-{corridor}-period-{number}.toml")
            text = f'files = ["{data.name}"]\n[scope]\nperiod = "{period}"\n'
            plans[-1].write_text(text, encoding="utf-8")
    return plans


def tables(out: Path) -> dict[Path, bytes]:
    return {path.relative_to(out): path.read_bytes() for path in out.glob("*/*.csv")}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corridors", type=int, default=10, help="Each has 10 periods.")
    parser.add_argument("--documents", action="store_true", help="Write memos and workbooks too.")
    given = parser.parse_args()
    documents = "--documents" if given.documents else "--no-documents"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        plans = write_plans(folder, given.corridors)
        select = (*SCENARIST, "select", documents, "--out", folder / "loop", "--settings")
        # The first is not counted, in case it compiles.
        singles = [time_process(*select, plan) for plan in plans[: LOOP_SAMPLE + 1]][1:]
        loop = Cost(sum(cost.seconds for cost in singles) / LOOP_SAMPLE * len(plans))
        job, peer = f"{len(plans)} corridor-periods", f"`select` in a loop, from {LOOP_SAMPLE} runs"
        batch = (*SCENARIST, "batch", *plans, documents, "--out")
        print_header()
        print_cost(f"{job}, local processes", time_process(*batch, folder / "here"), peer, loop)
        print_cost(f"{job}, all finished already", time_process(*batch, folder / "here"))
        with Cluster(folder, loky.cpu_count()) as cluster:
            on_dask = time_process(*batch, folder / "dask", "--scheduler", cluster.address)
        # The workers are not the command's children, so its peak memory leaves them out.
        print_cost(f"{job}, Dask on this machine", Cost(on_dask.seconds), peer, loop)
        local = tables(folder / "here")
        same = local == tables(folder / "dask")
    print(f"\nThe {len(local)} result tables are {'the same' if same else 'NOT the same'} on Dask.")
    sys.exit(not same)


if __name__ == "__main__":
    main()
