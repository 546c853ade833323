"""Start-up stays quick only while heavy libraries stay out of the processes that never use them."""

import re
import subprocess
import sys
from collections import Counter

import scenarist
from scenarist.examples.climate import write_example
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


def test_cached_kernels_give_the_same_zones_without_numbas_compiler_or_scipy(tmp_path):
    write_example(tmp_path, seed=1, stations=60)
    expected = scenarist.climate(tmp_path).tables["methods"]["wss"].tolist()  # fills the cache
    found = f"scenarist.climate({str(tmp_path)!r}).tables['methods']['wss'].tolist()"
    loaded = loaded_by(f"import scenarist; assert {found} == {expected}")
    assert "numba" in loaded and not loaded & {"numba.np.linalg", "scipy.sparse", "scipy.spatial"}


def test_no_two_public_classes_or_types_share_a_name():
    folders = ("analysis", "callbacks", "components", "exports", "presentation", "workspace")
    defined = re.compile(r"^(?:class )?([A-Z][a-z]\w*)(?:[(:]| = (?!TypeVar))", re.MULTILINE)
    names = Counter(
        name
        for folder in (*folders, "examples", "scenarist")
        for path in (ROOT / folder).rglob("*.py")
        for name in defined.findall(path.read_text(encoding="utf-8"))
    )
    assert names["Study"] == 1
    assert [name for name, count in names.items() if count > 1] == []


def test_the_page_gets_react_19_though_dash_was_imported_first(tmp_path):
    program = f"""
import dash, pathlib, re
from scenarist.callbacks.dashboard import Dashboard

board = Dashboard(pathlib.Path({str(tmp_path)!r}))
client = board.app.server.test_client()
scripts = re.findall(r'src="([^"]*/react(?:-dom)?[.@][^"]*)', client.get("/").text)
print(*(re.search(r'"(1\\d)\\.\\d+\\.\\d+"', client.get(script).text)[1] for script in scripts))
board.close()
"""
    shown = subprocess.run(
        [sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True
    )
    assert shown.stdout.split() == ["19", "19"], shown.stderr


def test_tests_and_benchmarks_share_only_the_harness():
    for folder, other in (
        ("tests", "benchmarks"),
        ("benchmarks", "tests"),
        ("harness", "tests|benchmarks"),
    ):
        imports = re.compile(rf"^\s*(from|import) ({other})\b", re.MULTILINE)
        paths = (ROOT / folder).rglob("*.py")
        assert [path for path in paths if imports.search(path.read_text(encoding="utf-8"))] == []
