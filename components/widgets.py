"""Components of our own, drawn by assets/widgets.js.

dcc.Graph redraws every chart at once, seen or not, and a table of html.Td makes each cell a Dash
component. Together they took most of the time of a change of k.
"""

from typing import Any

from dash.development.base_component import Component


class _Widget(Component):
    _namespace = "scenarist_widgets"

    def __init__(self, **props: Any) -> None:
        self._prop_names = self.available_properties = list(props)
        self.available_wildcard_properties: list[str] = []
        self._valid_wildcard_attributes = self.available_wildcard_properties
        super().__init__(**props)


class Plot(_Widget):
    """A Plotly figure. Props: figure, config, drag, height, label."""

    _type = "Plot"


class AfterCharts(_Widget):
    """Unless its children are in sight, they wait for the charts. Props: height."""

    _type = "AfterCharts"


class PlainTable(_Widget):
    """Props: head, numeric, rows, marked. A cell is its text, or the position of a child."""

    _type = "PlainTable"
