"""Which code made a result."""

import hashlib
import re
from functools import cache
from importlib.metadata import PackageNotFoundError, requires, version
from pathlib import Path

_ROOT = Path(__file__).resolve().parent.parent


@cache
def code_version() -> str:
    """Changes with our code that computes or writes, and with any library's version."""
    needed = (re.split(r"[^\w.-]", line)[0] for line in requires("scenarist") or ())
    digest = hashlib.sha256(" ".join(map(_installed_version, sorted(needed))).encode())
    for folder in ("analysis", "presentation", "exports", "workspace/kinds"):
        for source in sorted((_ROOT / folder).rglob("*.py")):
            digest.update(source.read_bytes())
    return digest.hexdigest()[:12]


def _installed_version(library: str) -> str:
    try:
        return version(library)
    except PackageNotFoundError:  # an extra, or another system's
        return ""
