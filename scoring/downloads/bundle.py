"""Every download in one zip file, for a machine that cannot fetch them.

A bundle is not trusted. Its files are asked for by the names in our own pins, so it has no say in
where anything is written. Built models have no pins, so each machine builds its own.
"""

import errno
import os
import shutil
import zlib
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from scoring.downloads.inventory import sha256
from scoring.downloads.part import MissingPartError, Part


def write_bundle(file: Path, parts: Sequence[Part]) -> None:
    unfinished = file.with_name(f"{file.name}.unfinished")
    try:
        with unfinished.open("wb") as stream:  # first, so that a wrong path wastes no download
            with ZipFile(stream, "w", strict_timestamps=False) as bundle:
                for part in parts:
                    folder = part.fetch()
                    for name in part.pins(folder):
                        bundle.write(folder / name, f"{part.folder_name}/{name}")
            stream.flush()
            os.fsync(stream.fileno())  # the stick may be pulled out as soon as we end
        unfinished.replace(file)
    finally:
        unfinished.unlink(missing_ok=True)


def open_bundle(file: Path) -> ZipFile:
    try:
        return ZipFile(file)
    except (BadZipFile, NotImplementedError, ValueError):
        raise MissingPartError(
            f"{file} is not a whole bundle: write it again with “marginote setup --write-bundle”."
        ) from None
    except OSError as error:
        raise MissingPartError(f"{file} could not be read: {error.strerror}.") from error


def holds(bundle: ZipFile, part: Part) -> bool:
    return any(name.startswith(f"{part.folder_name}/") for name in bundle.namelist())


def from_bundle(bundle: ZipFile, part: Part) -> Part:
    """The same part, fetched from the bundle in place of the network."""
    return replace(part, fill=partial(_unpack, bundle, part))


def _unpack(bundle: ZipFile, part: Part, folder: Path) -> None:
    if not holds(bundle, part):
        raise MissingPartError(
            f"The bundle lacks {part.title}: write it again with this version of Marginote."
        )
    shutil.rmtree(folder)
    unpacked: set[str] = set()
    # A pinned file may itself list the pins of others.
    while pins := {name: pin for name, pin in part.pins(folder).items() if name not in unpacked}:
        for name, pin in pins.items():
            if not _copies_whole(bundle, f"{part.folder_name}/{name}", folder / name, pin):
                shutil.rmtree(folder)
                raise MissingPartError(
                    f"The bundle’s copy of {part.title} is damaged or has been changed, so it "
                    "was not used: write the bundle again."
                )
        unpacked |= pins.keys()


def _copies_whole(bundle: ZipFile, member: str, path: Path, pin: str) -> bool:
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with bundle.open(member) as source, path.open("wb") as copy:
            shutil.copyfileobj(source, copy)
    except (KeyError, BadZipFile, EOFError, RuntimeError, zlib.error):
        return False
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EACCES):  # our own disk's doing
            raise
        return False
    return sha256(path) == pin
