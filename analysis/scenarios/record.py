"""All that scoring, choosing and checking days need to know, of every roadway together."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from scenarist.analysis.scenarios.congestion.replay import AlternativeName
from scenarist.analysis.scenarios.corridor import Corridor
from scenarist.analysis.scenarios.day_effects import DayEffects
from scenarist.analysis.scenarios.travel_conditions import Where

# A benefit smaller than this share of the delay is judged as if it were that large.
LEAST_BENEFIT = 0.03


@dataclass(frozen=True)
class DayRecord:
    """Each array has a row for each of `dates`. The corridors need not share intervals."""

    corridors: tuple[Corridor, ...]
    effects: tuple[DayEffects, ...]
    weights: np.ndarray  # each day's share of the calendar
    alternatives: tuple[AlternativeName, ...]  # those that the project will test

    @property
    def dates(self) -> pd.DatetimeIndex:
        return self.corridors[0].dates

    def position(self, corridor: Corridor) -> int:
        return [each.scope for each in self.corridors].index(corridor.scope)

    @cached_property
    def wheres(self) -> list[Where]:
        """What tells each corridor from the others."""
        each = np.array([(c.scope.road, c.scope.direction, c.scope.period) for c in self.corridors])
        return [Where(*row) for row in np.where((each != each[0]).any(axis=0), each, "").tolist()]

    @cached_property
    def filled_share(self) -> np.ndarray:
        return np.mean([corridor.filled_share for corridor in self.corridors], axis=0)

    @cached_property
    def beside_outage(self) -> np.ndarray:
        return np.any([effects.beside_outage for effects in self.effects], axis=0)

    @cached_property
    def key_readings(self) -> list[np.ndarray]:
        return [readings for corridor in self.corridors for readings in corridor.key_readings]

    @cached_property
    def key_profile(self) -> np.ndarray:
        """Every corridor's, side by side, as a share of its mean."""
        profiles = (corridor.key_profile for corridor in self.corridors)
        return np.hstack([profile / (profile.mean() or 1) for profile in profiles])

    @cached_property
    def usual_delays(self) -> list[float]:
        """What a difference in each corridor's delay is set against: a quiet one counts less."""
        means = [0.0 if e.delay is None else float(self.weights @ e.delay) for e in self.effects]
        return [max(mean, float(np.mean(means)), 1e-9) for mean in means]

    def responses(self, position: int) -> dict[AlternativeName, np.ndarray]:
        """A corridor's changes in delay under the alternatives, as shares of the average day's.

        Gains and losses both count towards that, lest a net of nothing make every day extreme.
        """
        least = LEAST_BENEFIT * self.usual_delays[position]
        return {
            name: change / max(self.weights @ np.abs(change), least)
            for name, change in self.effects[position].changes.items()
            if name in self.alternatives
        }
