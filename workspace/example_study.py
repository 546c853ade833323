"""A new study on a simulated example's files, added exactly as an upload is."""

import tempfile
from functools import partial
from pathlib import Path

from scenarist.analysis.errors import InputError
from scenarist.analysis.stages import FILES
from scenarist.workspace.atomic import DRAFT_SUFFIX
from scenarist.workspace.disk import disk_errors, require_room
from scenarist.workspace.kinds.kind import Example, Kind
from scenarist.workspace.store import Store
from scenarist.workspace.study import SavedStudy
from scenarist.workspace.uploads import Arrival, add_files
from scenarist.workspace.workers import Workers


@disk_errors()
def create_example(store: Store, workers: Workers, kind: Kind) -> SavedStudy:
    if kind.example is None:
        raise InputError("studies.no_example", kind=kind.key)
    require_room(store.home, 0)
    with tempfile.TemporaryDirectory(dir=store.home, suffix=DRAFT_SUFFIX) as folder:
        workers.run(partial(_write_example, kind.example, Path(folder)))
        study = store.create(kind, kind.example.title)
        arrivals = [Arrival(path.name, path) for path in sorted(Path(folder).iterdir())]
        study = add_files(store, study, arrivals, FILES)
    return store.edit(study.id, lambda new: new.record.without_history())


@disk_errors()
def _write_example(example: Example, folder: Path) -> None:
    example.write(folder, seed=0)
