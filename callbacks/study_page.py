"""Draw one step of a study, starting whatever work its panels wait for."""

import logging
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import Any

from scenarist.analysis.errors import InputError
from scenarist.analysis.stages import FILES
from scenarist.callbacks.messages import Page, Services
from scenarist.components import waiting
from scenarist.components.frame import next_step, step_row, study_heading
from scenarist.components.layout import message, stack
from scenarist.components.step import Download, FileRow, Panel, Step, View
from scenarist.presentation.messages import worded
from scenarist.workspace.downloads import download_file, outputs_of
from scenarist.workspace.jobs import JobState
from scenarist.workspace.kinds.kind import Kind
from scenarist.workspace.mappings import saved_mappings
from scenarist.workspace.results import NotReady, Results, Task
from scenarist.workspace.study import SavedStudy

# How long a request waits for a job, so that short work never shows a progress bar.
_PATIENCE_SECONDS = 0.35
DATA = "data"

logger = logging.getLogger(__name__)


def steps_of(kind: Kind) -> tuple[Step, ...]:
    return import_module(f"scenarist.components.{kind.key.replace('-', '_')}").STEPS


def step_named(kind: Kind, slug: str) -> Step:
    steps = steps_of(kind)
    return next((step for step in steps if step.slug == slug), steps[0])


def view_of(services: Services, results: Results, options: Mapping[str, Any]) -> View[Any]:
    study = results.saved
    return View(
        study=results.study,
        options=options,
        files=tuple(FileRow(f.name, f.size, f.file_set) for f in study.record.state.files),
        files_wanted=study.kind.files_wanted,
        downloads=tuple(Download(o.name, o.title, o.description) for o in study.kind.outputs),
        saved_mappings=tuple(saved_mappings(services.store.home)),
        study_url=services.study_url(study.id),
    )


def study_page(services: Services, study: SavedStudy, slug: str, page: Page, polled: bool) -> None:
    record, kind = study.record, study.kind
    steps, step = steps_of(kind), step_named(kind, slug)
    results = Results(study)
    view = view_of(services, results, page.options)
    page.title = f"{step.title} · {record.name} · Scenarist"
    page.revision, page.upload_url = record.revision, f"{view.study_url}/upload"
    page.heading = study_heading(
        view, record.name, kind.title, record.simulated, bool(record.undo), bool(record.redo)
    )
    page.steps = step_row(steps, step, view.study_url)
    if study.files(FILES):
        page.panels = _panels(services, results, step, view, page, polled)
        page.panels.append(next_step(steps, step, view.study_url))
    elif step is steps[0]:
        page.panels = [
            _draw(panel, results, view)
            for panel in step.panels
            if not _lacks(partial(panel.draw, view))
        ]
    else:
        page.panels = [waiting.no_files(f"{view.study_url}/{steps[0].slug}")]
    if page.download:
        _deliver(services, results, page.download, page)


def awaited(results: Results, step: Step, view: View[Any], download: str | None) -> list[Task]:
    """The jobs that the page is waiting for."""
    tasks = [_lacks(partial(panel.draw, view)) for panel in step.panels]
    for output in outputs_of(results.kind, download) if download else ():
        tasks.append(output if output.slow else _lacks(partial(results.make, output)))
    return [task for task in tasks if task]


def _lacks(work: Callable[[], Any]) -> Task | None:
    try:
        with suppress(InputError):
            work()
    except NotReady as lack:
        return lack.stage
    return None


def _panels(
    services: Services, results: Results, step: Step, view: View[Any], page: Page, polled: bool
) -> list[Any]:
    panels: list[Any] = []
    deadline = time.monotonic() + _PATIENCE_SECONDS
    blocked = False  # only the first panel that waits says so
    for panel in step.panels:
        try:
            drawn = _advance(services, results, partial(_draw, panel, results, view), deadline)
        except InputError as error:
            drawn = JobState(failure=worded(error.note))
        if not isinstance(drawn, JobState):
            panels.append(drawn)
            # After a change, what is ready is shown without waiting for what follows it.
            if not polled and any(stage.name in vars(view.study) for stage in view.study.stages()):
                deadline = 0
            continue
        if drawn.failure is None:
            page.busy = True
            standing_in = waiting.progress_bar(drawn.done, drawn.doing)
        elif _unreadable(results):
            url = f"{view.study_url}/{DATA}"
            standing_in = None if step.slug == DATA else waiting.failure(drawn.failure, False, url)
        else:
            standing_in = waiting.failure(
                drawn.failure, repeatable=bool(_lacks(partial(panel.draw, view)))
            )
        parts = [None if blocked else standing_in, panel.meanwhile and panel.meanwhile(view)]
        panels.append(stack(*parts) if any(part is not None for part in parts) else None)
        blocked = True
    return panels


def _draw(panel: Panel, results: Results, view: View[Any]) -> Any:
    try:
        return panel.draw(view)
    except (InputError, NotReady):
        raise
    except Exception as error:
        # One faulty panel must not take the forms and Undo with it.
        logger.exception("A panel failed in study %s", results.saved.id)
        cause = f"This part could not be drawn ({type(error).__name__}). The server's log has more."
        return message(cause, tone="bad")


def _unreadable(results: Results) -> bool:
    try:
        with suppress(NotReady):
            results.study.require_readable()
    except InputError:
        return True
    return False


def _advance(services: Services, results: Results, work: Callable[[], Any], deadline: float) -> Any:
    """The work's result, after the jobs that it needs; or the state of one that is not done."""
    while True:
        try:
            return work()
        except NotReady as lack:
            if state := _wait_for(services, results, lack.stage, deadline):
                return state


def _wait_for(services: Services, results: Results, task: Task, deadline: float) -> JobState | None:
    while state := services.jobs.ensure(results, task):
        if state.failure or time.monotonic() > deadline:
            return state
        time.sleep(0.015)
    return None


def _deliver(services: Services, results: Results, download: str, page: Page) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    try:
        outputs = outputs_of(results.kind, download)
        for done, output in enumerate(outputs):
            if results.path(output).exists():
                continue
            if output.slow:
                state = _wait_for(services, results, output, deadline)
            else:
                state = _advance(services, results, partial(results.make, output), deadline)
            if state and state.failure:
                raise InputError(state.failure)
            if state:
                page.busy = True
                share = (done + max(state.done, 0.2)) / len(outputs)
                page.transfer = waiting.progress_bar(share, f"Preparing: {output.title}")
                return
        download_file(results, download)
        page.save = f"{services.study_url(results.saved.id)}/download/{download}"
    except InputError as error:
        page.notice = message(str(error), tone="bad")
    page.download = None
