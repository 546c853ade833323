"""Each way of starting the dashboard. A server on every address is still called on loopback."""

import os
import re
import signal
import socket

import pytest

from harness.client import Tab, eventually, http_session
from harness.processes import SERVE, kill, running
from harness.tables import stuck_job

GUNICORN = ("-m", "gunicorn", "app:server")
WAITRESS = (
    "-c",
    "import socket, sys; from scenarist.serving import run_waitress; "
    "run_waitress(socket.create_server((sys.argv[1], {port})))",
)


@pytest.mark.parametrize(
    "command",
    [
        (*SERVE, "--host=0.0.0.0"),
        (*GUNICORN, "--bind=0.0.0.0:{port}"),
        (*GUNICORN, "--bind=0.0.0.0:{port}", "--config=python:tests.server"),
        (*WAITRESS, "0.0.0.0"),
    ],
    ids=["serve", "gunicorn", "gunicorn without our settings", "waitress"],
)
def test_listening_beyond_loopback_needs_the_printed_token(start_server, command):
    server, http = start_server(command), http_session()
    assert http.get(server.url).status_code == 401
    assert http.get(server.url, headers={"Host": "localhost"}).status_code == 401
    (token,) = set(re.findall(r"token: (\w+)", server.log))
    assert (server.home / "access" / "token").read_text(encoding="utf-8") == token
    assert http.get(server.url, params={"token": token}).url == f"{server.url}/"
    assert all(http.get(f"{server.url}/_dash-layout").ok for _ in range(5))


@pytest.mark.parametrize(
    "command",
    [(*GUNICORN, "--bind=127.0.0.1:{port}"), (*WAITRESS, "127.0.0.1")],
    ids=["gunicorn", "waitress"],
)
def test_loopback_is_open_only_to_requests_made_on_this_machine(start_server, command):
    server, http = start_server(command), http_session()
    assert "Saved studies" in Tab(server.url).home().text
    assert http.get(server.url, headers={"X-Forwarded-For": "192.0.2.1"}).status_code == 401
    with socket.create_connection(("127.0.0.1", server.port)) as bare_proxy:
        bare_proxy.sendall(b"GET / HTTP/1.0\r\nHost: 127.0.0.1\r\n\r\n")
        assert b" 401 " in bare_proxy.recv(100)


def press_control_c(server):
    os.killpg(server.process.pid, signal.SIGINT)
    assert server.process.wait() == 0


def terminate(server):
    server.process.terminate()
    assert server.process.wait() == 0


def kill_only_the_master(server):
    kill([server.process])


@pytest.mark.parametrize("stop", [press_control_c, terminate, kill_only_the_master])
def test_stopping_in_the_middle_of_a_job_leaves_no_process_behind(start_server, stop):
    server = start_server(("app.py", "--port={port}"))
    assert f"Scenarist is at {server.url}/" in server.log
    with stuck_job(server, Tab(server.url)):
        family = server.family()
        stop(server)
        eventually(lambda: not running(family), 30)
    assert "Traceback" not in server.log
    assert not list(server.home.rglob("*.failed"))


def test_a_port_that_is_taken_is_named(scenarist):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        finished = scenarist("serve", "--port", port)
    assert finished.code == 2
    assert f"Port {port} of 127.0.0.1 is taken" in finished.err


def test_open_starts_a_browser_at_the_dashboard(start_server, tmp_path):
    opened = tmp_path / "opened"
    server = start_server((*SERVE, "--open"), BROWSER=f"sh -c 'echo %s > {opened}'")
    eventually(lambda: opened.exists() and server.url in opened.read_text(encoding="utf-8"), 30)
