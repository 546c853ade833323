"""The page's libraries that Dash does not choose for us: React 19, and Plotly's own script."""

import re
from pathlib import Path
from typing import Any

import dash
from flask import Flask, Response, send_file
from plotly.offline import get_plotlyjs, get_plotlyjs_version

_REACT_SCRIPT = re.compile(r'(?<=src=")[^"]*/deps/(react|react-dom)@[^"]*')
# It replaces the browser's own string functions with slow ones. Only dcc.Graph needs it.
_POLYFILL = re.compile(r'<script src="[^"]*/deps/polyfill@[^"]*"></script>')


class DashOnReact19(dash.Dash):
    """Mantine draws a blank page on Dash's default React.

    Dash ships React 19 too, but its own switch is an environment variable that it reads once, when
    first imported, and that would change every other app in the process.
    """

    def interpolate_index(self, **parts: Any) -> str:
        address = rf"{self.config.requests_pathname_prefix}\1.js?m={dash.__version__}"
        parts["scripts"] = _REACT_SCRIPT.sub(address, _POLYFILL.sub("", parts["scripts"]))
        return super().interpolate_index(**parts)


def plotly_address(prefix: str) -> str:
    return f"{prefix}plotly.js?m={get_plotlyjs_version()}"


def serve_libraries(server: Flask) -> None:
    @server.get("/plotly.js")
    def plotly() -> Response:
        return Response(get_plotlyjs(), mimetype="text/javascript")

    @server.get("/<any(react, 'react-dom'):name>.js")
    def react(name: str) -> Response:
        return send_file(max(Path(dash.__file__).parent.glob(f"deps/{name}@19.*.min.js")))
