"""The analyst's edits to the scenarios, kept as settings so that a run can replay them."""

import datetime
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from scenarist.analysis.settings import Settings

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=80)]
Reason = Annotated[str, StringConstraints(strip_whitespace=True, max_length=500)]
SplitBy = Literal[
    "clustering", "incident", "rain", "snow", "fog", "ice", "work_zone", "special_event",
    "unexplained_jam", "unusual_jam", "friday",
]  # fmt: skip


class ClusterEdit(Settings):
    """An edit that names scenarios by number, and so holds only for the clusters it was made on.

    Whichever of method, k and fingerprint are given must match, or the edit waits. The
    fingerprint is of the members of the scenarios that it names.
    """

    method: str | None = None
    k: int | None = None
    fingerprint: str | None = None


class Merge(ClusterEdit):
    action: Literal["merge"] = "merge"
    scenarios: tuple[int, ...] = Field(min_length=2)
    into: int | None = None  # whose number and name are kept. None: the lowest, named afresh.


class Rename(ClusterEdit):
    action: Literal["rename"] = "rename"
    scenario: int
    name: Name


class Split(ClusterEdit):
    action: Literal["split"] = "split"
    scenario: int
    by: SplitBy = "clustering"
    parts: int = Field(2, ge=2, le=5)  # when by clustering


class Choose(ClusterEdit):
    action: Literal["choose"] = "choose"
    scenario: int
    date: datetime.date
    reason: Reason = ""


class TakeDays(ClusterEdit):
    action: Literal["take_days"] = "take_days"
    scenario: int
    count: int = Field(ge=1, le=10)


class SetAside(Settings):
    """A date means the same under any clusters, so this edit never waits for them."""

    action: Literal["set_aside"] = "set_aside"
    dates: tuple[datetime.date, ...] = Field(min_length=1)
    reason: Reason = ""


Edit = Annotated[
    Merge | Rename | Split | Choose | TakeDays | SetAside, Field(discriminator="action")
]
