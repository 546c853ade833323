"""Every study in Chromium: the upload, each page, each kind of edit and each export.

The edits are found on the pages themselves, so a new control is timed without being listed here.
"""

import argparse
import json
import statistics
import sys
import tempfile
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, count
from pathlib import Path

import psutil
from playwright.sync_api import Browser, Locator, sync_playwright

from benchmarks.measure import PeakMemory, print_header, print_row
from benchmarks.studies import Sample, add_sample_flags, asked_samples
from harness.driver import Analyst, launch, serving

_STOPWATCH = Path(__file__).with_name("stopwatch.js")
_CHOICES = (
    "#main .mantine-Select-input:visible:enabled, #main .mantine-SegmentedControl-root:visible"
)
_BUTTONS = "#main button[data-command]:visible:enabled"


@dataclass(frozen=True)
class Wait:
    act: str  # Upload, Open, Reopen, Edit or Export
    what: str
    in_sight: float  # seconds until what is on screen has been drawn
    whole: float
    reply_bytes: int = 0


class TimedAnalyst(Analyst):
    def __init__(self, browser: Browser, url: str) -> None:
        super().__init__(browser, url)
        self.page.add_init_script(path=_STOPWATCH)

    @property
    def revision(self) -> int:
        return self.page.evaluate("scenarist.revision()")

    def timed(self, act: str, what: str, action: Callable[[], object]) -> Wait:
        self.page.evaluate("stopwatch.reset()")
        action()
        return Wait(act, what, **self.settle().page.evaluate("stopwatch.read()"))


def main() -> None:
    add_sample_flags(parser := argparse.ArgumentParser(description=__doc__))
    parser.add_argument("--exports", action=argparse.BooleanOptionalAction, default=True)
    asked = parser.parse_args()
    samples, summaries = asked_samples(asked), []
    with sync_playwright() as playwright:
        browser = launch(playwright)
        for sample in samples:
            print(f"\n### {sample.kind}: {sample.words}\n")
            try:
                summaries.append(_time_study(browser, sample, asked.seed, asked.exports))
            except Exception:
                traceback.print_exc()
    print("\n### In summary\n")
    slowest = "Slowest first visit", "Median click", "Slowest click", "Slowest export"
    print_header(["Study", "Upload and read", *slowest, "Largest reply", "Server memory"])
    for summary in summaries:
        print_row(summary)
    sys.exit(len(summaries) < len(samples))


def _time_study(browser: Browser, sample: Sample, seed: int, exports: bool) -> list[str]:
    with tempfile.TemporaryDirectory() as name:
        files = sample.write(Path(name, "inputs"), seed)
        with serving(Path(name, "home")) as url, PeakMemory(_server()) as memory:
            analyst, waits = TimedAnalyst(browser, url), []
            print()
            print_header(["Act", "On", "In sight", "Whole page", "Largest reply"])
            with analyst.page:
                walk = _walk(analyst, sample.kind, files)
                for wait in chain(walk, _exports(analyst) if exports else ()):
                    waits.append(wait)
                    _print_wait(wait)
    assert not analyst.faults, analyst.faults
    return _summary(sample, waits, memory.peak_mb)


def _server() -> psutil.Process:
    return next(child for child in psutil.Process().children() if "serve" in child.cmdline())


def _walk(analyst: TimedAnalyst, kind: str, files: Sequence[Path]) -> Iterator[Wait]:
    analyst.new_study(kind)
    time.sleep(5)  # the analyst looks for the files, and the workers warm up
    size = f"{sum(file.stat().st_size for file in files) / 1e6:,.1f} MB"
    yield analyst.timed("Upload", size, partial(analyst.upload, *files))
    first, *steps = analyst.page.locator("nav.steps a").all_text_contents()
    for step in steps:
        yield analyst.timed("Open", step, partial(analyst.step, step))
    for step in (first, *steps):
        yield analyst.timed("Reopen", step, partial(analyst.step, step))
        yield from _choices(analyst, step)
        yield from _actions(analyst, step)


def _exports(analyst: TimedAnalyst) -> Iterator[Wait]:
    for name, label in _commands(analyst, "download").items():
        if name != "everything":
            wait = analyst.timed("Export", name, partial(analyst.press, label))
            if not analyst.errors():  # some need files that only a simulation gives
                yield replace(wait, in_sight=wait.whole)


def _choices(analyst: TimedAnalyst, step: str) -> Iterator[Wait]:
    """Another option of each drop-down and segmented control, once for each kind of setting.

    Methods differ too much in cost for one to stand for the rest, so each is tried.
    """
    controls, seen = analyst.page.locator(_CHOICES), set()
    for index in range(controls.count()):
        if index >= controls.count():
            break
        control = controls.nth(index)
        binding = control.evaluate("c => c.closest('[data-binding]').dataset.binding")
        path = json.loads(binding)["path"]
        if (setting := ".".join(path[:2])) in seen:
            continue
        seen.add(setting)
        for skipped in count() if path[-1] == "method" else [0]:
            if not (option := _other_option(analyst, control, skipped)):
                break
            named = f" ({option.text_content()})" if path[-1] == "method" else ""
            yield from _edit(analyst, f"{step}: {setting}{named}", option)


def _other_option(analyst: TimedAnalyst, control: Locator, skipped: int) -> Locator | None:
    control.scroll_into_view_if_needed()
    options = control.locator("label:not([data-active])")
    if not options.count():
        control.click()
        analyst.page.get_by_role("option").first.wait_for()
        options = analyst.page.get_by_role("option", selected=False)
    if options.count() > skipped:
        return options.nth(skipped)
    analyst.page.keyboard.press("Escape")
    return None


def _actions(analyst: TimedAnalyst, step: str) -> Iterator[Wait]:
    for name, label in _commands(analyst, "action").items():
        button = analyst.page.get_by_role("button", name=label, exact=True).first
        if button.is_visible() and name != "add_scheme":  # SUMO's runs have their own benchmark
            yield from _edit(analyst, f"{step}: {name}", button)


def _commands(analyst: TimedAnalyst, verb: str) -> dict[str, str]:
    """The name of each such command on the page, and the label of a button that gives it."""
    read = "all => all.map(b => [JSON.parse(b.dataset.command), b.ariaLabel || b.textContent])"
    buttons = analyst.page.locator(_BUTTONS).evaluate_all(read)
    return {command[verb]: label for command, label in buttons if verb in command}


def _edit(analyst: TimedAnalyst, what: str, target: Locator) -> Iterator[Wait]:
    """Time a click, then undo it if it changed the study and not just the view."""
    before = analyst.revision
    wait = analyst.timed("Edit", what, target.click)
    if not analyst.errors():  # some buttons want something typed first
        yield wait
    if analyst.revision != before:
        analyst.page.locator("#heading button", has_text="Undo").click()
        analyst.settle()


def _print_wait(wait: Wait) -> None:
    reply = f"{wait.reply_bytes / 1e6:.2f} MB" if wait.reply_bytes else ""
    print_row([wait.act, wait.what, f"{wait.in_sight:.2f} s", f"{wait.whole:.2f} s", reply])


def _summary(sample: Sample, waits: Sequence[Wait], peak_mb: float) -> list[str]:
    def slowest(among: Sequence[Wait]) -> str:
        worst = max(among, key=lambda wait: wait.in_sight)
        return f"{worst.in_sight:.2f} s ({worst.what})"

    by_act = {act: [w for w in waits if w.act == act] for act in {w.act for w in waits}}
    clicks = [*by_act["Reopen"], *by_act["Edit"]]
    return [
        f"{sample.kind}, {sample.words}",
        f"{by_act['Upload'][0].in_sight:.1f} s",
        slowest(by_act["Open"]),
        f"{statistics.median(w.in_sight for w in clicks):.2f} s",
        slowest(clicks),
        slowest(by_act["Export"]) if "Export" in by_act else "",
        f"{max(w.reply_bytes for w in waits) / 1e6:.2f} MB",
        f"{peak_mb:,.0f} MB",
    ]


if __name__ == "__main__":
    main()
