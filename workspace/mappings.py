"""Column mappings saved for the next file with the same columns, shared by all studies.

A study takes its own copy when such a file is added, so its results never change behind its back.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock
from pydantic import TypeAdapter

from scenarist.analysis.errors import InputError
from scenarist.analysis.readers.questions import same_headers
from scenarist.analysis.settings import FileMapping, StudySettings
from scenarist.workspace.atomic import write_text

_MAPPINGS = TypeAdapter(dict[str, FileMapping])
_HEAD_BYTES = 2**18


def saved_mappings(home: Path) -> dict[str, FileMapping]:
    path = home / "mappings.json"
    return _MAPPINGS.validate_json(path.read_bytes()) if path.exists() else {}


def save_mapping(home: Path, name: str, mapping: FileMapping) -> str:
    """It corrects any that is saved for the same columns. Returns its name."""
    with _editing(home) as mappings:
        earlier = [n for n, held in mappings.items() if same_headers(held.headers, mapping.headers)]
        name = name.strip()[:100] or next(iter(earlier), "")
        if not name:
            raise InputError("studies.unnamed_mapping")
        if name in mappings and name not in earlier and mappings[name].headers:
            raise InputError("studies.mapping_name_taken", name=name)
        for each in earlier:
            del mappings[each]
        mappings[name] = mapping
    return name


def delete_mapping(home: Path, name: str) -> None:
    with _editing(home) as mappings:
        mappings.pop(name, None)


def key_for(name: str) -> str:
    """Of a saved mapping's copy in a study's settings, where it must be no file's name."""
    return f"saved mapping {name}"


def with_mapping(settings: StudySettings, key: str, mapping: FileMapping) -> StudySettings:
    """In place of any other for those columns."""
    held = settings.reading.files
    files = {k: each for k, each in held.items() if not same_headers(each.headers, mapping.headers)}
    return settings.changed({"reading.files": files | {key: mapping}})


def with_saved(
    settings: StudySettings, saved: Mapping[str, FileMapping], paths: Sequence[Path]
) -> StudySettings:
    """With the saved mappings that may fit the new files, unless the study has its own for them."""
    own = [each.headers for each in settings.reading.files.values()]
    wanted = {
        name: mapping
        for name, mapping in saved.items()
        if mapping.headers and not any(same_headers(mapping.headers, each) for each in own)
    }
    for path in paths if wanted else ():
        with path.open("rb") as file:
            head = file.read(_HEAD_BYTES).lower()
        for name in [name for name, mapping in wanted.items() if _may_fit(mapping, head)]:
            settings = with_mapping(settings, key_for(name), wanted.pop(name))
    return settings


def _may_fit(mapping: FileMapping, head: bytes) -> bool:
    """The reader decides. This only keeps other layouts out of a study's settings and its memo."""
    named = " ".join(each for each in mapping.headers if not re.fullmatch(r"Column \d+", each))
    words = re.findall(rb"[a-z]{2,}", named.lower().encode())
    return b"\0" in head or 2 * sum(word in head for word in words) >= len(words)


@contextmanager
def _editing(home: Path) -> Iterator[dict[str, FileMapping]]:
    with FileLock(home / "mappings.lock"):
        yield (mappings := saved_mappings(home))
        write_text(home / "mappings.json", _MAPPINGS.dump_json(mappings, indent=1).decode())
