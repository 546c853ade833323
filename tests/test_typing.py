"""The wiring of a study is checked by mypy: each of these mistakes must be found."""

import subprocess
import sys

from tests.conftest import ROOT

MISTAKES = """
from scenarist.analysis.clustering.compare import compare
from scenarist.analysis.scenarios.study import ScenarioStudy
from scenarist.components.step import View
import scenarist

def wired(study: ScenarioStudy, view: View[ScenarioStudy]) -> None:
    rows, settings = study.observations.dataset, study.settings
    compare(rows, settings.clustering, settings.seed)
    view.study.comparision  # attr-defined
    compare(settings.clustering, rows, settings.seed)  # arg-type
    compare(rows, settings.clustering)  # call-arg
    scenarist.select("files", peroid="07:00-09:00")  # call-arg
"""


def test_mypy_finds_a_misspelt_stage_swapped_arguments_and_a_dropped_seed():
    subprocess.run(["make", "-s", "layout"], cwd=ROOT, check=True)
    layout = ROOT / "build" / "layout"
    (layout / "mistakes.py").write_text(MISTAKES, encoding="utf-8")
    mypy = [sys.executable, "-m", "mypy", "--config-file", ROOT / "pyproject.toml", "mistakes.py"]
    report = subprocess.run(mypy, cwd=layout, capture_output=True, text=True).stdout
    errors = [line for line in report.splitlines() if line.startswith("mistakes.py")]
    found = {(int(e.split(":")[1]), e.split("[")[-1][:-1]) for e in errors if ": error:" in e}
    marked = (line.partition("  # ")[2] for line in MISTAKES.splitlines())
    assert found == {(number, code) for number, code in enumerate(marked, 1) if code}
