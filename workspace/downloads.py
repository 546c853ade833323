"""A study's outputs as one file to send: the file itself, or a zip of several."""

import zipfile
from collections.abc import Sequence
from pathlib import Path

from scenarist.analysis.errors import InputError
from scenarist.workspace.atomic import replacing, write_text
from scenarist.workspace.disk import disk_errors
from scenarist.workspace.kinds.kind import Kind, Output
from scenarist.workspace.results import Results
from scenarist.workspace.settings_file import SETTINGS_NAME, settings_text

EVERYTHING = "everything"
SETTINGS = "settings"


def outputs_of(kind: Kind, download: str) -> Sequence[Output]:
    if download == SETTINGS:
        return ()
    return kind.outputs if download == EVERYTHING else (kind.output(download),)


@disk_errors()
def download_file(results: Results, download: str) -> Path:
    """The file for a download whose outputs have all been made."""
    study = results.saved
    files: dict[str, Path] = {}
    for output in outputs_of(study.kind, download):
        folder = results.path(output)
        if not folder.exists():
            raise InputError("studies.download_outdated")
        files |= {p.relative_to(folder).as_posix(): p for p in folder.rglob("*") if p.is_file()}
    outbox = results.folder / f"download-{study.record.revision}"
    outbox.mkdir(parents=True, exist_ok=True)
    if download in (EVERYTHING, SETTINGS):
        names = {key: [file.name for file in study.files(key)] for key in study.kind.file_sets}
        files[SETTINGS_NAME] = outbox / SETTINGS_NAME
        write_text(outbox / SETTINGS_NAME, settings_text(study.kind, study.settings, names))
    if not files:
        raise InputError("studies.download_empty")
    if len(files) == 1:
        return next(iter(files.values()))
    archive = outbox / f"{'results' if download == EVERYTHING else download}.zip"
    if not archive.exists():
        with replacing(archive) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as zipped:
            for name in sorted(files):
                zipped.write(files[name], name)
    return archive
