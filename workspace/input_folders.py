"""Find a run's input files, without the results that earlier runs left among them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from scenarist.analysis.errors import InputError
from scenarist.analysis.inputs import InputFile, checksum
from scenarist.analysis.stages import FILES
from scenarist.workspace.out_folder import NOTED_BY, latest, noted
from scenarist.workspace.settings_file import SETTINGS_NAME, read_settings

EXAMPLE = "example"
_TIDY_TABLES = "read"


def gather_files(paths: Sequence[Path], results_of: str = "") -> tuple[InputFile, ...]:
    """The files at `paths`, folders opened, in an order that does not depend on the arguments'.

    Folders are opened without the `results_of` one writer, or with "*" of any.
    """
    found: dict[Path, str] = {}
    for path in paths:
        if path.is_dir():
            results = set(_results_in(path, results_of)) if results_of else set()
            for member in path.rglob("*"):
                inner = member.relative_to(path)
                hidden = any(part.startswith((".", "~$")) for part in inner.parts)
                if (
                    member.is_file()
                    and not hidden
                    and results.isdisjoint((member, *member.parents))
                ):
                    found.setdefault(member.resolve(), inner.as_posix())
        elif path.is_file():
            found.setdefault(path.resolve(), path.name)
        else:
            raise InputError("running.no_path", path=path)
    names: dict[str, Path] = {}
    for path, name in sorted(found.items()):
        names[name if name not in names else path.as_posix()] = path
    return tuple(describe_file(name, names[name]) for name in sorted(names))


def describe_file(name: str, path: Path) -> InputFile:
    try:
        path.open("rb").close()
    except OSError as error:
        raise InputError("running.unreadable", name=name, reason=error.strerror) from None
    return InputFile(name, path, path.stat().st_size)


def _results_in(folder: Path, writers: str) -> Iterator[Path]:
    """Files, and the folders in which a simulator may have added its own to ours."""
    for mark in folder.rglob(f"{NOTED_BY}{writers}"):
        out, writer = mark.parent, mark.name.removeprefix(NOTED_BY)
        # Tidy tables are inputs, unless the files that they were made from are read too.
        tidy = writer == _TIDY_TABLES and not _made_from(out, folder)
        if writer.startswith(EXAMPLE) or tidy:
            continue
        for name, written in noted(out, writer).items():
            path = out / name
            if name.count("/") > 1:
                yield path.parent
            # Among the inputs, a table of ours that has changed may now be the analyst's own.
            mixed = out == folder and path.suffix == ".csv" and "template" not in name
            if not (mixed and path.is_file() and checksum(path) != written):
                yield path


def _made_from(out: Path, folder: Path) -> bool:
    with suppress(InputError):
        settings = latest(out / SETTINGS_NAME)
        sources = read_settings(settings).paths[FILES]
        inside = any(source.resolve().is_relative_to(folder.resolve()) for source in sources)
        return inside and checksum(settings) in noted(out, _TIDY_TABLES).values()
    return False
