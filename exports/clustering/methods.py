"""methods.csv: the scores of every partition."""

from pathlib import Path
from typing import Any

from scenarist.analysis.clustering.results import Comparison
from scenarist.exports.csv_file import write_csv

_FIRST = ["method", "k", "wss", "silhouette", "connectivity", "largest_share"]


def write_methods(comparison: Comparison, *, settings: Any, folder: Path) -> None:
    card = comparison.scorecard
    table = card[_FIRST + [name for name in card if name not in _FIRST]].copy()
    best, chosen = comparison.recommendation, comparison.advise(settings.choice)
    for name, advice in (("recommended", best), ("chosen", chosen)):
        table[name] = ((card["method"] == advice.method) & (card["k"] == advice.k)).astype(int)
    write_csv(table, folder / "methods.csv", decimals=9)
