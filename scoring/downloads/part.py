"""A part is a folder in the cache. It is used only when whole, and fetched again if it is not."""

import shutil
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from scoring.downloads import progress
from scoring.downloads.causes import cause_of
from scoring.downloads.inventory import matches_inventory, take_inventory
from scoring.locations import cache_folder


class MissingPartError(RuntimeError):
    """A part is absent or does not work, which is no essay's fault.

    Its message is one sentence, fit to show a teacher.
    """


@dataclass(frozen=True)
class Part:
    title: str
    folder_name: str  # holds the version, so that a new pin is a new download
    fill: Callable[[Path], None]  # must cope with what an interrupted run left in the folder
    needs_network: bool = True
    pins: Callable[[Path], Mapping[str, str]] = lambda _: {}  # each download's known SHA-256
    megabytes: int = 0  # of a download, if known, to show how far it has got

    @property
    def folder(self) -> Path:
        return cache_folder() / "parts" / self.folder_name

    @property
    def unfinished(self) -> Path:
        return Path(f"{self.folder}.unfinished")

    def is_ready(self, *, thorough: bool = False) -> bool:
        """Quick, unless `thorough` has it read files that look untouched as well."""
        matches = matches_inventory(self.folder, thorough=thorough)
        if matches is not None:
            return matches
        # Version 0.1.0 kept no inventory. What it built has no pins, so it is built again.
        try:
            is_download = self.needs_network and self.folder.is_dir()
            return is_download and not take_inventory(self.folder, self.pins(self.folder))
        except (OSError, ValueError, KeyError):
            return False

    def fetch(self) -> Path:
        try:
            if not self.is_ready():
                self.folder.parent.mkdir(parents=True, exist_ok=True)
                with progress.working_on(self), FileLock(f"{self.folder}.lock"):
                    if not self.is_ready():
                        self._replace_with(self._filled())
        except MissingPartError:
            raise
        except Exception as error:  # each download library has its own family of errors
            raise MissingPartError(self._apology(error)) from error
        return self.folder

    def _filled(self) -> Path:
        unfinished = self.unfinished
        unfinished.mkdir(exist_ok=True)
        for _ in range(2):  # the first may have trusted a file that an interrupted run left
            self.fill(unfinished)
            wrong = take_inventory(unfinished, self.pins(unfinished))
            if not wrong:
                return unfinished
            for name in wrong:
                (unfinished / name).unlink(missing_ok=True)
        raise OSError(f"{wrong[0]} does not match its pinned checksum")

    def _replace_with(self, whole: Path) -> None:
        """By renaming, so that nobody ever finds half a folder under the part's name."""
        damaged = Path(f"{self.folder}.damaged")
        shutil.rmtree(damaged, ignore_errors=True)
        if self.folder.exists():
            _rename(self.folder, damaged)
        _rename(whole, self.folder)
        shutil.rmtree(damaged, ignore_errors=True)

    def _apology(self, error: Exception) -> str:
        trouble = (
            f"Marginote could not replace its damaged copy of {self.title}"
            if self.folder.exists()
            else f"Marginote could not get {self.title}, which it needs once"
        )
        return f"{trouble}: {cause_of(error)}."


def _rename(folder: Path, name: Path) -> None:
    """Never copies. Windows refuses for as long as a virus scanner has a new file open."""
    for pause in (0.1, 0.5, 2, 5):
        with suppress(PermissionError):
            folder.replace(name)
            return
        time.sleep(pause)
    folder.replace(name)
