import sys

import pytest

from harness.processes import SERVE, Server


@pytest.fixture
def unix():
    if sys.platform == "win32":
        pytest.skip("needs gunicorn, signals and named pipes")


@pytest.fixture
def start_server(tmp_path, unix):
    started = []

    def start(arguments=SERVE, home=tmp_path / "home", **environment):
        started.append(Server(home, tmp_path / "server.log", arguments, **environment))
        return started[-1]

    yield start
    for server in started:
        server.kill()
