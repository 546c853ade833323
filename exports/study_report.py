"""What the report of every study begins and ends with."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

import pandas as pd

from scenarist.analysis.inputs import InputFiles, any_simulated
from scenarist.analysis.settings import StudySettings
from scenarist.analysis.stages import Study
from scenarist.exports.files import Files
from scenarist.presentation.blocks import Block, Document, Heading, Listing, Table


def study_report(study: Study[Any], title: str, subtitle: str, blocks: Iterable[Block]) -> Files:
    appendix = provenance(study.settings, *map(study.open_files, study.file_sets()))
    whole = [simulated_notice(study.files.names), *blocks, *appendix]
    return {"report.docx": Document(title, subtitle, whole)}


def simulated_notice(names: Iterable[str]) -> str:
    return (
        "This study uses simulated data. It describes no real place."
        if any_simulated(names)
        else ""
    )


def provenance(settings: StudySettings, *file_sets: InputFiles) -> list[Block]:
    """The appendix that lets a reviewer check the inputs and repeat the study."""
    rows = [(f.name, f.size, f.sha256) for files in file_sets for f in files.files]
    return [
        Heading("Input files and settings"),
        Table("Checksums", pd.DataFrame(rows, columns=["File", "Bytes", "SHA-256"])),
        "settings.toml holds the settings below, and repeats the study.",
        Listing("\n".join(_lines(settings.model_dump(mode="json", exclude_none=True)))),
    ]


def _lines(values: dict[str, Any], path: tuple[str, ...] = ()) -> Iterator[str]:
    """A line a setting. tomli_w gives every item of a list a line, which runs to pages."""
    for key, value in values.items():
        if isinstance(value, dict):
            yield from _lines(value, (*path, key))
        elif value != []:
            yield f"{'.'.join((*path, key))} = {json.dumps(value, ensure_ascii=False)}"
