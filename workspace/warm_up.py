"""Import a study's libraries and compile its kernels before anyone waits for them."""

from importlib import import_module
from typing import Any

from scenarist.analysis.stages import Study
from scenarist.workspace.kinds import KEYS, kind_named


def warm(study: type[Study[Any]]) -> None:
    for stage in study.stages():
        for module in stage.inputs(study).modules:
            import_module(module)
    study.warm_up()


def warm_everything() -> None:
    """Fill numba's and matplotlib's caches on disk, as the Docker image does when it is built."""
    import scenarist.exports.document  # noqa: F401

    for key in KEYS:
        warm(kind_named(key).study)
