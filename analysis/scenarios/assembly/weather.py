"""Rain and snow, interval by interval."""

import numpy as np
import pandas as pd
from scenarist.analysis.scenarios.assembly.spans import minutes_of, overlap


def precipitation(weather: pd.DataFrame, column: str, daily: bool, edges: np.ndarray) -> np.ndarray:
    """Inches an hour, or a day if `daily`. NaN where reports cover under half of the interval."""
    reports = weather[weather[column].notna() & (weather["end"] > weather["start"])]
    minutes = minutes_of(reports["end"]) - minutes_of(reports["start"])
    depths = reports[column].to_numpy(float)
    covered = overlap(reports, 1, edges)
    fallen = overlap(reports, depths if daily else depths * 60 / minutes, edges)
    return fallen / np.where(covered >= np.diff(edges, axis=1) / 2, covered, np.nan)


def weather_conditions(
    weather: pd.DataFrame, daily: bool, edges: np.ndarray
) -> dict[str, np.ndarray]:
    """The fields of Conditions that the weather gives, with NaN where it is unknown."""
    if weather.empty:
        return {}
    rain = precipitation(weather, "precipitation_in", daily, edges)
    if not (weather["snow_in"] > 0).any():
        return {"rain": rain}
    # Gauges report snow only when there is some, so a blank beside a known total is none.
    snow = np.nan_to_num(precipitation(weather, "snow_in", daily, edges))
    return {"rain": rain, "snow": snow}
