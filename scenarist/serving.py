"""Run the dashboard under gunicorn, or under waitress where there is no gunicorn (Windows)."""

import errno
import os
import socket
import subprocess
import sys
from ipaddress import ip_address
from typing import Any

from scenarist.analysis.errors import InputError
from scenarist.workspace.deployment import Deployment
from scenarist.workspace.logins import Logins
from scenarist.workspace.store import Store, default_home
from scenarist.workspace.workers import require_dask

THREADS = 16
_FIXES = {
    errno.EADDRINUSE: "is taken, perhaps by another Scenarist. Stop that, or give another --port.",
    errno.EACCES: "needs more rights than you have. Give a --port above 1024.",
}


def serve(host: str, port: int, workers: int | None, open_browser: bool) -> None:
    listener = _listen(host, port)
    address = listener.getsockname()
    _check_setup()
    url = announce(address)
    if open_browser:
        # The socket is listening already, so the browser's request waits for the first worker.
        launcher = (sys.executable, "-m", "webbrowser", "-t", url)
        quiet = subprocess.DEVNULL
        subprocess.Popen(launcher, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True)
    if sys.platform == "win32":
        run_waitress(listener)
    else:
        several = min(4, max(2, os.cpu_count() or 2))
        _run_gunicorn(listener, workers or (several if _is_shared(address) else 1))


def announce(address: Any) -> str:
    """Print where the dashboard is and how to get in. Returns its address."""
    deployment, store = Deployment.from_environment(), Store(default_home())
    # A Unix socket's address is a path, and only a proxy can use it.
    host, port = (ip_address(address[0]), address[1]) if isinstance(address, tuple) else (None, 0)
    name = "localhost" if host is None or host.is_unspecified else str(host)
    place = f"http://[{name}]:{port}" if ":" in name else f"http://{name}:{port}"
    url = (deployment.origin or place) + deployment.prefix
    lines = [f"Scenarist is at {url}", f"Studies are kept in {store.home}"]
    if host and host.is_unspecified:
        lines[0] += f" (listening on port {port} of every address of this machine)"
    if deployment.password:
        lines.append("Sign in with the password in SCENARIST_PASSWORD.")
    elif _is_shared(address):
        token = Logins(store.home).secret
        lines += [f"Sign in with this token: {token}", f"or open {url}?token={token}"]
    print("\n".join(lines), flush=True)
    return url


def run_waitress(listener: socket.socket) -> None:
    import waitress

    from scenarist.callbacks.dashboard import Dashboard

    dashboard = Dashboard()
    dashboard.start()
    try:
        # The login depends on where we listen, and on seeing any sign of a proxy.
        waitress.serve(
            dashboard.app.server,
            sockets=[listener],
            threads=THREADS,
            server_name=listener.getsockname()[0],
            clear_untrusted_proxy_headers=False,
        )
    finally:
        dashboard.close()


def _is_shared(address: Any) -> bool:
    """Whether other machines reach this address, by themselves or through a proxy."""
    loopback = isinstance(address, tuple) and ip_address(address[0]).is_loopback
    return not loopback or bool(Deployment.from_environment().url)


def _worker_started(worker: Any) -> None:
    dashboard = worker.wsgi.extensions["scenarist"]
    dashboard.gate.announced = any(_is_shared(s.getsockname()) for s in worker.sockets)
    dashboard.start()


def _worker_stopping(arbiter: Any, worker: Any) -> None:
    if server := getattr(worker, "wsgi", None):
        server.extensions["scenarist"].close()


def _listening(arbiter: Any) -> None:
    for listener in arbiter.LISTENERS:
        announce(listener.getsockname())


GUNICORN_SETTINGS = {
    "worker_class": "gthread",
    "threads": THREADS,
    "timeout": 120,
    "graceful_timeout": 5,
    "keepalive": 30,
    "control_socket_disable": True,
    "when_ready": _listening,
    "post_worker_init": _worker_started,
    "worker_exit": _worker_stopping,
}


def _run_gunicorn(listener: socket.socket, workers: int) -> None:
    from gunicorn.app.base import BaseApplication

    own = {"bind": f"fd://{listener.detach()}", "workers": workers, "loglevel": "warning"}

    class Server(BaseApplication):
        def load_config(self) -> None:
            for name, value in (GUNICORN_SETTINGS | own).items():
                if name != "when_ready":
                    self.cfg.set(name, value)

        def load(self) -> Any:
            from scenarist.callbacks.dashboard import Dashboard

            return Dashboard().app.server

    Server().run()


def _listen(host: str, port: int) -> socket.socket:
    host = host.strip("[]")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        fix = _FIXES.get(error.errno or 0, "is not on this machine. Correct --host.")
        raise InputError("running.port_refused", port=port, host=host, fix=fix) from None


def _check_setup() -> None:
    """What would otherwise stop each worker with a traceback."""
    deployment, home = Deployment.from_environment(), default_home()
    try:
        writable = os.access(Store(home).root, os.W_OK)
    except OSError:
        writable = False
    if not writable:
        raise InputError("running.no_home", home=home)
    if deployment.scheduler:
        require_dask()
