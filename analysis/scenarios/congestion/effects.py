"""What matters: one regression of the days' travel times on every factor at once.

Days come in runs (a wet week, a month of works), so the errors come from leaving out a fortnight
at a time, and are never taken to be smaller than independent days would give. Incidents enter as
logged: those seen in the traffic would be slow by definition, whatever their dates.
"""

from itertools import combinations

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from scenarist.analysis.scenarios.congestion.results import Effects
from scenarist.analysis.scenarios.congestion.weather import falls_of, wetness
from scenarist.analysis.scenarios.corridor import Corridor

# Up to nine factors are judged, and a yes goes on to name scenarios.
CONFIDENCE = 0.99
_LEAST_EFFECT_PCT = 1
_LEAST_DAYS = 3  # with an event, or of a weekday
_LEAST_SEASON_DAYS = 15
_BLOCK_DAYS = 14
_LEAST_BLOCKS = 10  # in a shorter record the blocks shrink
_COLUMNS = ["factor", "effect_pct", "low_pct", "high_pct", "matters", "explained_pct", "days"]


def measure_effects(corridor: Corridor) -> Effects:
    outcome = np.log(corridor.key_profile.mean(axis=1).clip(min=1e-9))
    table, levels = regress(outcome, corridor.dates, exposures(corridor))
    return Effects("volume" if corridor.travel_time is None else "travel_time", table, levels)


def exposures(corridor: Corridor) -> dict[str, np.ndarray]:
    """How much of each event each day had."""
    conditions, found = corridor.conditions, {}
    if conditions.incident_minutes is not None:
        harm = conditions.incident_minutes
        if conditions.lane_minutes is not None:
            harm = harm / 4 + conditions.lane_minutes
        elif conditions.severity is not None:
            harm = harm * conditions.severity
        found["incidents"] = np.sqrt(harm.sum(axis=1))
    if conditions.rain is not None:
        found["rain"] = np.zeros(len(corridor.dates))
    found |= {name: wet.mean(axis=1) for name, wet in wetness(falls_of(conditions)).items()}
    for name, minutes in (
        ("work_zones", conditions.work_zone_minutes),
        ("special_events", conditions.special_event_minutes),
    ):
        if minutes is not None:
            found[name] = np.sqrt(minutes.sum(axis=1))
    return found


def regress(
    outcome: np.ndarray, dates: pd.DatetimeIndex, events: dict[str, np.ndarray]
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The two tables of Effects. `outcome` is a logarithm."""
    calendar = {
        "weekday": (dates.day_of_week.to_numpy(), _LEAST_DAYS),
        "season": (dates.month.to_numpy() % 12 // 3, _LEAST_SEASON_DAYS),
    }
    columns = [("", -1, np.ones(len(dates)))]
    for name, amount in events.items():
        if (amount > 0).sum() >= _LEAST_DAYS and np.ptp(amount) > 0:
            columns.append((name, -1, amount / amount[amount > 0].mean()))
    for name, (level, least) in calendar.items():
        common = np.flatnonzero(np.bincount(level) >= least)
        if len(common) > 1:
            columns += [(name, int(one), (level == one).astype(float)) for one in common]
    factors, levels = (np.array([column[part] for column in columns]) for part in (0, 1))
    fit = _Fit(np.column_stack([column[2] for column in columns]), outcome, dates)

    rows, by_level, unit = [], [], np.eye(len(columns))
    for name in (*events, *calendar):
        own = np.flatnonzero(factors == name)
        days = int((events[name] > 0).sum()) if name in events else len(dates)
        row = {"factor": name, "matters": False, "days": days, "level": -1, "against": -1}
        contrasts = {(one, 0): unit[one] for one in own}
        if name in calendar:
            ordered = own[np.argsort(-fit.slopes[own])]
            contrasts = {(a, b): unit[a] - unit[b] for a, b in combinations(ordered, 2)}
        if contrasts and all(map(fit.can_tell, contrasts.values())):
            pair = max(contrasts, key=lambda pair: contrasts[pair] @ fit.slopes)
            # The widest of several gaps is wide by chance too, so each gets a share of the risk.
            effect, low, high = fit.interval(contrasts[pair], (1 - CONFIDENCE) / len(contrasts))
            row |= {"effect_pct": effect, "low_pct": low, "high_pct": high}
            row["matters"] = low * high > 0 and abs(effect) >= _LEAST_EFFECT_PCT
            row["explained_pct"] = fit.explained_pct(own)
            row["level"], row["against"] = levels[np.array(pair)]
            for one in own if name in calendar else ():
                apart = 100 * np.expm1(fit.slopes[one] - fit.slopes[own].mean())
                by_level.append((name, levels[one], int(columns[one][2].sum()), apart))
        rows.append(row)
    return (
        pd.DataFrame(rows, columns=[*_COLUMNS, "level", "against"]),
        pd.DataFrame(by_level, columns=["factor", "level", "days", "effect_pct"]),
    )


class _Fit:
    def __init__(self, design: np.ndarray, outcome: np.ndarray, dates: pd.DatetimeIndex) -> None:
        self.design, self.outcome = design, outcome
        self.solver = np.linalg.pinv(design, rcond=1e-10)
        self.slopes = self.solver @ outcome
        self.residuals = outcome - design @ self.slopes
        self.freedom = len(outcome) - round(np.trace(self.solver @ design))
        elapsed = (dates - dates.min()).days.to_numpy()
        block = elapsed // np.clip(elapsed.max() // _LEAST_BLOCKS, 1, _BLOCK_DAYS)
        self.blocks = [np.flatnonzero(block == one) for one in np.unique(block)]
        # Each day's residual from a fit that leaves its block out.
        self.unseen = np.empty(len(outcome))
        for days in self.blocks:
            rest = np.eye(len(days)) - design[days] @ self.solver[:, days]
            self.unseen[days] = np.linalg.pinv(rest, rcond=1e-8) @ self.residuals[days]

    def can_tell(self, contrast: np.ndarray) -> bool:
        """False with too few days, or where two factors always come together."""
        return self.freedom >= 5 and np.allclose(contrast @ self.solver @ self.design, contrast)

    def interval(self, contrast: np.ndarray, risk: float) -> np.ndarray:
        """The effect and its two limits, in percent."""
        weights = contrast @ self.solver
        plain = np.sqrt(weights @ weights * (self.residuals @ self.residuals) / self.freedom)
        blocked = np.linalg.norm([weights[days] @ self.unseen[days] for days in self.blocks])
        # An effect that rests on a few blocks has only their degrees of freedom.
        say = np.array([weights[days] @ weights[days] for days in self.blocks])
        freedom = np.clip(say.sum() ** 2 / (say @ say) - 1, 2, self.freedom)
        level = 1 - risk / 2
        reach = max(stdtrit(self.freedom, level) * plain, stdtrit(freedom, level) * blocked, 1e-9)
        return 100 * np.expm1((contrast @ self.slopes + reach * np.array([0, -1, 1])).clip(max=5))

    def explained_pct(self, columns: np.ndarray) -> float:
        rest = np.delete(self.design, columns, axis=1)
        without = self.outcome - rest @ np.linalg.lstsq(rest, self.outcome, rcond=1e-10)[0]
        gained = without @ without - self.residuals @ self.residuals
        return float(100 * max(gained, 0) / max(self.outcome.var() * len(without), 1e-12))
