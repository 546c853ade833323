"""What every response tells the browser about security and caching, and the path prefix."""

import mimetypes
from collections.abc import Iterable
from typing import Any

from dash import Dash
from flask import Flask, Response, request

_YEAR, _DAY = 365 * 86400, 86400
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def register_headers(app: Dash) -> None:
    # Python takes these from the Windows registry, and under nosniff a wrong one stops the page.
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    policy = {
        "default-src": "'self'",
        # Plotly's WebGL charts generate their drawing code as they run.
        "script-src": " ".join(("'self'", "'unsafe-eval'", *app.csp_hashes())),
        # Mantine, Plotly and AG Grid all write their styles into the page.
        "style-src": "'self' 'unsafe-inline'",
        "img-src": "'self' data: blob:",
        "font-src": "'self' data:",
        "object-src": "'none'",
        "base-uri": "'none'",
        "form-action": "'self'",
        "frame-ancestors": "'none'",
    }
    fixed = {
        "Content-Security-Policy": "; ".join(f"{name} {value}" for name, value in policy.items()),
        "Cross-Origin-Resource-Policy": "same-origin",
        "Permissions-Policy": "camera=(), geolocation=(), microphone=()",
        "Referrer-Policy": "same-origin",
        "X-Content-Type-Options": "nosniff",
        "X-Frame-Options": "DENY",
    }

    @app.server.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(fixed)
        response.headers["Cache-Control"] = _caching(response)
        return response


def accept_prefix(server: Flask, prefix: str) -> None:
    """Some proxies remove the prefix and some pass it on. Both work."""
    serve, stem = server.wsgi_app, prefix.rstrip("/")

    def unprefixed(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        if f"{environ['PATH_INFO']}/".startswith(prefix):
            environ["PATH_INFO"] = environ["PATH_INFO"].removeprefix(stem) or "/"
        return serve(environ, start_response)

    server.wsgi_app = unprefixed  # type: ignore[method-assign]


def _caching(response: Response) -> str:
    """Scripts and styles are kept by the browser. Nothing of a study is."""
    static = request.path.startswith("/assets/") or request.path.endswith(".js")
    if not static or response.status_code not in (200, 304):
        return "no-store"
    # Dash puts a fingerprint in the address of what it links to.
    if response.cache_control.max_age or "m" in request.args:
        return f"private, max-age={_YEAR}, immutable"
    return "private, no-cache" if request.path.endswith(".js") else f"private, max-age={_DAY}"
