"""Principal components."""

from dataclasses import dataclass

import numpy as np

# An eigenvalue this far below the first is rounding error.
NEGLIGIBLE = 1e-10


@dataclass(frozen=True)
class Components:
    eigenvalues: np.ndarray  # variances with divisor n, largest first
    scores: np.ndarray  # a row per observation and a column per leading component; not whitened

    @property
    def cumulative(self) -> np.ndarray:
        """The share of the variance that the first 1, 2, ... components hold."""
        return np.cumsum(self.eigenvalues) / self.eigenvalues.sum()

    def needed_for(self, share: float) -> int:
        return min(int(np.searchsorted(self.cumulative, share - 1e-12)) + 1, len(self.eigenvalues))


def pca(points: np.ndarray) -> Components:
    """The components of the centred columns. Scale them first if their units differ."""
    from sklearn.decomposition import PCA  # not for a web worker

    # Its own choice of solver may be a randomized one.
    model = PCA(svd_solver="full" if points.shape[1] > len(points) else "covariance_eigh")
    with np.errstate(invalid="ignore"):  # a constant table has no shares of variance
        scores = model.fit_transform(points - points.mean(axis=0))
    return oriented(model.explained_variance_ * (1 - 1 / len(points)), scores)


def principal_variances(points: np.ndarray) -> np.ndarray:
    """The eigenvalues alone, without the half second that scikit-learn takes to load."""
    centred = points - points.mean(axis=0)
    products = centred @ centred.T if centred.shape[1] > len(centred) else centred.T @ centred
    return np.linalg.eigvalsh(products / len(centred))[::-1]


def oriented(eigenvalues: np.ndarray, scores: np.ndarray) -> Components:
    """Drops the empty components, and fixes each arbitrary sign: the long tail points up."""
    count = max(1, int((eigenvalues > eigenvalues[0] * NEGLIGIBLE).sum()))
    scores = scores[:, :count]
    skew = np.einsum("ij,ij,ij->j", scores, scores, scores)
    return Components(eigenvalues[:count], scores * np.where(skew < 0, -1.0, 1.0))
