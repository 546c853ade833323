"""The colours of every chart, on screen and on paper."""

INK = "#1b2733"
MUTED = "#566573"
GRID = "#e6eaee"
FAINT = "#c3cbd3"
ACCENT = "#14598f"
GOOD = "#00785a"
BAD = "#c0392b"

# Okabe and Ito's colour-blind-safe set first, then Paul Tol's muted and light sets.
_SERIES = (
    "#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#332288",
    "#999933", "#882255", "#44aa99", "#ddcc77", "#aa4499", "#117733", "#cc6677",
    "#77aadd", "#ee8866", "#bbcc33", "#664422", "#ffaabb", "#555555",
)  # fmt: skip

# Heat-map scales, from the lowest value to the highest.
BLUES = ("#f3f7fb", "#9cc3e0", "#3f88bf", "#0d3d66")
LOWER_TO_HIGHER = ("#7f1010", "#e58a5f", "#ffffff", "#7fb2d6", "#0d3d66")
SLOW_TO_FAST = ("#7f1010", "#d6532b", "#f7c566", "#dbeaf2", "#4f93c4")


def series_colour(index: int) -> str:
    """The colour of the index-th cluster or series, counting from 0."""
    return _SERIES[index % len(_SERIES)]
