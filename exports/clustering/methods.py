"""methods.csv: the scores of every partition."""

from pathlib import Path
from typing import Any

import pandas as pd
from scenarist.analysis.clustering.results import Comparison
from scenarist.analysis.clustering.settings import ComparedSettings
from scenarist.analysis.clustering.study import ComparedStudy
from scenarist.exports.csv_file import write_csv
from scenarist.exports.files import Files
from scenarist.presentation.clustering.reasons import flaw_in_words

_FIRST = ["method", "k", "wss", "silhouette", "connectivity", "largest_share"]


def methods_files(study: ComparedStudy[ComparedSettings]) -> Files:
    return {"methods.csv": _table(study.comparison, study.settings)}


def _table(comparison: Comparison, settings: Any) -> pd.DataFrame:
    card = comparison.scorecard.drop(columns="strays")
    card["flaw"] = [
        flaw_in_words(row, comparison.dataset.noun)
        for row in comparison.scorecard.to_dict("records")
    ]
    table = card[_FIRST + [name for name in card if name not in _FIRST]].copy()
    best, chosen = comparison.recommendation, comparison.advise(settings.choice)
    for name, advice in (("recommended", best), ("chosen", chosen)):
        table[name] = ((card["method"] == advice.method) & (card["k"] == advice.k)).astype(int)
    return table.round(9)


def write_methods(comparison: Comparison, *, settings: Any, folder: Path) -> None:  # TRANSITION
    write_csv(_table(comparison, settings), folder / "methods.csv", 9)
