"""methods.csv: the scores of every partition."""

from scenarist.analysis.clustering.settings import ComparedSettings
from scenarist.analysis.clustering.study import ComparedStudy
from scenarist.exports.files import Files
from scenarist.presentation.clustering.reasons import flaw_in_words

_FIRST = ["method", "k", "wss", "silhouette", "connectivity", "largest_share"]


def methods_files(study: ComparedStudy[ComparedSettings]) -> Files:
    """The scores of every method and number of clusters that was compared."""
    comparison, choice = study.comparison, study.settings.choice
    card = comparison.scorecard.drop(columns="strays")
    card["flaw"] = [
        flaw_in_words(row, comparison.dataset.noun)
        for row in comparison.scorecard.to_dict("records")
    ]
    table = card[_FIRST + [name for name in card if name not in _FIRST]].copy()
    best, chosen = comparison.recommendation, comparison.advise(choice)
    for name, advice in (("recommended", best), ("chosen", chosen)):
        table[name] = ((card["method"] == advice.method) & (card["k"] == advice.k)).astype(int)
    return {"methods.csv": table.round(9)}
