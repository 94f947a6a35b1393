"""Writes a command's results, so that a file holds either all of them or what it held before."""

import codecs
import os
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO
from uuid import uuid4


def check_writable(path: Path) -> None:
    """Raises `OSError` if `write_file` would, and changes nothing."""
    if _is_stream(path):
        return
    if path.exists():
        path.open("ab").close()
    TemporaryFile(dir=path.resolve().parent).close()


def write_file(results: IO[bytes], path: Path) -> None:
    if _is_stream(path):
        with path.open("wb") as stream:
            shutil.copyfileobj(results, stream)
        return
    target = path.resolve()  # a link stays a link
    draft = target.with_name(f".marginote-{uuid4().hex}")
    try:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            shutil.copyfileobj(results, file)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def write_standard_output(results: IO[bytes]) -> None:
    # As bytes, since a Windows console would pick its own encoding. Pipes want no BOM.
    sys.stdout.buffer.write(results.readline().removeprefix(codecs.BOM_UTF8))
    sys.stdout.buffer.writelines(results)
    sys.stdout.buffer.flush()


def _is_stream(path: Path) -> bool:
    """Such as a named pipe or /dev/null, which a rename would destroy."""
    return path.exists() and not (path.is_file() or path.is_dir())
