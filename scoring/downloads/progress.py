"""Which part this process is setting up, and how far it has got."""

import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from scoring.downloads.part import Part


@dataclass(frozen=True)
class Step:
    part: "Part"
    number: int
    of: int
    seconds: float
    megabytes: int  # that have arrived
    is_advancing: bool  # so that whatever stopped the last try is over

    @property
    def fraction(self) -> float:
        """Of all the steps together."""
        own = min(1, self.megabytes / self.part.megabytes) if self.part.megabytes else 0
        return (self.number - 1 + own) / self.of

    @property
    def sentence(self) -> str:
        part, count = self.part, f"Step {self.number} of {self.of}"
        if not part.needs_network:
            return f"{count}: preparing {part.title}, {self.seconds:.0f} seconds so far."
        whole = f"of {part.megabytes:,} MB" if part.megabytes else "MB so far"
        arrived = min(self.megabytes, part.megabytes or self.megabytes)
        return f"{count}: downloading {part.title}, {arrived:,} {whole}."


@dataclass(frozen=True)
class _Begun:
    at: float
    megabytes: int


_lock = threading.RLock()
_known: dict[str, bool] = {}  # each part of this spell of work, and whether it is done
_open: list["Part | None"] = []  # a build opens its download, and None holds a plan open
_begun: dict[str, _Begun] = {}
_announced: list[str] = []


@contextmanager
def planned(parts: Sequence["Part"]) -> Iterator[None]:
    """Counts `parts` among the steps before they begin."""
    with _opened(None):
        with _lock:
            _known.update((part.folder_name, False) for part in parts)
        yield


@contextmanager
def working_on(part: "Part") -> Iterator[None]:
    with _opened(part):
        with _lock:
            _known[part.folder_name] = False
            _begun.setdefault(part.folder_name, _Begun(time.monotonic(), _size(part.unfinished)))
        _announce()
        yield
        with _lock:
            _known[part.folder_name] = True
    _announce()  # the build that was waiting for this download


def current() -> Step | None:
    with _lock:
        # In the order that they first began, since a second thread may be waiting for the build.
        names = [name for name in _begun if not _known[name]]
        parts = {part.folder_name: part for part in _open if part}
        part = next((parts[name] for name in reversed(names) if name in parts), None)
        if part is None:
            return None
        done, begun, megabytes = sum(_known.values()), _begun[part.folder_name], 0
        if part.needs_network:
            megabytes = _size(part.unfinished)
        is_advancing = done > 0 or megabytes > begun.megabytes
        return Step(
            part, done + 1, len(_known), time.monotonic() - begun.at, megabytes, is_advancing
        )


@contextmanager
def _opened(part: "Part | None") -> Iterator[None]:
    with _lock:
        _open.append(part)
    try:
        yield
    finally:
        with _lock:
            _open.remove(part)
            if not _open:
                for record in (_known, _begun, _announced):
                    record.clear()


def _announce() -> None:
    with _lock:
        if step := current():
            line = f"Setting up {step.number} of {step.of}: {step.part.title}"
            if line not in _announced:
                _announced.append(line)
                print(line, file=sys.stderr)


def _size(folder: Path) -> int:
    """Read from the disk, which serves for every library, and for another process's download."""
    size = 0
    with suppress(OSError):  # files come and go as they are downloaded
        for path in folder.rglob("*"):
            with suppress(OSError):
                size += path.stat().st_size if path.is_file() else 0
    return size // 1_000_000
