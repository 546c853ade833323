"""Positions along a road, from mileposts or coordinates."""

import numpy as np

_HEADINGS = {"N": (0, 1), "S": (0, -1), "E": (1, 0), "W": (-1, 0)}


def road_order(points: np.ndarray) -> np.ndarray:
    """The order of points along a road that may bend: from an end, always to the nearest."""
    apart = np.linalg.norm(points[:, None] - points, axis=2)

    def walk(first: int) -> tuple[float, list[int]]:
        order, left = [first], np.ones(len(points), bool)
        while len(order) < len(points):
            left[order[-1]] = False
            order.append(int(np.argmin(np.where(left, apart[order[-1]], np.inf))))
        return float(apart[order[:-1], order[1:]].sum()), order

    # Where the road doubles back, the farthest point is no end; but a walk finishes at one.
    farthest = walk(int(np.argmax(apart.max(axis=1))))
    return np.array(min(farthest, walk(farthest[1][-1]))[1])


def distances_along(points: np.ndarray) -> np.ndarray:
    return np.append(0, np.linalg.norm(np.diff(points, axis=0), axis=1).cumsum())


def runs_towards(points: np.ndarray, direction: str) -> bool | None:
    """Whether first to last heads in the direction. None if the road lies across it."""
    if direction not in _HEADINGS:
        return None
    run = points[-1] - points[0]
    ahead = float(run @ _HEADINGS[direction])
    return ahead > 0 if abs(ahead) > 0.25 * np.linalg.norm(run) else None


def locate(
    points: np.ndarray, line: np.ndarray, positions: np.ndarray, reach: tuple[float, float]
) -> tuple[np.ndarray, np.ndarray]:
    """Each point's position along a line of known positions, and its miles from that line.

    The line goes straight on for `reach` miles before its first point and after its last.
    """
    distinct = np.append(True, np.linalg.norm(np.diff(line, axis=0), axis=1) > 0)
    line, positions = line[distinct], positions[distinct]
    if len(line) == 1:
        away = np.linalg.norm(points - line[0], axis=1)
        return np.full(len(points), positions[0]), np.maximum(away - max(reach), 0)
    nearest, where = np.full(len(points), np.inf), np.zeros(len(points))
    for leg, step in enumerate(np.diff(line, axis=0)):
        length = float(np.linalg.norm(step))
        low = -reach[0] / length if leg == 0 else 0
        high = 1 + reach[1] / length if leg == len(line) - 2 else 1
        share = np.clip((points - line[leg]) @ step / length**2, low, high)
        away = np.linalg.norm(points - line[leg] - share[:, None] * step, axis=1)
        closer = away < nearest
        nearest[closer] = away[closer]
        where[closer] = positions[leg] + share[closer] * (positions[leg + 1] - positions[leg])
    return where, nearest
