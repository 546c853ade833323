"""The analyst's edits to the scenarios in words, and why one cannot be made."""

from scenarist.analysis.scenarios.edit_settings import (
    Choose,
    Edit,
    Merge,
    Rename,
    SetAside,
    Split,
    SplitBy,
    TakeDays,
)
from scenarist.presentation.messages import Messages, worded
from scenarist.presentation.titles import METHOD_NAMES
from scenarist.presentation.wording import counted, listed

SPLIT_TITLES: dict[SplitBy, str] = {
    "clustering": "by second-level clustering",
    "incident": "with and without an incident",
    "rain": "with and without rain",
    "snow": "with and without snow",
    "fog": "with and without fog",
    "ice": "with and without ice",
    "unexplained_jam": "with and without an unexplained jam",
    "unusual_jam": "with and without an unusual jam",
    "work_zone": "with and without a work zone",
    "special_event": "with and without a special event",
    "friday": "into Fridays and other days",
}


def describe(edit: Edit) -> str:
    match edit:
        case Merge():
            words = f"Merge scenarios {listed(sorted(set(edit.scenarios)), 20)}"
        case Rename():
            words = f"Name scenario {edit.scenario} “{edit.name}”"
        case Split():
            parts = f" in {edit.parts}" if edit.by == "clustering" else ""
            words = f"Split scenario {edit.scenario}{parts} {SPLIT_TITLES[edit.by]}"
        case TakeDays():
            words = f"Take {counted(edit.count, 'day')} from scenario {edit.scenario}"
        case Choose():
            words = f"Use {edit.date} for scenario {edit.scenario}"
        case SetAside():
            words = f"Set aside {listed(edit.dates, 40)}"
    reason = getattr(edit, "reason", "")
    return f"{words}: {reason.rstrip('.')}." if reason else f"{words}."


def _other_clusters(method: str | None, k: int | None) -> str:
    parts = METHOD_NAMES.get(method or "", method), f"{k} clusters" if k else ""
    return f"It was made for {' with '.join(filter(None, parts))}, and applies when that is chosen."


MESSAGES: Messages = {
    "waiting": lambda edit, why: f"{describe(edit)} {worded(why)}",
    "other_clusters": _other_clusters,
    "no_scenario": "There is no scenario {numbers:list or} now.",
    "other_members": "It was made when other days were grouped under that number.",
    "name_taken": "Another scenario has been given that name.",
    "too_few_days": "It has only {most:# day} that can be chosen.",
    "not_a_member": "That date is not one of the scenario's days.",
    "estimated": "Some of that day's readings are estimates.",
    "no_data": "The study has no data on that.",
    "alike": "All of its {noun}s are alike in that.",
    "no_date": "No such date is among the days used.",
    "nothing_left": "That would leave no days.",
    "reason_needed": "Type the reason for using a runner-up first: a reviewer will ask.",
    "name_needed": "Type the new name first.",
    "partner_needed": "Choose the scenario to merge with first.",
    "date_needed": "Type one of the study's days, as YYYY-MM-DD.",
    "new_name_needed": "Type a name that no saved selection has.",
    "too_many_saved": "A study keeps {most} selections. Delete one first.",
    "deleted": "That selection has been deleted.",
}
