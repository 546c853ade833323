"""The parts of NOAA's weather files that are more than a column of depths."""

import numpy as np
import pandas as pd
import pyarrow as pa

from scenarist.analysis.readers import findings
from scenarist.analysis.readers.dates import DAY, as_datetimes
from scenarist.analysis.readers.findings import Tally
from scenarist.analysis.readers.roles import column_named
from scenarist.analysis.readers.sources.places import column_text
from scenarist.analysis.readers.sources.roads import each
from scenarist.analysis.readers.table import InputTable

HOUR = 3600
EXTRA_COLUMNS = (
    "DailyPrecipitation", "DAILYPrecip", "DailySnowfall", "AA2", "AA3", "AA4", "Measurement Flag",
    "Quality Flag", "ELEMENT", "PRCP_ATTRIBUTES", "SNOW_ATTRIBUTES",
)  # fmt: skip
_HPCP_MISSING = (99999, 999.99, 25399.75)


def extra_text(cells: pa.Table, name: str) -> pd.Series:
    return column_text(cells, name and column_named(name, cells.column_names))


def isd_depths(table: InputTable, cells: pa.Table) -> tuple[np.ndarray, int]:
    """Depths over one length of period, from groups of hours, depth, condition and quality."""
    groups = [
        extra_text(cells, name).str.extract(r"^(\d\d),(\d{4}),.,(.)$")
        for name in (table.roles["precipitation"], "AA2", "AA3", "AA4")
    ]
    found = pd.concat(groups).dropna().set_axis(["hours", "depth", "quality"], axis=1)
    found = found[(found["depth"] != "9999") & ~found["quality"].isin(["3", "7"])]
    found = found.astype({"hours": int, "depth": float}).query("0 < hours <= 24")
    depths = np.full(len(cells), np.nan)
    if found.empty:
        return depths, HOUR
    covered = found.groupby("hours")["hours"].sum()
    # The shortest period that covers a fair part of what the best one covers.
    hours = int(covered.index[covered >= 0.25 * covered.max()][0])
    chosen = found[found["hours"] == hours]
    depths[chosen.index] = chosen["depth"]
    return depths, hours * HOUR


def hpcp_hours(reports: pd.DataFrame, flags: pd.Series, tally: Tally) -> pd.DataFrame:
    """Every hour of a file that lists only wet ones. Bracketed spans stay unknown."""
    reports = reports.assign(flag=flags).sort_values("time", kind="stable")
    gauges = []
    for gauge, listed in reports.groupby("gauge"):
        listed = listed.drop_duplicates("time").set_index("time")
        # A month's first hour is always listed, so a month with no row was not recorded.
        months = _months(listed.index.to_numpy())
        ends = np.arange(listed.index[0], np.ceil(listed.index[-1] / DAY) * DAY + 1, HOUR)
        hours = listed.reindex(ends)
        opens, closes = hours["flag"].isin([*"[{a"]), hours["flag"].isin([*"]}A"])
        inside = pd.Series(np.where(opens, 1, np.where(closes, 0, np.nan)), index=ends)
        marks = inside.dropna()
        unknown = inside.ffill().fillna(float(len(marks) > 0 and marks.iloc[0] == 0)) == 1
        unknown |= closes | hours["depth"].isin(_HPCP_MISSING)
        tally.add(findings.FLAGGED, None, ends, unknown.to_numpy())
        unknown |= ~np.isin(_months(ends), months)
        depth = hours["depth"].fillna(0).mask(unknown)
        gauges.append(pd.DataFrame({"gauge": gauge, "time": ends, "depth": depth.to_numpy()}))
    return pd.concat(gauges, ignore_index=True).reindex(columns=reports.columns)


def _months(ends: np.ndarray) -> np.ndarray:
    return as_datetimes(ends - 1).astype("datetime64[M]")


def with_daily_summaries(hours: pd.DataFrame, days: pd.DataFrame, tally: Tally) -> pd.DataFrame:
    """Check LCD's hours against its daily totals, and share each day's snow among its wet hours."""
    keys = [hours["gauge"], (hours["start"] + hours["seconds"] - 1) // DAY]
    days = days.groupby([days["gauge"], days["time"] // DAY])[["depth", "snow"]].max()
    own = days.reindex(pd.MultiIndex.from_arrays(keys)).set_axis(hours.index)
    by_day = hours.groupby(keys)["depth"]
    total, count = by_day.transform("sum"), by_day.transform("size")
    differs = ((total - own["depth"]).abs() > 0.05 + 0.1 * total) & (by_day.cumcount() == 0)
    tally.add(findings.DAILY_DIFFERS, None, keys[1].to_numpy() * DAY, differs.to_numpy())
    return hours.assign(snow=own["snow"] * (hours["depth"] / total).where(total > 0, 1 / count))


def gsod_words(digits: pd.Series) -> pd.Series:
    """FRSHTT has a digit each for fog, rain, snow, hail, thunder and tornado."""
    names = ("fog", "rain", "snow", "hail", "thunder", "tornado")

    def words(code: str) -> str:
        seen = [name for name, digit in zip(names, code.zfill(6), strict=False) if digit == "1"]
        return " ".join(seen) or ("none" if code else "")

    return each(digits, words)


def flagged(table: InputTable, cells: pa.Table, column: str) -> np.ndarray:
    """GHCN's second attribute is a failed check. GSOD's H and I are days with no full report."""
    attributes = extra_text(cells, f"{column}_ATTRIBUTES")
    pattern = "[HI]$" if table.stated.get("layout") == "gsod" else "[^,]*,[A-Z],"
    return attributes.str.match(pattern).to_numpy()
