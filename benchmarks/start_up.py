"""How long it takes to get going: the help, the server, the example, and the very first run."""

import os
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

from playwright.sync_api import Browser, sync_playwright

from benchmarks.dashboard import TimedAnalyst
from benchmarks.measure import SCENARIST, print_header, print_row, time_process
from harness.driver import launch, serving
from scenarist.workspace.kinds import KEYS
from scenarist.workspace.warm_up import warm_everything

# How long a newcomer looks at the home page before pressing anything.
_READING_SECONDS = 3


def main() -> None:
    warm_everything()
    print_header(["What", "Time"])
    _print("`scenarist --help`", min(time_process(*SCENARIST, "--help").seconds for _ in range(3)))
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder, browser = Path(name), launch(playwright)
        began = time.perf_counter()
        with serving(folder / "home") as url:
            _print("The dashboard answers", time.perf_counter() - began)
            for kind in KEYS:
                _print(f"The {kind} example is on screen", _example(browser, url, kind))
        time_process(*SCENARIST, "example", "scenarios", "--out", folder / "inputs")
        with patch.dict(os.environ, NUMBA_CACHE_DIR=str(folder / "no kernels")):
            first = time_process(*SCENARIST, "select", folder / "inputs", "--out", folder / "out")
        _print("The first `scenarist select` after installing, which compiles", first.seconds)
        with serving(folder / "first", NUMBA_CACHE_DIR=str(folder / "none either")) as url:
            _print("The first example after installing", _example(browser, url, KEYS[0]))


def _example(browser: Browser, url: str, kind: str) -> float:
    analyst = TimedAnalyst(browser, url).visit()
    time.sleep(_READING_SECONDS)
    wait = analyst.timed("Open", kind, lambda: analyst.start("example", kind))
    analyst.page.close()
    return wait.in_sight


def _print(what: str, seconds: float) -> None:
    print_row([what, f"{seconds:.2f} s"])


if __name__ == "__main__":
    main()
