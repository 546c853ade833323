"""SUMO as an `Engine`. Whatever ends a job, no process of SUMO's outlives it."""

import hashlib
import os
import pickle
import subprocess
import threading
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

import psutil

from scenarist.analysis.errors import Cancelled, InputError
from scenarist.analysis.progress import Doing, Progress
from scenarist.analysis.scenarios.modelling.edge_ids import edge_ids
from scenarist.analysis.scenarios.modelling.model import DayModel, LinkTraffic
from scenarist.exports.simulators import model as files
from scenarist.exports.simulators.installation import program, sumo_home
from scenarist.exports.simulators.model_output import read_traffic
from scenarist.workspace.atomic import replacing
from scenarist.workspace.work_folder import work_folder

# A run is taken to hang after this long, and a second more for so many vehicles on a link. That
# is some fifty times what it needs.
PATIENCE_SECONDS, _MOVES_A_SECOND = 30.0, 20_000
_SETTING = "modelling.fit"


class Sumo:
    """Finished runs are kept in `scratch`, so a fit that was stopped goes on from where it was."""

    def __init__(self, scratch: Path, progress: Progress) -> None:
        if not (home := sumo_home()):
            raise InputError("modelling.no_sumo", setting=_SETTING)
        self._home, self._folder, self._progress = home, scratch, progress
        self._running: set[subprocess.Popen[bytes]] = set()
        self._lock, self._stopped = threading.Lock(), False
        self._failure: InputError | None = None

    def progress(self, share: float, doing: Doing) -> None:
        """For the work that uses this engine, so that Cancel stops the runs under way."""
        try:
            self._progress(share, doing)
        except BaseException:
            self._stop()
            raise

    def __call__(self, model: DayModel, seed: int) -> LinkTraffic:
        with work_folder(self._folder) as folder:
            links = edge_ids(model.road.stations)
            files.write_network(model, links, folder)
            files.write_day(model, links, seed, folder)
            kept = self._kept(folder, "*", "run")
            if kept.exists():
                return pickle.loads(kept.read_bytes())
            self._convert(folder)
            moves = model.joining.sum() * model.minutes / 60 * len(links)
            self._run(
                "sumo", files.CONFIGURATION, folder, PATIENCE_SECONDS + moves / _MOVES_A_SECOND
            )
            try:
                traffic = read_traffic(model, links, folder)
            except (OSError, SyntaxError, LookupError, ValueError):
                raise self._fail(InputError("modelling.no_output", setting=_SETTING)) from None
        with replacing(kept) as file:
            pickle.dump(traffic, file)
        return traffic

    def write(self, model: DayModel, seed: int, folder: Path) -> None:
        """Files that run as they are."""
        folder.mkdir(parents=True, exist_ok=True)
        files.write_network(model, edge_ids(model.road.stations), folder)
        files.write_day(model, edge_ids(model.road.stations), seed, folder)
        self._convert(folder)

    def _kept(self, folder: Path, pattern: str, kind: str) -> Path:
        digest = hashlib.sha256(os.fsencode(self._home))
        for path in sorted(folder.glob(f"{pattern}.*[lg]")):
            digest.update(path.read_bytes())
        return self._folder / f"sumo-{kind}-{digest.hexdigest()[:24]}"

    def _convert(self, folder: Path) -> None:
        kept = self._kept(folder, "road", "network")
        if not kept.exists():
            self._run("netconvert", files.NETWORK_CONFIGURATION, folder, PATIENCE_SECONDS)
            if not (folder / files.NETWORK).is_file():
                raise self._fail(InputError("modelling.no_output", setting=_SETTING))
            with replacing(kept) as file:
                file.write((folder / files.NETWORK).read_bytes())
        (folder / files.NETWORK).write_bytes(kept.read_bytes())

    def _run(self, name: str, configuration: str, folder: Path, seconds: float) -> None:
        """Its command line holds nothing that the analyst typed."""
        command = [str(program(self._home, name)), "-c", configuration]
        environment = {**os.environ, "SUMO_HOME": str(self._home)}
        with TemporaryFile() as said:
            with self._lock:
                if self._stopped:
                    raise self._failure or Cancelled
                try:
                    process = subprocess.Popen(
                        command,
                        cwd=folder,
                        env=environment,
                        stdin=subprocess.DEVNULL,
                        stdout=said,
                        stderr=said,
                    )
                except OSError as error:
                    raise InputError(
                        "modelling.died", setting=_SETTING, program=name, said=error.strerror
                    ) from None
                self._running.add(process)
            try:
                code = process.wait(seconds)
            except subprocess.TimeoutExpired:
                raise self._fail(
                    InputError("modelling.hung", setting=_SETTING, program=name, seconds=seconds)
                ) from None
            finally:
                _kill(process)
                with self._lock:
                    self._running.discard(process)
            if code:
                said.seek(0)
                lines = said.read(100_000).decode(errors="replace").splitlines()
                why = next((line for line in lines if "rror" in line), "".join(lines[-1:]))[:200]
                raise self._fail(
                    InputError(
                        "modelling.died", setting=_SETTING, program=name, said=why or f"code {code}"
                    )
                )

    def _fail(self, error: InputError) -> InputError:
        """The first failure is the cause, and the other runs are stopped for it."""
        self._failure = self._failure or error
        self._stop()
        return self._failure

    def _stop(self) -> None:
        with self._lock:
            self._stopped = True
            for process in self._running:
                _kill(process)


def _kill(process: subprocess.Popen[bytes]) -> None:
    """With its children: an installation's `sumo` may be a script that starts the program."""
    if process.poll() is None:
        with suppress(psutil.Error):
            for child in psutil.Process(process.pid).children(recursive=True):
                child.kill()
        process.kill()
        process.wait()
