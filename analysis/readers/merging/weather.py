"""One gauge's record from all the weather files."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from scenarist.analysis.earth import great_circle_metres
from scenarist.analysis.notes import Note, note
from scenarist.analysis.readers import findings
from scenarist.analysis.readers.dates import DAY, as_datetimes
from scenarist.analysis.readers.findings import Finding, Tally
from scenarist.analysis.readers.merging.clocks import WallClock
from scenarist.analysis.readers.questions import FileReading
from scenarist.analysis.readers.sources.weather_file import WeatherFile
from scenarist.analysis.readers.sources.weather_words import SAID

# Deserts go eight months without rain; no road's gauge goes ten.
_LONGEST_DRY, _SUSPECT_DRY = 300 * DAY, 30 * DAY
_RAIN_REPORTS = 24


@dataclass(frozen=True)
class MergedWeather:
    spans: pd.DataFrame
    is_daily: bool
    gauge: str
    findings: list[Finding]
    notes: list[Note]


def choose_gauge(file: WeatherFile, near: tuple[float, float] | None, reading: FileReading) -> str:
    """Of several gauges in a file, the analyst's or the nearest well-kept one. Never their sum."""
    gauges = file.gauges
    readings = file.spans.groupby("gauge")["depth"].count().reindex(gauges.index, fill_value=0)
    if len(gauges) == 1 or _never_measures(file.spans):
        return str(readings.idxmax())
    nearest = None
    kept = gauges[readings >= 0.8 * readings.max()].dropna(subset=["latitude", "longitude"])
    if near and len(kept):
        metres = great_circle_metres(
            kept["latitude"].to_numpy(), kept["longitude"].to_numpy(), *near
        )
        nearest = str(kept.index[metres.argmin()])
    best_first = readings.sort_values(ascending=False, kind="stable").index
    names = {g: gauges.at[g, "name"] or g for g in best_first}
    labels = {g: note("corridor.one_gauge", name=names[g], n=readings[g]) for g in best_first}
    why = note("corridor.gauges", n=len(gauges))
    fullest = None if reading.saved_by(3) else str(best_first[0])
    return reading.ask("gauge", note("corridor.gauge"), labels, nearest, why=why, proposed=fullest)


def merge_weather(
    files: Sequence[WeatherFile], gauges: Mapping[str, str], clock: WallClock, words: bool
) -> MergedWeather:
    """`gauges` has the one chosen in each file. Where files overlap, the fullest record wins."""
    found, notes, records, unmeasured = [], [], [], []
    for file in files:
        gauge, tally = gauges[file.name], Tally(dict(file.tally.counts))
        spans = file.spans[file.spans["gauge"] == gauge]
        idle = _not_measuring(spans) | _never_measures(file.spans)
        tally.add(findings.NOT_MEASURING, None, spans["start"].to_numpy(), idle)
        found += tally.findings(file.name, "weather", [gauge])
        start = clock.times(spans["start"].to_numpy(), spans["offset"].to_numpy(), file.clock)
        # A rain gauge that is not measuring says nothing against snow that was measured.
        no_snow = idle & ~((spans["snow"] > 0) & words)
        spans = spans.assign(
            start=start, depth=spans["depth"].mask(idle), snow=spans["snow"].mask(no_snow)
        )
        # The hour that comes twice in autumn keeps the rain of both.
        hours = spans.groupby(["start", "seconds"])
        spans = hours[["depth", "snow"]].sum(min_count=1).join(hours[SAID].max()).reset_index()
        if file.spans["depth"].isna().all():
            spans["depth"] = spans["snow"] * 0
        records.append((file, spans.dropna(subset="depth")))
        tells = (spans["snow"] > 0) | spans[SAID].notna().any(axis=1)
        unmeasured.append(spans[spans["depth"].isna() & tells])
    records.sort(
        key=lambda r: (r[1].empty, r[1]["seconds"].max() >= DAY / 4, -r[1]["seconds"].sum())
    )
    merged = pd.DataFrame(
        {name: np.zeros(0) for name in ("start", "seconds", "depth", "snow", *SAID)}
    )
    for file, spans in records:
        coarse = merged["seconds"].max() < DAY / 4 <= spans["seconds"].max()
        new = spans[:0] if coarse else spans[~_overlaps(spans, merged)]
        if len(merged) and len(new) < len(spans):
            code = "corridor.weather_in_part" if len(new) else "corridor.weather_unused"
            notes.append(note(code, file.name))
        merged = pd.concat([merged, new], ignore_index=True).sort_values("start", ignore_index=True)
    for spans in unmeasured if words else ():
        if not merged["seconds"].max() < DAY / 4 <= spans["seconds"].max():
            new = spans[~_overlaps(spans, merged)]
            merged = pd.concat([merged, new]).sort_values("start", ignore_index=True)
    start = merged["start"].to_numpy(float)
    end = start + merged["seconds"].to_numpy(float)
    table = pd.DataFrame({"start": as_datetimes(start), "end": as_datetimes(end)})
    table = table.assign(precipitation_in=merged["depth"], snow_in=merged["snow"])
    table[SAID] = merged[SAID] if words else np.nan
    name = ""
    if records:
        file = records[0][0]
        name = file.gauges.at[gauges[file.name], "name"] or gauges[file.name]
    return MergedWeather(table, bool(merged["seconds"].max() >= DAY / 2), name, found, notes)


def _never_measures(spans: pd.DataFrame) -> bool:
    return not (spans["depth"] > 0).any() and spans["said_wet"].sum() >= 3


def _not_measuring(spans: pd.DataFrame) -> np.ndarray:
    """Runs of zeros too long for any climate, or long and full of reports of rain."""
    dry = spans["depth"] == 0
    run = spans[dry].groupby((spans["depth"] > 0).cumsum()[dry])
    seconds, said_wet = run["seconds"].transform("sum"), run["said_wet"].transform("sum")
    idle = (seconds >= _LONGEST_DRY) | ((seconds >= _SUSPECT_DRY) & (said_wet >= _RAIN_REPORTS))
    return idle.reindex(spans.index, fill_value=False).to_numpy(bool)


def _overlaps(spans: pd.DataFrame, others: pd.DataFrame) -> np.ndarray:
    """Whether the middle of each span lies in one of the others, which are in order."""
    if others.empty:
        return np.zeros(len(spans), bool)
    middle = (spans["start"] + spans["seconds"] / 2).to_numpy()
    before = np.searchsorted(others["start"], middle, side="right") - 1
    return (before >= 0) & (middle < (others["start"] + others["seconds"]).to_numpy()[before])
