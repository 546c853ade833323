"""The password or token, who has given it, and who keeps guessing.

All of it is on disk, so that every web worker agrees. Sessions and wrong guesses are empty files,
which can be made even on a full disk.
"""

import hashlib
import hmac
import math
import secrets
import time
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from filelock import FileLock

from scenarist.workspace.atomic import replacing

SESSION_SECONDS = 14 * 86400
FREE_GUESSES = 5
LONGEST_WAIT_SECONDS = 60
_GUESS_MEMORY_SECONDS = 900


class TooSoon(Exception):
    def __init__(self, seconds: int) -> None:
        self.seconds = seconds


class Logins:
    def __init__(self, home: Path, password: str = "") -> None:
        self._folder, self._password = home / "access", password

    @cached_property
    def secret(self) -> str:
        """The operator's password, or else a token that is made once and kept."""
        if self._password:
            return self._password
        path = self._folder / "token"
        with self._lock():
            if not path.exists() or not path.read_bytes().strip():
                with replacing(path, mode=0o600) as file:
                    file.write(secrets.token_hex(24).encode())
        return path.read_text(encoding="utf-8").strip()

    def sign_in(self, guess: str, client: str) -> str | None:
        """A new session's key, if the guess is right. A client that must wait is not even told."""
        right = hmac.compare_digest(_digest(guess), _digest(self.secret))
        guesser = f"guess-{_digest(client)[:16]}"
        with self._lock():
            self._forget("guess-*", _GUESS_MEMORY_SECONDS)
            if seconds := self._wait(guesser):
                raise TooSoon(seconds)
            if not right:
                (self._folder / f"{guesser}-{secrets.token_hex(8)}").touch()
                return None
            self._forget("session-*", SESSION_SECONDS)
            key = secrets.token_urlsafe(32)
            self._session(key).touch()
            return key

    def signed_in(self, key: str) -> bool:
        try:
            return bool(key) and time.time() - self._session(key).stat().st_mtime < SESSION_SECONDS
        except FileNotFoundError:
            return False

    def sign_out(self, key: str) -> None:
        self._session(key).unlink(missing_ok=True)

    def _session(self, key: str) -> Path:
        # The name depends on the secret, so a new password ends every session.
        return self._folder / f"session-{_digest(key + _digest(self.secret))}"

    def _wait(self, guesser: str) -> int:
        times = [path.stat().st_mtime for path in self._folder.glob(f"{guesser}-*")]
        if len(times) < FREE_GUESSES:
            return 0
        pause = min(LONGEST_WAIT_SECONDS, 2 ** (len(times) - FREE_GUESSES + 1))
        return max(0, math.ceil(max(times) + pause - time.time()))

    def _forget(self, pattern: str, seconds: float) -> None:
        for path in self._folder.glob(pattern):
            with suppress(FileNotFoundError):
                if time.time() - path.stat().st_mtime > seconds:
                    path.unlink()

    def _lock(self) -> FileLock:
        self._folder.mkdir(0o700, exist_ok=True)
        return FileLock(self._folder / "lock", poll_interval=0.005)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
