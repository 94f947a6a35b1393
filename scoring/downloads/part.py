"""A part is a folder in the cache that is either whole or absent."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from scoring.locations import cache_folder


class MissingPartError(RuntimeError):
    """Its message is one sentence, fit to show a teacher."""


@dataclass(frozen=True)
class Part:
    title: str
    folder_name: str  # holds the version, so that a new pin is a new download
    fill: Callable[[Path], None]  # must cope with what an interrupted run left in the folder
    needs_network: bool = True

    @property
    def folder(self) -> Path:
        return cache_folder() / "parts" / self.folder_name

    def is_ready(self) -> bool:
        return self.folder.is_dir()

    def fetch(self) -> Path:
        if not self.is_ready():
            self.folder.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(f"{self.folder}.lock"):
                if not self.is_ready():
                    self._fill()
        return self.folder

    def _fill(self) -> None:
        unfinished = Path(f"{self.folder}.unfinished")
        unfinished.mkdir(exist_ok=True)
        try:
            self.fill(unfinished)
        except MissingPartError:
            raise
        except Exception as error:  # each download library has its own family of errors
            remedy = "check the internet connection and" if self.needs_network else "check the"
            raise MissingPartError(
                f"Marginote could not get {self.title}, which it needs once: "
                f"{remedy} free disk space, then start it again."
            ) from error
        shutil.move(unfinished, self.folder)
