"""A study's scenarios and days as an earlier release gave them, so that no upgrade changes them."""

from __future__ import annotations

from datetime import date
from typing import TYPE_CHECKING, Any

from scenarist.analysis.clustering.settings import Choice, ClusteringSettings
from scenarist.analysis.scenarios.attribute_settings import AttributeSettings
from scenarist.analysis.scenarios.edit_settings import Edit
from scenarist.analysis.scenarios.scope_settings import ScopeSettings
from scenarist.analysis.scenarios.selection import DayRule
from scenarist.analysis.settings import Settings

if TYPE_CHECKING:
    from scenarist.analysis.scenarios.study import ScenarioStudy


class KeptBasis(Settings):
    """The settings that gave them. They are kept only until the analyst changes one of these."""

    scope: ScopeSettings = ScopeSettings()
    attributes: AttributeSettings = AttributeSettings()
    clustering: ClusteringSettings = ClusteringSettings()
    seed: int = 0
    weighting: str = ""
    choice: Choice = Choice()
    day_rule: DayRule = "balanced"


class KeptScenario(Settings):
    number: int
    name: str
    days: tuple[date, ...]  # to simulate
    by_hand: dict[date, str]  # the reason for each of those that the analyst chose


class Kept(Settings):
    basis: KeptBasis
    method: str
    k: int
    edits: tuple[Edit, ...] = ()  # those already made; later ones are made on top
    members: dict[date, tuple[int, ...]]  # the scenario of each of a date's observations
    scenarios: tuple[KeptScenario, ...]


def pins(study: ScenarioStudy) -> dict[str, Any]:
    """The changes of settings that would keep the present result of every period."""
    changes: dict[str, Any] = {}
    others = study.settings.model_dump(mode="json")["other_periods"]
    for period in study.periods():
        settings, selection, observations = period.settings, period.selection, period.observations
        dates, members = period.record.dates.date, dict[date, list[int]]()
        for day, number in zip(observations.days, selection.observation_scenarios, strict=True):
            members.setdefault(dates[day], []).append(int(number))
        scenarios = [
            {
                "number": scenario.number,
                "name": scenario.name,
                "days": [dates[day.day] for day in scenario.representatives],
                "by_hand": {
                    dates[day.day]: day.reason.values["reason"]
                    for day in scenario.representatives
                    if day.reason.code == "days.by_hand"
                },
            }
            for scenario in selection.scenarios
        ]
        basis = {name: getattr(settings, name) for name in KeptBasis.model_fields}
        made = {"method": selection.method, "k": selection.k, "edits": settings.edits}
        kept = Kept.parse({"basis": basis, **made, "members": members, "scenarios": scenarios})
        if period is study:
            changes["kept"] = kept.model_dump(mode="json")
        else:
            others[settings.scope.period]["kept"] = kept.model_dump(mode="json")
            changes["other_periods"] = others
    return changes
