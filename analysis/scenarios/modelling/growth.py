"""How much more traffic each entry has in the design year."""

from collections.abc import Collection, Sequence

import numpy as np

from scenarist.analysis.errors import InputError
from scenarist.analysis.scenarios.calibration.targets import Targets
from scenarist.analysis.scenarios.corridor import Corridor
from scenarist.analysis.scenarios.simulator_settings import GrowthSettings

_MOST_GROWTH = 3


def growth_factors(
    asked: GrowthSettings, targets: Targets, entries: Sequence[Collection[str]]
) -> np.ndarray:
    """For each entry, which is known by any of its names. The base year is the latest day's."""
    assert asked.design_year is not None
    base = max(day.date.year for day in targets.days)
    if asked.design_year <= base:
        raise InputError(
            "modelling.early_year", setting="growth.design_year", year=asked.design_year, base=base
        )
    rates = [
        next((rate for name, rate in asked.entry_pct.items() if name in names), asked.rate_pct)
        for names in entries
    ]
    factors = (1 + np.array(rates) / 100) ** (asked.design_year - base)
    if factors.max(initial=1) > _MOST_GROWTH:
        raise InputError(
            "modelling.much_growth",
            setting="growth.design_year",
            factor=factors.max(),
            most=_MOST_GROWTH,
        )
    return factors


def entry_names(corridor: Corridor) -> list[str]:
    """Traffic can join before any station that counts, and at any counted on-ramp."""
    names = list(corridor.locations["location"].iloc[corridor.places("volume")])
    ramps = corridor.ramps
    return names if ramps is None else [*names, *ramps.table.query("kind == 'on'")["location"]]


def check_growth(asked: GrowthSettings, known: Sequence[str]) -> None:
    if (asked.rate_pct or asked.entry_pct) and not asked.design_year:
        raise InputError("modelling.no_year", setting="growth.rate_pct")
    if unknown := [name for name in asked.entry_pct if name not in known]:
        raise InputError(
            "modelling.no_entry", setting="growth.entry_pct", names=unknown, known=known
        )


def design_key(key: str, asked: GrowthSettings) -> str:
    """Calibration knows the design year's output by this name."""
    return f"{key}_design-year-{asked.design_year}"
