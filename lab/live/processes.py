"""Runs the `marginote` command as a user would."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

import psutil

MARGINOTE = (sys.executable, "-m", "classroom")


class Running:
    """A command that prints one line once it is up."""

    def __init__(self, home: Path, *arguments: str, command: Sequence[str] = MARGINOTE) -> None:
        self.home = home
        self.process = subprocess.Popen(
            [*command, *arguments],
            env=os.environ | {"MARGINOTE_HOME": str(home)},
            stdout=subprocess.PIPE,
            text=True,
        )
        self.greeting = self.process.stdout.readline() if self.process.stdout else ""

    def family(self) -> list[psutil.Process]:
        return family(self.process.pid)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.terminate()
        self.process.communicate()


class App(Running):
    def __init__(self, home: Path, *options: str, command: Sequence[str] = MARGINOTE) -> None:
        super().__init__(home, "serve", "--port", "0", "--no-browser", *options, command=command)
        self.url: str = re.findall(r"https?://\S+", self.greeting)[0]


def family(pid: int) -> list[psutil.Process]:
    parent = psutil.Process(pid)
    return [parent, *parent.children(recursive=True)]


def still_running(processes: list[psutil.Process]) -> list[psutil.Process]:
    def alive(process: psutil.Process) -> bool:
        with suppress(psutil.NoSuchProcess):
            return bool(process.status() != psutil.STATUS_ZOMBIE)
        return False

    for _ in range(30):
        processes = [p for p in psutil.wait_procs(processes, timeout=1)[1] if alive(p)]
    return processes


def wait_until(condition: Callable[[], object], seconds: float = 240, pause: float = 0.05) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError
        time.sleep(pause)
