"""Draw one step of a study, starting whatever work its panels wait for."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from importlib import import_module
from types import ModuleType
from typing import Any

from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import Note
from scenarist.analysis.stages import FILES
from scenarist.callbacks.page import Page, Services
from scenarist.callbacks.patience import Patience, Unfinished
from scenarist.components import recovery, waiting
from scenarist.components.frame import next_step, step_row, study_heading
from scenarist.components.layout import message, stack
from scenarist.components.step import Panel, Step, Switch, View
from scenarist.presentation.messages import worded
from scenarist.workspace.kinds.kind import Kind
from scenarist.workspace.listing import is_simulated
from scenarist.workspace.mappings import saved_mappings
from scenarist.workspace.pinning import pin_result
from scenarist.workspace.results import NotReady, Results, Task

logger = logging.getLogger(__name__)


def steps_of(kind: Kind) -> tuple[Step, ...]:
    """The first is where files are added."""
    return _pages_of(kind).STEPS


def _pages_of(kind: Kind) -> ModuleType:
    return import_module(f"scenarist.components.{kind.key.replace('-', '_')}")


class StepPage:
    """The step at a path, for the study's latest revision."""

    def __init__(self, services: Services, path: str, options: Mapping[str, Any]) -> None:
        study_id, slug = services.address(path)
        self.store = services.store
        self.jobs, self.saved = services.jobs, services.store.open(study_id)
        self.results, self.steps = Results(self.saved), steps_of(self.saved.kind)
        self.step = next((step for step in self.steps if step.slug == slug), self.steps[0])
        kind, files = self.saved.kind, self.saved.record.state.files
        self.switch: Switch | None = getattr(_pages_of(kind), "SWITCH", None)
        self.actions = {**(self.switch.actions if self.switch else {}), **self.step.actions}
        self.view = View(
            study=self.results.study,
            options=options,
            files=files,
            files_wanted=kind.files_wanted,
            downloads=kind.outputs,
            saved_mappings=saved_mappings(services.store.home),
            study_url=services.study_url(study_id),
        )
        self.data_url = f"{self.view.study_url}/{self.steps[0].slug}"

    def draw(self, polled: bool) -> Page:
        record, url = self.saved.record, self.view.study_url
        history = bool(record.undo), bool(record.redo)
        page = Page(
            panels=[],
            title=f"{self.step.title} · {record.name} · Scenarist",
            heading=study_heading(
                self.view, record.name, self.saved.kind.title, is_simulated(record), *history
            ),
            steps=step_row(self.steps, self.step, url),
            revision=record.revision,
            upload_url=f"{url}/upload",
        )
        if self.saved.files(FILES):
            self._add_panels(page, polled)
            page.switch = self._switch()
            if not page.waiting and not polled:  # for the analyst's next change
                self.jobs.warm_up(self.saved.kind)
            if polled or not page.waiting:  # or else a poll follows at once
                pin_result(self.store, self.results)
            page.panels.append(next_step(self.steps, self.step, url))
        elif self.step is self.steps[0]:
            for panel in self.step.panels:
                with suppress(InputError, NotReady):
                    page.panels.append(self._drawn(panel))
        else:
            page.panels.append(waiting.no_files(self.data_url))
        return page

    def awaited(self) -> Iterator[Task]:
        """The jobs that the panels are waiting for."""
        for panel in self.step.panels:
            try:
                with suppress(InputError):
                    self._drawn(panel)
            except NotReady as lack:
                yield lack.stage

    def _add_panels(self, page: Page, polled: bool) -> None:
        patience, study = Patience(self.jobs, self.results), self.view.study
        blocked = False  # only the first panel that waits says so
        for panel in self.step.panels:
            try:
                page.panels.append(patience.result_of(partial(self._drawn, panel)))
            except InputError as error:
                stand_in = self._failure(error.note, repeatable=False)
            except Unfinished as job:
                if job.state.failure:
                    stand_in = self._failure(job.state.failure, repeatable=True)
                else:
                    stand_in = waiting.progress_bar(job.state.done, job.state.doing)
                    page.progress = page.progress if page.waiting else stand_in
                    page.waiting.append(len(page.panels))
            else:
                # After a change, results that are ready are shown without waiting for the rest.
                if not polled and any(stage.name in vars(study) for stage in study.stages()):
                    patience.deadline = 0
                continue
            parts = [None if blocked else stand_in, panel.meanwhile and panel.meanwhile(self.view)]
            page.panels.append(stack(*parts) if any(part is not None for part in parts) else None)
            blocked = True

    def _switch(self) -> Any:
        if self.switch is None or self.step is self.steps[0]:
            return None
        panel = self.switch.panel
        try:
            return self._drawn(panel)
        except (InputError, NotReady):
            return panel.meanwhile and panel.meanwhile(self.view)

    def _failure(self, cause: Note, repeatable: bool) -> Any:
        try:
            with suppress(NotReady):
                self.view.study.require_readable()
        except InputError:  # The first step shows what is wrong beside each file.
            elsewhere = self.step is not self.steps[0]
            return waiting.unreadable(worded(cause), self.data_url) if elsewhere else None
        settings = self.saved.settings
        if cause.code.startswith(("running.", "studies.")):  # no setting is to blame
            return waiting.failure(worded(cause), repeatable)
        buttons = recovery.remedies(cause, settings, bool(self.saved.record.undo))
        failure = waiting.failure(worded(cause), repeatable, *buttons)
        return stack(failure, recovery.chosen_settings(settings))

    def _drawn(self, panel: Panel) -> Any:
        try:
            return panel.draw(self.view)
        except (InputError, NotReady):
            raise
        except Exception as error:
            # One faulty panel must not take the forms and Undo with it.
            logger.exception("A panel failed in study %s", self.saved.id)
            cause = f"This part could not be drawn ({type(error).__name__})."
            return message(f"{cause} The server's log has more.", tone="bad")
