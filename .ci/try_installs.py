"""Install from a wheel and from a git URL, and use each as an analyst would."""

import os
import socket
import subprocess
import sys
import sysconfig
import tempfile
import time
import venv
from contextlib import suppress
from pathlib import Path
from urllib.request import urlopen

ROOT = Path(__file__).resolve().parent.parent
FROM_PYTHON = """
import pathlib, sys, analysis, scenarist
package = pathlib.Path(scenarist.__file__).parent
assert package.is_relative_to(sys.prefix) and (package / "py.typed").exists() and analysis.MINE
assert scenarist.select("inputs").scenarios["days"].sum()
"""


def run(*command: object) -> None:
    subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL)


def install(folder: Path, source: object) -> Path:
    venv.create(folder / "venv", with_pip=True)
    programs = folder / "venv" / "bin"
    run(programs / "pip", "install", "--no-deps", source)
    # The dependencies are borrowed. A folder named in a .pth file does not bring the checkout.
    packages = next((folder / "venv").glob("lib/*/site-packages"))
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"), encoding="utf-8")
    return programs


def fetch_when_up(url: str) -> bytes:
    for _ in range(600):
        with suppress(OSError), urlopen(url) as response:
            return response.read()
        time.sleep(0.1)
    raise SystemExit(f"The installed dashboard did not answer at {url}")


def try_out(folder: Path, source: object) -> None:
    folder.mkdir()
    os.chdir(folder)
    os.environ["SCENARIST_HOME"] = str(folder / "home")
    programs = install(folder, source)
    scenarist = programs / "scenarist"
    run(scenarist, "example", "scenarios", "--days", 90, "--out", "inputs")
    run(scenarist, "select", "inputs", "--out", "results")
    assert (folder / "results" / "scenarios.csv").stat().st_size
    (folder / "analysis.py").write_text("MINE = True", encoding="utf-8")
    run(programs / "python", "-c", FROM_PYTHON)
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    server = subprocess.Popen([scenarist, "serve", f"--port={port}"])
    try:
        for path in ("healthz", "", "assets/logo.svg"):
            assert fetch_when_up(f"http://127.0.0.1:{port}/{path}")
    finally:
        server.terminate()
        server.wait()


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        run(sys.executable, "-m", "build", "--wheel", "--outdir", folder, ROOT)
        try_out(folder / "wheel", *folder.glob("*.whl"))
        try_out(folder / "git", f"git+{ROOT.as_uri()}")
    print("From a wheel and from git, it selects days by command and in Python, and serves.")


if __name__ == "__main__":
    main()
