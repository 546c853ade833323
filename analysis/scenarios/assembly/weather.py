"""Rain, snow, fog and ice, interval by interval."""

import numpy as np
import pandas as pd

from scenarist.analysis.scenarios.assembly.spans import minutes_of, overlap

_LIGHT_FALL = 0.02  # inches: what the word stands for where no fall was ever measured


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
    # Gauges report snow only when there is some, so a blank beside a known total is none.
    snow = np.nan_to_num(precipitation(weather, "snow_in", daily, edges))
    said = {name: _said(weather, name, edges) for name in ("rain", "snow", "fog", "ice")}
    # A gauge is believed on rain. It seldom catches snow, so there the words count as well.
    rain = np.where(np.isnan(rain), said["rain"] * _typical(rain), rain)
    snow = np.where(snow > 0, snow, np.nan_to_num(said["snow"]) * _typical(snow))
    found = {"fog": np.nan_to_num(said["fog"]), "ice": np.nan_to_num(said["ice"])}
    found = {name: share for name, share in found.items() if share.any()}
    if snow.any() or (weather["snow_in"] > 0).any():
        found["snow"] = snow
    has_rain = weather.filter(["precipitation_in", "said_rain"]).notna().any(axis=None)
    return found | {"rain": rain} if has_rain else found


def _said(weather: pd.DataFrame, name: str, edges: np.ndarray) -> np.ndarray:
    """The share of each interval for which the words report it; NaN where there are no words."""
    if (column := f"said_{name}") not in weather:
        return np.full(edges[:, 1:].shape, np.nan)
    return precipitation(weather, column, True, edges)


def _typical(falls: np.ndarray) -> float:
    return float(np.median(falls[falls > 0])) if (falls > 0).any() else _LIGHT_FALL
