"""Build the Dash app."""

import hashlib
import threading
from pathlib import Path

from dash import Dash
from flask import request

from scenarist.callbacks.access import Gate
from scenarist.callbacks.headers import accept_prefix, register_headers
from scenarist.callbacks.libraries import DashOnReact19, plotly_address, serve_libraries
from scenarist.callbacks.page import Services
from scenarist.callbacks.register import register_callbacks
from scenarist.callbacks.transfers import register_transfers
from scenarist.components.frame import frame
from scenarist.workspace.deployment import Deployment
from scenarist.workspace.jobs import Jobs
from scenarist.workspace.kinds import KEYS, kind_named
from scenarist.workspace.logins import Logins
from scenarist.workspace.resting import Rest
from scenarist.workspace.store import Store, default_home
from scenarist.workspace.tidy import tidy_for_ever
from scenarist.workspace.uploads import MAX_CHUNK_BYTES
from scenarist.workspace.workers import start_workers

_ASSETS = Path(__file__).resolve().parent.parent / "assets"
_INDEX = """<!DOCTYPE html>
<html lang="en">
<head>{%metas%}<title>{%title%}</title>{%favicon%}{%css%}</head>
<body>{%app_entry%}{%config%}{%scripts%}{%renderer%}</body>
</html>"""


class Dashboard:
    """The app with what it runs on. Nothing is started until `start` or the first request."""

    def __init__(self, home: Path | None = None, deployment: Deployment | None = None) -> None:
        deployment = deployment or Deployment.from_environment()
        store = Store(home or default_home())
        workers = start_workers(
            deployment.scheduler, store.home, deployment.jobs, deployment.limits
        )
        self.services = Services(
            store, Jobs(workers, warm_up=deployment.warm_up), deployment.prefix
        )
        self.app = _build_app(self.services)
        server = self.app.server
        # Cookies take no notice of ports, so two servers on one machine need two names.
        cookie = f"scenarist-{hashlib.sha256(bytes(store.home)).hexdigest()[:8]}"
        self.gate = Gate(deployment, Logins(store.home, deployment.password), cookie)
        self.gate.guard(server)
        server.before_request(self.start)
        self._rest = Rest(self.services.jobs)
        server.before_request(lambda: None if request.path == "/healthz" else self._rest.disturb())
        server.extensions["scenarist"] = self
        self._started = threading.Lock()

    def start(self) -> None:
        """Warm up and tidy in the background: once, and in the process that serves."""
        if self._started.acquire(blocking=False):
            self.services.jobs.warm_up(kind_named(KEYS[0]))
            store = self.services.store
            threading.Thread(target=tidy_for_ever, args=(store,), daemon=True).start()
            threading.Thread(target=self._rest.watch, daemon=True).start()

    def close(self) -> None:
        self.services.jobs.workers.close()


def _build_app(services: Services) -> Dash:
    app = DashOnReact19(
        "scenarist",
        assets_folder=str(_ASSETS),
        index_string=_INDEX,
        title="Scenarist",
        update_title=None,
        meta_tags=[{"name": "plotly-js", "content": plotly_address(services.prefix)}],
        hooks={"callback_resolved": "scenarist.resolved"},
        routes_pathname_prefix="/",
        requests_pathname_prefix=services.prefix,
        suppress_callback_exceptions=True,
        health_endpoint="healthz",
        shared_storage=None,
        enable_mcp=False,
    )
    # Whatever FLASK_DEBUG says.
    app.server.debug = False
    app.server.config["MAX_CONTENT_LENGTH"] = MAX_CHUNK_BYTES
    serve_libraries(app.server)
    app.layout = frame(services.prefix)
    register_callbacks(app, services)
    register_transfers(app.server, services)
    register_headers(app)
    accept_prefix(app.server, services.prefix)
    return app
