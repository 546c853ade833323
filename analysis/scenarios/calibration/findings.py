# ruff: noqa: ANN001, ANN201
from types import SimpleNamespace  # TRANSITION

from scenarist.presentation.calibration import findings


def headline(targets, calibration):  # type: ignore[no-untyped-def]
    return findings.headline(SimpleNamespace(targets=targets, calibration=calibration))  # type: ignore[arg-type]
