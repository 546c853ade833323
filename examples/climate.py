"""Simulated annual climate across the United States, in separate tables as LTPP gives it."""

from pathlib import Path

import numpy as np
import pandas as pd

from scenarist.exports.csv_file import write_csv

_YEARS = 17
# A rough outline, as the southern and northern limits of latitude at each longitude.
_OUTLINE = np.array(
    [
        (-123.5, 40, 48), (-120, 35, 48.7), (-116.5, 33, 48.7), (-107, 32, 48.7), (-101, 30, 48.7),
        (-98, 27, 48.7), (-95, 29.7, 48.5), (-91, 30, 46.3), (-88.3, 30.8, 45.5), (-87, 30.8, 41.4),
        (-83, 30.3, 41.2), (-81.6, 30.3, 41.2), (-80.7, 32.8, 41.6), (-77, 35.3, 43),
        (-74.5, 40.3, 44.7), (-71.3, 42, 44.8), (-68.5, 44.8, 47),
    ]
)  # fmt: skip


def write_example(
    folder: Path, *, seed: int, days: int | None = None, stations: int | None = None
) -> None:
    """`days` is rounded up to whole years."""
    random, count = np.random.default_rng(seed), stations or 700
    years = 1980 + np.arange(-(-days // 365) if days else _YEARS)
    longitude, latitude, elevation = _sites(count, random)

    def weather(spread: float) -> np.ndarray:
        """By station and year: broad patterns that neighbours share, and a little local noise."""
        phase = random.uniform(0, 2 * np.pi, (2, len(years)))
        broad = np.sin(longitude / 9 + phase[0]) + np.sin(latitude / 6 + phase[1])
        return spread * (0.8 * broad + random.normal(0, 0.4, broad.shape))

    pacific = np.exp(-(((longitude + 124) / 4) ** 2))
    temperature = 20.5 - 0.82 * (latitude - 30) - 3.2 * elevation + 4 * pacific + weather(0.5)
    swing = (8 + 0.42 * (latitude - 29)) * (1 - 0.6 * pacific) + weather(0.5)
    daily = temperature[..., None] - swing[..., None] * np.cos(np.linspace(0, 2 * np.pi, 24, False))
    east = 1 / (1 + np.exp(-(longitude + 97) / 2.5))
    usual_rain = 260 + east * (1750 - 20 * latitude) + pacific * 110 * np.maximum(latitude - 36, 0)
    rain = usual_rain * np.exp(weather(0.12))
    humidity = np.clip(62 + 28 * np.maximum(east, pacific) + weather(2), 20, 99)
    tables = {
        "temperature": {
            "MEAN_ANN_TEMP_AVG": temperature,
            "DAYS_ABOVE_32_C_YR": _days(1 / (1 + np.exp((26.5 - daily) / 1.5))),
            "FREEZE_INDEX_YR": _days(2 * np.logaddexp(0, -daily / 2)),
            "FREEZE_THAW_YR": _days(0.7 * np.exp(-((daily / (8 - 2 * east[..., None])) ** 2))),
        },
        "precipitation": {"TOTAL_ANN_PRECIP": rain, "WET_DAYS_YR": (4.1 * rain**0.5).round()},
        # Measured at some stations only, as it really is.
        "humidity": {
            "MAX_ANN_HUM_AVG": np.where(random.random((count, 1)) < 0.4, humidity, np.nan)
        },
    }
    ids = np.array([f"S{number:05d}" for number in range(1, count + 1)])
    keys = {"VWS_ID": ids.repeat(len(years)), "YEAR": np.tile(years, count)}
    for name, columns in tables.items():
        table = pd.DataFrame(keys | {column: values.ravel() for column, values in columns.items()})
        write_csv(table.dropna(), folder / f"simulated_{name}.csv", 1)
    places = {"VWS_ID": ids, "LATITUDE": latitude[:, 0], "LONGITUDE": longitude[:, 0]}
    write_csv(pd.DataFrame(places), folder / "simulated_stations.csv", 4)


def _sites(count: int, random: np.random.Generator) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Columns of longitude, latitude and elevation in km."""
    grid = np.linspace(_OUTLINE[0, 0], _OUTLINE[-1, 0], 5000)
    south, north = (np.interp(grid, _OUTLINE[:, 0], _OUTLINE[:, side]) for side in (1, 2))
    at = random.choice(len(grid), (count, 1), p=(north - south) / (north - south).sum())
    longitude, latitude = grid[at], random.uniform(south[at], north[at])
    mountains = 2 * np.exp(-(((longitude + 109) / 8) ** 2))
    return longitude, latitude, 0.1 + mountains * random.uniform(0.6, 1.1, (count, 1))


def _days(daily: np.ndarray) -> np.ndarray:
    """A year's total, from values at even steps through it."""
    return (365 * daily.mean(axis=-1)).round()
