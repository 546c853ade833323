"""Writes that leave either the old file or the whole new one."""

import os
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from scenarist.workspace.disk import disk_errors

DRAFT_SUFFIX = ".tmp"


def draft_beside(path: Path) -> Path:
    return path.with_name(f".{path.name}.{secrets.token_hex(4)}{DRAFT_SUFFIX}")


@contextmanager
def replacing(path: Path, *, durable: bool = True, mode: int = 0o666) -> Iterator[BinaryIO]:
    """A file that takes `path`'s place if the block succeeds. Durable ones survive a power cut."""
    draft = draft_beside(path)
    try:
        with disk_errors():
            draft.touch(mode)
            with draft.open("wb") as file:
                yield file
                if durable:
                    file.flush()
                    os.fsync(file.fileno())
            move(draft, path, durable=durable)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def building(folder: Path) -> Iterator[Path]:
    """An empty folder that becomes `folder` if the block succeeds, unless another got there."""
    draft = draft_beside(folder)
    try:
        with disk_errors():
            draft.mkdir(parents=True)
            yield draft
            try:
                move(draft, folder)
            except OSError:
                if not folder.is_dir():
                    raise
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def write_text(path: Path, text: str, *, durable: bool = True) -> None:
    with replacing(path, durable=durable) as file:
        file.write(text.encode())


def move(source: Path, target: Path, *, durable: bool = True) -> None:
    # Windows refuses for as long as a reader or a virus scanner has either of them open.
    for pause in (0.01, 0.05, 0.2, 0.5):
        with suppress(PermissionError):
            source.replace(target)
            break
        time.sleep(pause)
    else:
        source.replace(target)
    if durable:
        # The new name is an entry of the folder. Windows and some shares cannot flush a folder.
        with suppress(OSError):
            handle = os.open(target.parent, os.O_RDONLY)
            try:
                os.fsync(handle)
            finally:
                os.close(handle)
