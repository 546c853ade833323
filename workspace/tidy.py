"""Remove what nobody needs: abandoned uploads, stale results and long-deleted studies."""

import logging
import shutil
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from scenarist.analysis.errors import InputError
from scenarist.workspace.atomic import DRAFT_SUFFIX
from scenarist.workspace.listing import entry_of
from scenarist.workspace.results import CACHE, SCRATCH, Results
from scenarist.workspace.store import DELETED_NAME, RECORD_NAME, Store, remove_folder
from scenarist.workspace.study import SavedStudy
from scenarist.workspace.uploads import INBOX

HOUR, DAY = 3600, 86400
ABANDONED = HOUR  # an upload with no new chunk, or a draft with no new byte
SUPERSEDED = DAY  # results of earlier settings, and files that not even Undo can reach
UNUSED = 7 * DAY  # a study that was started and never touched
KEEP_DELETED_DAYS = 30
DORMANT = 30 * DAY  # all the results of a study in which nothing has been computed

logger = logging.getLogger(__name__)


def tidy_for_ever(store: Store) -> None:
    while True:
        with suppress(Timeout, OSError), FileLock(store.home / "tidy.lock", blocking=False):
            tidy(store)
        time.sleep(HOUR / 2)


def tidy(store: Store) -> None:
    _remove_abandoned(store.home, store.root)
    for folder in store.folders():
        try:
            _tidy_study(store, folder)
        except (OSError, InputError) as error:
            logger.warning("Study %s was not tidied: %s", folder.name, error)


def _tidy_study(store: Store, folder: Path) -> None:
    entry = entry_of(folder)
    if entry.deleted:
        if _idle([folder / DELETED_NAME], KEEP_DELETED_DAYS * DAY):
            store.erase(entry.id)
        return
    if entry.problem:
        return  # A newer version or a repair may need any of it.
    _remove_abandoned(folder, folder / "files", *folder.glob(f"{CACHE}/*"))
    if entry.unused and _idle([folder / RECORD_NAME, folder / INBOX], UNUSED):
        remove_folder(folder)
        return
    with store.locked(entry.id):
        study = store.open(entry.id)
        states = (study.record.state, *study.record.undo, *study.record.redo)
        held = {file.sha256 for state in states for file in state.files}
        _remove_idle((p for p in folder.glob("files/*") if p.name not in held), SUPERSEDED)
    _prune_results(study)


def _remove_abandoned(folder: Path, *others: Path) -> None:
    for place in (folder, *others):
        _remove_idle(place.glob(f"*{DRAFT_SUFFIX}"), ABANDONED)
    # The first files of a long upload wait for its last, so they are judged together.
    parts = list(folder.glob(f"{INBOX}/*"))
    _remove_idle(parts, ABANDONED if _idle(parts, ABANDONED) else SUPERSEDED)


def _prune_results(study: SavedStudy) -> None:
    results = Results(study)
    versions = list(study.folder.glob(f"{CACHE}/*"))
    _remove_idle((version for version in versions if version != results.folder), SUPERSEDED)
    _remove_idle(versions, DORMANT)
    current = {path.name for path in results.current_paths()}
    _remove_idle(
        (path for path in results.folder.glob("*") if path.stem not in {SCRATCH, *current}),
        SUPERSEDED,
    )


def _remove_idle(paths: Iterable[Path], seconds: float) -> None:
    for path in list(paths):
        if not _idle([path], seconds):
            continue
        if not path.is_dir():
            path.unlink(missing_ok=True)
        elif path.suffix == DRAFT_SUFFIX:
            shutil.rmtree(path, ignore_errors=True)
        else:
            remove_folder(path)


def _idle(paths: Iterable[Path], seconds: float) -> bool:
    """Whether nothing at or under the paths has been written for that long."""
    since = time.time() - seconds
    for path in paths:
        for each in (path, *(path.rglob("*") if path.is_dir() else ())):
            with suppress(FileNotFoundError):
                if each.stat().st_mtime > since:
                    return False
    return True
