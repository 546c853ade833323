"""Remove or replace a study's file, together with what the analyst has said about it."""

from collections.abc import Iterator

from scenarist.analysis.errors import InputError
from scenarist.analysis.settings import FileMapping, ReadingSettings, Settings, StudySettings
from scenarist.analysis.stages import FILES
from scenarist.workspace.study import Record, SavedStudy
from scenarist.workspace.uploads import dropped_as


def without_file(study: SavedStudy, file_set: str, name: str) -> Record:
    kept = [f for f in study.record.state.files if (f.file_set, f.name) != (file_set, name)]
    return study.record.with_files(kept, _renamed(study.settings, file_set, name, None))


def in_place_of_namesakes(
    study: SavedStudy, file_set: str, names: list[str], settings: StudySettings
) -> Record:
    """Each "copy 2/x.csv" becomes the only "x.csv". The study goes on from `settings`."""
    files = list(study.record.state.files)
    for name in names:
        alike = [
            f for f in files if (f.file_set, dropped_as(f.name)) == (file_set, dropped_as(name))
        ]
        if name not in (file.name for file in alike):
            raise InputError("page.file_gone", file=name)
        files = [file for file in files if file not in alike]
        for file in sorted(alike, key=lambda file: file.name == name):
            new_name = dropped_as(name) if file.name == name else None
            settings = _renamed(settings, file_set, file.name, new_name)
            files += [file.model_copy(update={"name": new_name})] if new_name else []
    return study.record.with_files(files, settings)


def _renamed(settings: StudySettings, file_set: str, old: str, new: str | None) -> StudySettings:
    """What is said of the file, or of its sheets and members, follows it or is forgotten."""
    changes = {}
    for path in _readings(settings):
        if (path == ("reading",)) == (file_set == FILES):
            said: dict[str, FileMapping] = {}
            for key, mapping in settings.at(path).files.items():
                if mapping.headers or not f"{key}/".startswith(f"{old}/"):
                    said[key] = mapping
                elif new:
                    said[new + key.removeprefix(old)] = mapping
            changes[*path, "files"] = said
    return settings.changed(changes)


def _readings(settings: Settings, above: tuple[str, ...] = ()) -> Iterator[tuple[str, ...]]:
    for name, value in settings:
        if isinstance(value, ReadingSettings):
            yield (*above, name)
        elif isinstance(value, Settings):
            yield from _readings(value, (*above, name))
