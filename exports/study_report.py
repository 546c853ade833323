"""What the report of every study begins and ends with."""

from collections.abc import Iterable
from typing import Any

from scenarist.analysis.stages import Study
from scenarist.exports.files import Files
from scenarist.presentation.blocks import Block, Document


def study_report(study: Study[Any], title: str, subtitle: str, blocks: Iterable[Block]) -> Files:
    from scenarist.exports.document import provenance, simulated_notice  # loads python-docx

    appendix = provenance(study.settings, *map(study.open_files, study.file_sets()))
    whole = [simulated_notice(study.files), *blocks, *appendix]
    return {"report.docx": Document(title, subtitle, whole)}
