"""Make a download's outputs, as far as one request can wait for them."""

from functools import partial
from typing import Any, Literal

from scenarist.analysis.errors import InputError
from scenarist.callbacks.page import Services
from scenarist.callbacks.patience import Patience, Unfinished
from scenarist.components.layout import message
from scenarist.components.waiting import progress_bar
from scenarist.presentation.messages import worded
from scenarist.workspace.downloads import download_file, outputs_of
from scenarist.workspace.results import Results


def prepare(
    services: Services, study_id: str, name: str, intent: Literal["start", "poll", "cancel"]
) -> tuple[dict[str, Any], Any]:
    """The address to `save`, a `notice` of failure or that it is `busy`; and its progress bar."""
    try:
        results = Results(services.store.open(study_id))
        patience, outputs = Patience(services.jobs, results), outputs_of(results.kind, name)
        for output in outputs if intent == "start" else ():
            services.jobs.retry(results, output)
        for done, output in enumerate(outputs):
            try:
                if output.slow:
                    patience.wait_for(output)
                elif not results.path(output).exists():
                    patience.result_of(partial(results.make, output))
            except Unfinished as job:
                if intent == "cancel":
                    services.jobs.cancel(results, job.task)
                    break
                if job.state.failure and intent == "poll":
                    raise InputError(job.state.failure) from None
                if job.state.failure:  # A stage that was cancelled before gets another try.
                    services.jobs.retry(results, job.task)
                share = (done + max(job.state.done, 0.2)) / len(outputs)
                bar = progress_bar(share, f"Preparing: {output.title}", "cancel_download")
                return {"busy": True}, bar
        if intent == "cancel":
            return {}, None
        download_file(results, name)
    except InputError as error:
        return {"notice": message(worded(error.note), tone="bad")}, None
    return {"save": f"{services.study_url(study_id)}/download/{name}"}, None
