"""Categories as people type them: one name, whatever its case, spacing or full stop."""

import re
import unicodedata

import pandas as pd


def spelling_key(name: str) -> str:
    """Equal for all spellings of a name. A code of 3 that was saved as 3.0 is the same code."""
    plain = " ".join(unicodedata.normalize("NFKC", name).split()).rstrip(".") or name
    return re.sub(r"^(-?\d+)\.0$", r"\1", plain).casefold()


def usual_spellings(names: pd.Series) -> dict[str, str]:
    """Each name as typed, to the commonest way of typing it."""
    counts = names.value_counts().sort_index().sort_values(ascending=False, kind="stable")
    usual: dict[str, str] = {}
    return {name: usual.setdefault(spelling_key(name), name) for name in counts.index}
