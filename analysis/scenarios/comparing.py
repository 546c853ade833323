"""The stage that clusters the observations by every method. For jobs only: it loads numba."""

from scenarist.analysis.clustering.compare import compare
from scenarist.analysis.clustering.results import Comparison
from scenarist.analysis.progress import Progress
from scenarist.analysis.scenarios.observations import Observations
from scenarist.analysis.scenarios.settings import ScenarioSettings


def compare_methods(
    observations: Observations, *, settings: ScenarioSettings, progress: Progress
) -> Comparison:
    return compare(observations.dataset, settings.clustering, settings.seed, progress)
