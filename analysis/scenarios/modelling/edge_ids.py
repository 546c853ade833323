"""The names that links have in SUMO, which refuses some characters in an id."""

import re
from collections.abc import Sequence

_REFUSED = re.compile(r"""[\s\x00-\x1f|\\'";,<>&*!?]|^:""")
# The edges that a model has besides its links.
_TAKEN = re.compile(r"(entry|exit|gate|throat|meter)\.(\d+|end)")


def edge_ids(names: Sequence[str]) -> list[str]:
    """A name that SUMO accepts is kept. Names that differ still do."""
    kept = {
        name for name in names if name and not (_REFUSED.search(name) or _TAKEN.fullmatch(name))
    }
    ids = {name: name for name in kept}
    for name in names:
        if name not in ids:
            spelt = _REFUSED.sub("_", name)
            while not spelt or spelt in ids.values() or _TAKEN.fullmatch(spelt):
                spelt += "_"
            ids[name] = spelt
    return [ids[name] for name in names]
