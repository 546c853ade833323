"""What the attributes of a day or an interval are called."""

from typing import get_args

from scenarist.analysis.scenarios.congestion.replay import AlternativeName
from scenarist.presentation.messages import Messages

# Any other reads as its key does.
_TITLES = {
    "early_count": "Count in the first half",
    "late_count": "Count in the second half",
    "early_demand": "Demand in the first half",
    "late_demand": "Demand in the second half",
    "throughput": "Bottleneck throughput",
    "incident_lane_minutes": "Incident lane-minutes",
    "severity": "Incident severity",
    "worst_severity": "Worst incident severity",
    **{name: f"Change in delay: {name}" for name in get_args(AlternativeName)},
}


def _title(key: str, unit: str, at: str, where: str = "") -> str:
    title = _TITLES.get(key, key.capitalize()).replace("Delay_", "Delay: ").replace("_", " ")
    return title + f" at {at}" * bool(at) + f" ({unit})" * bool(unit) + f", {where}" * bool(where)


MESSAGES: Messages = {"title": _title}
