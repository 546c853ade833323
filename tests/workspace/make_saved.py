"""Make the saved studies in saved/ from the simulated examples.

Run it as `python -m tests.workspace.make_saved`, and only for a new kind or a new format: the point
of these files is that they stay as an earlier version wrote them.
"""

import tempfile
from pathlib import Path

from scenarist.analysis.stages import FILES
from scenarist.workspace.archive import SUFFIX, export_study
from scenarist.workspace.kinds import KEYS, kind_named
from scenarist.workspace.store import Store
from scenarist.workspace.study import FORMAT
from scenarist.workspace.uploads import Arrival, add_files

SAVED = Path(__file__).parent / "saved"
CHANGES = {"seed": 3, "units": "metric"}
_SIZES = {
    "scenarios": {"days": 42, "stations": 2},
    "table": {"days": 60},
    "time-of-day": {"days": 14, "stations": 2},
    "climate": {"days": 730, "stations": 30},
    "activities": {"stations": 60},
    "trajectories": {"stations": 40},
}


def make(key, folder):
    kind, store = kind_named(key), Store(folder / "home")
    kind.example.write(folder, seed=0, **_SIZES[key])
    arrivals = [Arrival(path.name, path) for path in sorted(folder.glob("*.*"))]
    study = store.create(kind, f"A small simulated {key} study", simulated=True)
    add_files(store, study, arrivals, FILES)
    study = store.edit(
        study.id, lambda new: new.record.with_settings(new.settings.changed(CHANGES))
    )
    (SAVED / f"format-{FORMAT}-{key}{SUFFIX}").write_bytes(b"".join(export_study(study)))


if __name__ == "__main__":
    SAVED.mkdir(exist_ok=True)
    for key in KEYS:
        with tempfile.TemporaryDirectory() as folder:
            make(key, Path(folder))
