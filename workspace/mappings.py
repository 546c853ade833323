"""Column mappings saved for the next file with the same layout, shared by all studies."""

from pathlib import Path

from filelock import FileLock
from pydantic import TypeAdapter
from scenarist.analysis.errors import InputError
from scenarist.analysis.settings import FileMapping
from scenarist.workspace.atomic import write_text

_MAPPINGS = TypeAdapter(dict[str, FileMapping])


def saved_mappings(home: Path) -> dict[str, FileMapping]:
    path = home / "mappings.json"
    return _MAPPINGS.validate_json(path.read_bytes()) if path.exists() else {}


def save_mapping(home: Path, name: str, mapping: FileMapping) -> None:
    name = name.strip()[:100]
    if not name:
        raise InputError("studies.unnamed_mapping")
    with FileLock(home / "mappings.lock"):
        mappings = saved_mappings(home)
        if mappings.setdefault(name, mapping) != mapping:
            raise InputError("studies.mapping_name_taken", name=name)
        write_text(home / "mappings.json", _MAPPINGS.dump_json(mappings, indent=1).decode())
