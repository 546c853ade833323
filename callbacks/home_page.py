"""The home page and its commands."""

from typing import Any

from scenarist.analysis.errors import InputError
from scenarist.callbacks.edits import Command, Receipt
from scenarist.callbacks.page import Page, Services
from scenarist.callbacks.study_page import steps_of
from scenarist.components.home import saved
from scenarist.components.home.start import main_offer, other_offers
from scenarist.components.layout import message
from scenarist.presentation.wording import counted
from scenarist.workspace.archive import export_study
from scenarist.workspace.example_study import create_example
from scenarist.workspace.kinds import KEYS, kind_named
from scenarist.workspace.listing import entries, entry_of
from scenarist.workspace.tidy import KEEP_DELETED_DAYS


def home_page(services: Services, options: dict[str, Any]) -> Page:
    main, *others = map(kind_named, KEYS)
    used = [entry for entry in entries(services.store) if entry.deleted or not entry.unused]
    found = [entry for entry in used if entry.matches(str(options.get(saved.SEARCH) or ""))]
    kept, deleted = ([e for e in found if e.deleted == wanted] for wanted in (False, True))
    panels = [
        main_offer(main),
        other_offers(others),
        saved.saved_studies(options, kept, services.study_url),
        saved.deleted_studies(options, deleted, KEEP_DELETED_DAYS),
    ]
    return Page(panels, upload_url=f"{services.prefix}upload")


def run_at_home(services: Services, command: Command, receipt: Receipt) -> None:
    store = services.store
    match command:
        case {"new": str(key)}:
            kind = kind_named(key)
            services.jobs.warm_up(kind)
            study = store.create(kind, kind.title)
            receipt.go_to = f"{services.study_url(study.id)}/{steps_of(kind)[0].slug}"
        case {"example": str(key)}:
            kind = kind_named(key)
            study = create_example(store, services.jobs.workers, kind)
            steps = steps_of(kind)
            opening = next((step for step in steps if step.headline), steps[1])
            receipt.go_to = f"{services.study_url(study.id)}/{opening.slug}"
        case {"changes": list(changes)}:
            for path, value in changes:
                _change(services, path, value, receipt)
        case {"duplicate": str(study_id)}:
            receipt.notice = message(
                f"{store.duplicate(study_id).record.name} is ready.", tone="good"
            )
        case {"export": str(study_id)}:
            export_study(store.open(study_id))  # Says now if a file is missing.
            receipt.save = f"{services.study_url(study_id)}/archive"
        case {"delete": str(study_id)}:
            store.delete(study_id)
            receipt.notice = saved.deleted_notice(study_id, entry_of(store.folder(study_id)).name)
        case {"restore": str(study_id)}:
            store.restore(study_id)
            name = entry_of(store.folder(study_id)).name
            receipt.notice = message(f"{name} is restored.", tone="good")
        case {"erase": str(study_id)}:
            store.erase(study_id)
        case {"uploaded": {"studies": list(studies), "problems": list(problems)}}:
            receipt.options.pop(saved.SEARCH, None)
            done = [f"Imported {counted(len(studies), 'study', 'studies')}."] if studies else []
            words = " ".join([*done, *map(str, problems[:3])])
            receipt.notice = message(words, tone="bad" if problems else "good") if words else None
        case _:
            raise InputError("page.unknown_command")


def _change(services: Services, path: list[str], value: Any, receipt: Receipt) -> None:
    match path:
        case [_, saved.NEW_NAME, study_id, revision]:
            receipt.options.pop(saved.RENAMING, None)
            services.store.edit(
                study_id, lambda study: study.record.renamed(str(value or "")), int(revision)
            )
        case [_, option]:
            receipt.options[option] = value
