"""Fail unless every requirement installs without a compiler wherever the README says it does."""

import os
import subprocess
import sys
from itertools import product
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PYTHONS = ("3.11", "3.12", "3.13", "3.14")
SYSTEMS = ("x86_64-pc-windows-msvc", "aarch64-apple-darwin", "x86_64-manylinux_2_28")
OLDEST_MACOS = "15.0"  # SUMO has no wheel for an older one
ONLY_WHEELS = ("--only-binary=:all:", "--no-python-downloads", "--quiet")
PINS = ("requirements.txt", "requirements-dask.txt", "requirements-sumo.txt")


def main() -> None:
    lacking, environment = 0, os.environ | {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS}
    for python, system in product(PYTHONS, SYSTEMS):
        target = (f"--python-version={python}", f"--python-platform={system}")
        command = (sys.executable, "-m", "uv", "pip", "compile", *ONLY_WHEELS, *target, *PINS)
        done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
        if done.returncode:
            lacking += 1
            print(f"Python {python} on {system}:\n{done.stderr}", file=sys.stderr)
    if lacking:
        sys.exit(1)
    print(f"Every requirement has a wheel for Windows, macOS and Linux on {', '.join(PYTHONS)}.")


if __name__ == "__main__":
    main()
