"""Where SUMO's programs are."""

import os
import shutil
from importlib.util import find_spec
from pathlib import Path


def sumo_home() -> Path | None:
    """SUMO_HOME if it holds them, or else the eclipse-sumo package, whose import would set that."""
    package = find_spec("sumo")
    homes = [os.environ.get("SUMO_HOME"), *((package and package.submodule_search_locations) or ())]
    found = (Path(home).resolve() for home in homes if home)
    return next(
        (home for home in found if program(home, "sumo") and program(home, "netconvert")), None
    )


def program(home: Path, name: str) -> str | None:
    return shutil.which(name, path=home / "bin")
