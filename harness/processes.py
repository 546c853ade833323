"""Real servers and Dask clusters to start, kill and start again. All traffic is on loopback."""

import os
import subprocess
import sys
from contextlib import suppress

import psutil
import requests

from harness.client import eventually, http_session
from harness.driver import ROOT, free_port

SERVE = ("-m", "scenarist", "serve", "--port={port}")


def running(processes):
    alive = []
    for process in processes:
        with suppress(psutil.Error):
            if process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                alive.append(process)
    return alive


def kill(processes):
    for process in processes:
        with suppress(psutil.Error):
            process.kill()
    eventually(lambda: not running(processes))


class Program:
    """A Python process and its descendants, with what they print in a file."""

    def __init__(self, log, arguments, **environment):
        self.log_path, self.arguments = log, [sys.executable, *map(str, arguments)]
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("SCENARIST_")}
        self.environment = {**inherited, **environment}
        self.start()

    def start(self):
        with self.log_path.open("ab") as log:
            self.process = psutil.Popen(
                self.arguments,
                cwd=ROOT,
                env=self.environment,
                stdout=log,
                stderr=subprocess.STDOUT,
                process_group=0 if os.name == "posix" else None,
            )

    @property
    def log(self):
        return self.log_path.read_text(encoding="utf-8")

    def family(self):
        with suppress(psutil.Error):
            return running([self.process, *self.process.children(recursive=True)])
        return []

    def job_workers(self):
        found = []
        for process in self.family():
            with suppress(psutil.Error):
                found += [process] if "popen_loky" in " ".join(process.cmdline()) else []
        return found

    def kill(self):
        kill(self.family())
        self.process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.kill()


class Server(Program):
    def __init__(self, home, log, arguments=SERVE, **environment):
        self.home, self.port = home, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        environment = {"SCENARIST_HOME": str(home), "SCENARIST_WARM_UP": "0", **environment}
        super().__init__(log, [a.format(port=self.port) for a in arguments], **environment)

    def start(self):
        super().start()
        self.wait_until_up()

    def wait_until_up(self):
        def answers():
            assert self.process.poll() is None, self.log
            with suppress(requests.ConnectionError):
                return http_session().get(f"{self.url}/healthz").ok

        eventually(answers)

    def web_workers(self):
        return running(self.process.children())


class Cluster:
    """A Dask scheduler and workers of one thread each, started as an operator starts them."""

    def __init__(self, folder, workers=2):
        port, log = free_port(), folder / "dask.log"
        self.address = f"tcp://127.0.0.1:{port}"
        quiet = ("--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0")
        self.scheduler = Program(log, ("-P", "-m", "dask", "scheduler", f"--port={port}", *quiet))
        worker = ("-P", "-m", "dask", "worker", self.address, "--nthreads=1", *quiet)
        self.workers = [Program(log, worker) for _ in range(workers)]
        eventually(lambda: self.scheduler.log.count("Register worker") >= workers)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        for program in (*self.workers, self.scheduler):
            program.kill()
