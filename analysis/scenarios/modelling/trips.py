"""A model's ramp flows as whole trips from an entry to an exit."""

import numpy as np

from scenarist.analysis.scenarios.modelling.model import DayModel


def trip_table(model: DayModel) -> tuple[np.ndarray, np.ndarray]:
    """Vehicles, and their free speed against the usual, by entry x exit x interval of departure.

    Entry j is at junction j. Exit j is at junction j + 1, and the last is the corridor's end.
    """
    count, intervals = model.joining.shape
    times = np.arange(intervals, dtype=float)
    crossing = np.add.reduceat(model.warmed(model.hours), model.junctions) * 60 / model.minutes
    leaving = np.vstack([model.leaving[1:], np.ones(intervals)])
    trips, halfway = np.zeros((2, count, count, intervals))
    for entry in range(count):
        going, now = model.joining[entry] * model.minutes / 60, times
        for exit_ in range(entry, count):
            now = now + np.interp(now, times, crossing[exit_])
            trips[entry, exit_] = going * np.interp(now, times, leaving[exit_])
            going = going - trips[entry, exit_]
            halfway[entry, exit_] = (times + now) / 2
    # Rounding the running totals loses no vehicle over the day.
    whole = np.diff(trips.cumsum(axis=2).round(), axis=2, prepend=0).astype(int)
    return whole, np.interp(halfway, times, model.warmed(model.pace * model.weather_speed))
