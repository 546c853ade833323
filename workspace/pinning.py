"""A study notes its result once it has one, so that no upgrade changes that unasked."""

from contextlib import suppress

from scenarist.analysis.errors import InputError
from scenarist.workspace.results import NotReady, Results
from scenarist.workspace.store import Store
from scenarist.workspace.study import Pins


def pin_result(store: Store, results: Results) -> None:
    """Starts no job, and is no edit: the revision and the undo history stay as they are."""
    saved = results.saved
    if results.kind.pins and saved.record.state.pins is None:
        with suppress(NotReady, InputError):
            pins = Pins(code=results.code, changes=results.kind.pins(results.study))
            store.annotate(saved, saved.record.state.model_copy(update={"pins": pins}))
