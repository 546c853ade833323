"""Linkage of many points that lie near a few axes, without a matrix of their distances.

A distance along the leading components is quick to measure, and is a floor under the whole one.
Only pairs whose floor is below the best so far are measured in full, so the tree is exact.
"""

from typing import NamedTuple

import numpy as np

from scenarist.analysis.kernels import kernel

_AXES = 4
_ENOUGH_SHARE = 0.85  # of the variation, along those axes: with less, the matrix is quicker
_METHODS = ("ward", "centroid", "complete", "average-squared", "single")
_WARD, _CENTROID, _COMPLETE = range(3)


def link_by_floors(points: np.ndarray, method: str) -> np.ndarray | None:
    """None where it would be slow, or where ties would make the tree depend on the search."""
    if method not in _METHODS or points.shape[1] > len(points):
        return None
    centred = np.ascontiguousarray(points - points.mean(axis=0))
    squares, axes = np.linalg.eigh(centred.T @ centred)
    if squares[-_AXES:].sum() < _ENOUGH_SHARE * squares.sum():
        return None
    heads = np.zeros((_AXES, len(points)))
    heads[: len(axes)] = (centred @ axes[:, -_AXES:]).T
    if method == "single":
        edges = _spanning_tree(centred, heads)
    else:
        edges = _merges(centred, heads, _METHODS.index(method))
    order = np.argsort(edges[:, 2])
    if (np.diff(edges[order, 2]) <= 1e-11 * edges[order[1:], 2]).any():
        return None
    return _numbered(edges[order] if method == "single" else edges)


def warm_up() -> None:
    for method in ("ward", "single"):
        link_by_floors(np.arange(8.0).reshape(4, 2) ** 3, method)


@kernel(fastmath=True, forceinline=True)
def _square(a: np.ndarray, i: int, b: np.ndarray, j: int) -> float:
    total = 0.0
    for c in range(a.shape[1]):
        total += (a[i, c] - b[j, c]) ** 2
    return total


@kernel(fastmath=True)
def _floors(heads: np.ndarray, at: int, out: np.ndarray) -> None:
    """`heads` has a row for each of the leading axes."""
    w, x, y, z = heads[0], heads[1], heads[2], heads[3]
    w0, x0, y0, z0 = w[at], x[at], y[at], z[at]
    for j in range(len(out)):
        out[j] = (w[j] - w0) ** 2 + (x[j] - x0) ** 2 + (y[j] - y0) ** 2 + (z[j] - z0) ** 2


@kernel()
def _least(values: np.ndarray) -> int:
    """`argmin`. Positive floats are in the order of their bits, which are compared many at once."""
    bits, at = values.view(np.int64), 0
    low = bits[0]
    for j in range(len(bits)):
        low = min(low, bits[j])
    while bits[at] != low:
        at += 1
    return at


@kernel()
def _spanning_tree(points: np.ndarray, heads: np.ndarray) -> np.ndarray:
    """Prim's algorithm. The rows outside the tree are kept first, and the newest in it next."""
    n = len(points)
    rows, nearest, gaps = np.arange(n), np.zeros(n, np.intp), np.full(n, np.inf)
    edges, floors = np.empty((n - 1, 3)), np.empty(n)
    for end in range(n - 2, -1, -1):
        _floors(heads, end + 1, floors[: end + 1])
        new = rows[end + 1]
        for j in range(end + 1):
            if floors[j] < gaps[j]:
                gap = _square(points, new, points, rows[j])
                if gap < gaps[j]:
                    gaps[j], nearest[rows[j]] = gap, new
        at = _least(gaps[: end + 1])
        edges[end] = float(rows[at]), float(nearest[rows[at]]), gaps[at]
        gaps[at], rows[at], rows[end] = gaps[end], rows[end], rows[at]
        for axis in heads:
            axis[at], axis[end] = axis[end], axis[at]
    return edges


class _Clusters(NamedTuple):
    """Those that remain are kept first in each array."""

    centres: np.ndarray
    heads: np.ndarray
    sizes: np.ndarray
    spreads: np.ndarray  # variances: added to the centres' square, they give the mean square
    firsts: np.ndarray  # rows, each the start of a list of members, the outermost first
    following: np.ndarray  # by row
    radii: np.ndarray  # by row, from its centre


@kernel()
def _merges(points: np.ndarray, heads: np.ndarray, method: int) -> np.ndarray:
    """A cluster whose nearest is gone looks again only once its old gap is the least of all."""
    n = count = len(points)
    centres, sizes, spreads, radii = points.copy(), np.ones(n), np.zeros(n), np.zeros(n)
    firsts, following = np.arange(n), np.full(n, -1)
    clusters = _Clusters(centres, heads, sizes, spreads, firsts, following, radii)
    nodes, places = np.arange(n), np.arange(2 * n)  # a node that is gone has the place -1
    gaps, nearest, places[-1] = np.zeros(n), np.full(n, -1), -1
    edges, floors = np.empty((n - 1, 3)), np.empty(n)
    gaps[0] = np.inf
    for a in range(1, n):  # it is enough that one of each pair knows of the other
        gaps[a], nearest[a] = _nearest(points, clusters, method, a, floors[: a + 1])
    while count > 1:
        a = _least(gaps[:count])
        b = places[nearest[a]]
        if b < 0:
            gaps[a], b = _nearest(points, clusters, method, a, floors[:count])
            nearest[a] = nodes[b]
            continue
        edges[n - count] = float(firsts[a]), float(firsts[b]), gaps[a]
        share, end = sizes[b] / (sizes[a] + sizes[b]), count - 1
        if method >= _COMPLETE:
            between = _square(centres, a, centres, b)
            spreads[a] += share * (spreads[b] - spreads[a] + (1 - share) * between)
        for c in range(centres.shape[1]):
            centres[a, c] += share * (centres[b, c] - centres[a, c])
            centres[b, c] = centres[end, c]
        for axis in heads:
            axis[a] += share * (axis[b] - axis[a])
            axis[b] = axis[end]
        sizes[a] += sizes[b]
        if method == _COMPLETE:
            _join_members(points, clusters, a, b)
        old_a, old_b, nodes[a], gaps[a] = nodes[a], nodes[b], 2 * n - count, 0
        places[nodes[a]] = a
        for numbers in (sizes, spreads, gaps):
            numbers[b] = numbers[end]
        for links in (firsts, nodes, nearest):
            links[b] = links[end]
        places[nodes[b]], places[old_a], places[old_b], count = b, -1, -1, end
    return edges


@kernel(error_model="numpy")
def _nearest(
    points: np.ndarray, clusters: _Clusters, method: int, a: int, floors: np.ndarray
) -> tuple[float, int]:
    """Among the first `len(floors)`. The lowest floor is tried first, to rule out the most."""
    centres, heads, sizes, spreads = clusters[:4]
    size, spread, ward = sizes[a], spreads[a], method == _WARD
    _floors(heads, a, floors)
    for b in range(len(floors)):
        floors[b] = _scaled(floors[b], size, sizes[b], spread + spreads[b], ward)
    floors[a] = best = np.inf
    found = b = _least(floors)
    searched = 0
    while b < len(floors):
        gap = _scaled(_square(centres, a, centres, b), size, sizes[b], spread + spreads[b], ward)
        if method == _COMPLETE and gap < best:  # the mean is a floor too
            gap = _widest(points, clusters, a, b, gap, best)
        if gap < best:
            best, found = gap, b
        floors[b] = np.inf
        b = searched = searched + _first_below(floors[searched:], best)
    return best, found


@kernel(error_model="numpy")
def _scaled(square: float, size: float, other_size: float, spreads: float, ward: bool) -> float:
    return square * 2 * size * other_size / (size + other_size) if ward else square + spreads


@kernel()
def _first_below(values: np.ndarray, limit: float) -> int:
    for at in range(len(values)):
        if values[at] < limit:
            return at
    return len(values)


@kernel()
def _widest(
    points: np.ndarray, clusters: _Clusters, a: int, b: int, most: float, enough: float
) -> float:
    """The greatest squared distance between members, known to be `most` or more, up to `enough`."""
    centres, _, _, _, firsts, following, radii = clusters
    row = firsts[a]
    while row >= 0 and most < enough:
        to_centre, other = np.sqrt(_square(points, row, centres, b)), firsts[b]
        while other >= 0 and most < enough and (to_centre + radii[other]) ** 2 > most:
            most, other = max(most, _square(points, row, points, other)), following[other]
        row = following[row]
    return most


@kernel()
def _join_members(points: np.ndarray, clusters: _Clusters, a: int, b: int) -> None:
    """Make both lists `a`'s, in order of distance from its new centre."""
    centres, _, _, _, firsts, following, radii = clusters
    members = []
    for row in (firsts[a], firsts[b]):
        while row >= 0:
            radii[row] = np.sqrt(_square(points, row, centres, a))
            members.append(row)
            row = following[row]
    rows = np.array(members)
    firsts[a] = -1
    for row in rows[np.argsort(radii[rows])]:
        firsts[a], following[row] = row, firsts[a]


@kernel()
def _numbered(edges: np.ndarray) -> np.ndarray:
    """Edges between rows, with squared lengths, as a linkage matrix."""
    n = len(edges) + 1
    tree, parents, sizes = np.empty((n - 1, 4)), np.arange(2 * n), np.ones(2 * n)
    for at in range(n - 1):
        for side in range(2):
            node = int(edges[at, side])
            while parents[node] != node:
                parents[node], node = n + at, parents[node]
            parents[node], tree[at, side] = n + at, node
        a, b = min(tree[at, 0], tree[at, 1]), max(tree[at, 0], tree[at, 1])
        sizes[n + at] = sizes[int(a)] + sizes[int(b)]
        tree[at] = a, b, np.sqrt(edges[at, 2]), sizes[n + at]
    return tree
