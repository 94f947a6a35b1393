"""A part's record of its own files, by which damage is noticed without reading them all."""

import hashlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from pydantic import BaseModel, TypeAdapter

_FILE = "inventory.json"
_Stamp = tuple[int, int, int]


class _Entry(BaseModel):
    sha256: str
    stamp: _Stamp | None  # the file's size and times when it last had that checksum


_INVENTORY = TypeAdapter(dict[str, _Entry])


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def take_inventory(folder: Path, pins: Mapping[str, str]) -> list[str]:
    """Names the pinned files that are absent or wrong, and records the folder if none is."""
    names = {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}
    entries = {
        name: _Entry(stamp=_stamp(folder / name), sha256=sha256(folder / name))
        for name in names
        if name != _FILE and not name.startswith(".") and "__pycache__" not in name
    }
    wrong = [name for name in pins if name not in entries or entries[name].sha256 != pins[name]]
    if not wrong:
        _save(folder, entries)
    return wrong


def matches_inventory(folder: Path, *, thorough: bool) -> bool | None:
    """None if there is no record. Only files that have been touched are read, unless `thorough`."""
    try:
        saved_at = (folder / _FILE).stat().st_mtime_ns
        entries = _INVENTORY.validate_json((folder / _FILE).read_bytes())
    except (OSError, ValueError):
        return None
    checked = {}
    for name, entry in entries.items():
        stamp = _stamp(folder / name)
        # A file as new as the record could have changed again within one tick of the clock.
        if thorough or stamp is None or stamp != entry.stamp or stamp[1] >= saved_at:
            is_sound = stamp is not None and has_checksum(folder / name, entry.sha256)
            checked[name] = _Entry(sha256=entry.sha256, stamp=stamp if is_sound else None)
    if checked:
        _save(folder, entries | checked)
    return all(entry.stamp for entry in checked.values())


def has_checksum(path: Path, expected: str) -> bool:
    try:
        return sha256(path) == expected
    except OSError:
        return False


def _stamp(path: Path) -> _Stamp | None:
    try:
        facts = path.stat()
    except OSError:
        return None
    return facts.st_size, facts.st_mtime_ns, facts.st_ctime_ns


def _save(folder: Path, entries: dict[str, _Entry]) -> None:
    with suppress(OSError):  # a cache that cannot be written to is only slower to check
        draft = folder / f".{uuid4().hex}"
        draft.write_bytes(_INVENTORY.dump_json(entries))
        draft.replace(folder / _FILE)
