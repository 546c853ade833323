"""Less for a browser to paint: hundreds of trips on one road look just as one does."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from scenarist.analysis.readers.intervals import spans
from scenarist.presentation.charts import Line

_MOST_SAMPLES = 60  # along one step


def without_overdraw(points: np.ndarray, cell: float) -> np.ndarray:
    """A broken line without the steps that cross hardly a cell that no earlier step has."""
    x, y = points.T / cell
    across, up = np.diff(x), np.diff(y)
    steps = np.flatnonzero(np.isfinite(across))
    counts = np.maximum(np.abs(across), np.abs(up))[steps].clip(1, _MOST_SAMPLES).astype(int)
    step = np.repeat(steps, counts)
    along = (spans(0 * counts, counts) + 0.5) / np.repeat(counts, counts)
    column, row = (
        np.floor(start[step] + along * move[step]).astype(np.int64)
        for start, move in ((x, across), (y, up))
    )
    firsts = ~pd.Series((column << 32) + row).duplicated().to_numpy()
    fresh = np.bincount(step[firsts], minlength=len(points))[steps]
    drawn = np.zeros(len(points), bool)
    drawn[steps] = fresh >= np.minimum(counts / 4, 2)
    ends = np.roll(drawn, 1)
    rows = np.flatnonzero(drawn | ends)
    return np.insert(points[rows], np.flatnonzero(~drawn[rows]) + 1, np.nan, axis=0)


def by_style(lines: Sequence[Line]) -> list[Line]:
    """Lines that look alike as one mark, since each mark costs a browser a millisecond or two."""
    alike = defaultdict(list)
    for line in lines:
        alike[line.colour, line.width, line.opacity].append(line)
    return [
        replace(
            own[0],
            x=np.concatenate([np.append(line.x, np.nan) for line in own]),
            y=np.concatenate([np.append(line.y, np.nan) for line in own]),
        )
        for own in alike.values()
    ]
