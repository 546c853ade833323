"""The targets as `scenarist select` saves them, for `scenarist calibrate` to work from."""

from pathlib import Path
from typing import Any, ClassVar, Literal, Self

from pydantic import BaseModel, ValidationError, model_validator

from scenarist.analysis.errors import InputError
from scenarist.analysis.scenarios.calibration.links import Link
from scenarist.analysis.scenarios.calibration.targets import Targets

SAVED_NAME = "calibration_targets.json"


class SavedTargets(BaseModel):
    version: Literal[1, 2] = 2
    targets: Targets
    links: tuple[Link, ...]
    inputs: tuple[str, ...]  # the names of the study's files
    files: ClassVar[tuple[()]] = ()  # no report on reading them is kept

    @model_validator(mode="before")
    @classmethod
    def _from_version_1(cls, saved: Any) -> Any:
        """That had one roadway, and its bottleneck among the targets' own fields."""
        match saved:
            case {"version": 1, "targets": dict(targets)}:
                return saved | {"targets": targets | {"roadways": [targets | {"name": ""}]}}
        return saved

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        targets = self.targets
        shape = len(targets.series), len(targets.scope.starts)
        shapes = {a.shape for d in targets.days for a in (d.observed, d.sd, d.critical)}
        places = [*targets.bottlenecks, *(s.place for s in targets.series)]
        places += [link.place for link in self.links]
        if shapes != {shape} or max(places) >= len(targets.places):
            raise ValueError("its parts differ in size")
        return self


def saved_in(folder: Path) -> list[Path]:
    """The folder's own targets, or else those of each of its periods."""
    return sorted(folder.glob(SAVED_NAME)) or sorted(folder.glob(f"????-????/{SAVED_NAME}"))


def load_targets(path: Path) -> SavedTargets:
    try:
        return SavedTargets.model_validate_json(path.read_bytes())
    except ValidationError:
        raise InputError("calibration.damaged_targets", file=str(path)) from None
