"""The simulated inputs on which every kind of study is timed, small and large."""

from argparse import ArgumentParser, Namespace
from dataclasses import dataclass
from pathlib import Path

from scenarist.workspace.kinds import KEYS, kind_named

SIZES = ("small", "large")


@dataclass(frozen=True)
class Sample:
    kind: str
    command: str
    words: str
    days: int | None = None
    stations: int | None = None

    def write(self, folder: Path, seed: int) -> list[Path]:
        folder.mkdir(parents=True, exist_ok=True)
        kind_named(self.kind).example.write(
            folder, seed=seed, days=self.days, stations=self.stations
        )
        return sorted(folder.iterdir())


SAMPLES = {
    "small": (
        Sample("scenarios", "select", "a year of 8 stations", 365, 8),
        Sample("table", "cluster", "260 rows", 260, 3),
        Sample("time-of-day", "time-of-day", "a year of 12 detectors", 365, 12),
        Sample("climate", "climate", "700 stations", None, 700),
        Sample("activities", "activities", "600 diaries", None, 600),
        Sample("trajectories", "trajectories", "1,500 trips", None, 1500),
    ),
    "large": (
        Sample("scenarios", "select", "three years of 50 stations", 1095, 50),
        Sample("table", "cluster", "25,000 rows", 25_000, 10),
        Sample("time-of-day", "time-of-day", "a year of 300 detectors", 365, 300),
        Sample("climate", "climate", "8,000 stations", None, 8000),
        Sample("activities", "activities", "8,400 diaries", None, 8400),
        Sample("trajectories", "trajectories", "6,187 trips", None, 6187),
    ),
}


def add_sample_flags(parser: ArgumentParser) -> None:
    parser.add_argument("--size", choices=SIZES)
    parser.add_argument("--study", choices=KEYS)
    parser.add_argument("--seed", type=int, default=2027, help="Of the simulated inputs.")


def asked_samples(asked: Namespace) -> list[Sample]:
    sized = (sample for size in SIZES if asked.size in (None, size) for sample in SAMPLES[size])
    return [sample for sample in sized if asked.study in (None, sample.kind)]
