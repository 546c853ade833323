"""What was dropped on a study: data, settings, exported studies, and strays among them."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from filelock import FileLock

from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import Note, caution
from scenarist.presentation.messages import sentences
from scenarist.workspace.archive import SUFFIX
from scenarist.workspace.atomic import write_text
from scenarist.workspace.settings_file import read_settings
from scenarist.workspace.store import Store
from scenarist.workspace.study import SavedStudy
from scenarist.workspace.uploads import Arrival, add_files, dropped_as, is_settings, part_path

Answer = dict[str, Any]


def once(folder: Path, upload_id: str, finish: Callable[[], Answer]) -> Answer:
    """A browser whose reply was lost asks again, and gets the same answer."""
    kept = part_path(folder, upload_id).with_suffix(".answer")
    with FileLock(kept.with_suffix(".lock")):
        if kept.exists():
            return json.loads(kept.read_bytes())
        answer = finish()
        with suppress(InputError, OSError):
            write_text(kept, json.dumps(answer), durable=False)
        return answer


def take_drop(store: Store, study: SavedStudy, drop: Sequence[Arrival], file_set: str) -> Answer:
    """Add all that can be added. Exported studies wait where they arrived, to be imported."""
    exported = [each for each in drop if each.name.lower().endswith(SUFFIX)]
    tomls = list(filter(is_settings, drop))
    strays = {each: why for each in tomls if (why := _unusable(study, each))}
    if len(usable := [each for each in tomls if each not in strays]) > 1:
        strays |= {each: caution("studies.one_of_several", file=each.name) for each in usable}
    for each in strays:
        each.path.unlink()
    wanted = [each for each in drop if each not in strays and each not in exported]
    after = add_files(store, study, wanted, file_set)
    before = {file.name for file in study.files(file_set)}
    copies = {dropped_as(f.name): f.name for f in after.files(file_set) if f.name not in before}
    return {
        "file_set": file_set,
        "problems": sentences(strays.values()),
        "namesakes": [copy for name, copy in copies.items() if name in before],
        "exported": [
            {"upload": each.path.name, "name": each.name, "size": each.path.stat().st_size}
            for each in exported
        ],
    }


def _unusable(study: SavedStudy, toml: Arrival) -> Note | None:
    try:
        given = read_settings(toml.path, study.kind, toml.name)
    except InputError as error:
        return caution("studies.settings_left_out", cause=error.note)
    if given.settings.model_fields_set:
        return None
    return caution("studies.no_settings", file=toml.name)
