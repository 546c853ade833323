"""The panels and actions with which the Calibrate and Alternatives steps run a model."""

from scenarist.components.step import Action, Panel

CALIBRATE_PANELS: tuple[Panel, ...] = ()
ALTERNATIVES_PANELS: tuple[Panel, ...] = ()
ACTIONS: dict[str, Action] = {}
