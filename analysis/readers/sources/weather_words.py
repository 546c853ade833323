"""What a weather report's words or METAR codes say was falling, or was on the road."""

import re
from functools import partial

import numpy as np
import pandas as pd

from scenarist.analysis.readers.sources.roads import each

# Mist and haze leave over a kilometre's sight, and are not fog.
_WORDS = {
    "said_rain": r"\b(rain|rainy|raining|drizzle)\b",
    "said_snow": r"\b(snow|snowy|snowing|snowfall|flurries|blizzard|wintry)\b",
    "said_fog": r"\b(fog|foggy)\b",
    "said_ice": r"\b(ice(?! (fog|crystals))|icy|sleet|glaze|freezing (rain|drizzle))\b",
}
_CODES = {"said_rain": "RA|DZ", "said_snow": "SN|SG", "said_fog": "FG", "said_ice": "PL|FZRA|FZDZ"}
# What is in the vicinity (VC), shallow (MI) or recent (RE) is not at the station now.
_METAR = re.compile(r"\b(?:BC|PR|DR|BL|SH|TS|FZ)?(?:RA|DZ|SN|SG|PL|FG|GR|GS|UP|BR)+\b")
SAID = list(_WORDS)


def said_in(texts: pd.Series, blank_is_clear: bool) -> dict[str, pd.Series]:
    """1 or 0 for each of SAID; NaN where a report has no words."""
    worded = texts.str.contains("[A-Za-z]{2}") | blank_is_clear

    def says(kind: str, text: str) -> float:
        coded = re.search(_CODES[kind], " ".join(_METAR.findall(text)))
        return float(bool(coded or re.search(_WORDS[kind], text.lower().replace("_", " "))))

    return {k: each(texts, partial(says, k)).where(worded, np.nan) for k in SAID}
