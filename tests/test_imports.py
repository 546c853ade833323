"""Start-up stays quick only while heavy libraries stay out of the processes that never use them."""

import subprocess
import sys

from tests.conftest import ROOT

WEB_WORKER = """
from importlib import import_module
import scenarist.callbacks.dashboard
from scenarist.callbacks.study_page import steps_of
from scenarist.workspace.kinds import KEYS, kind_named

for kind in map(kind_named, KEYS):
    steps_of(kind)
    for stage in kind.study.stages():
        for module in stage.inputs(kind.study).modules if stage.quick else ():
            import_module(module)
"""


def loaded_by(program):
    command = [sys.executable, "-c", f"{program}\nimport sys; print(*sys.modules)"]
    finished = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
    return set(finished.stdout.split())


def test_the_command_line_starts_without_the_analysis():
    assert not loaded_by("import scenarist.cli") & {"numpy", "pandas", "pydantic", "dash"}


def test_a_web_worker_loads_none_of_the_jobs_libraries():
    heavy = {"sklearn", "prince", "kmodes", "numba", "matplotlib"}
    assert not loaded_by(WEB_WORKER) & heavy
