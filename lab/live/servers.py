"""A private PostgreSQL and Redis, from the system's packages."""

import os
import shutil
import signal
import socket
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

import psycopg
import redis

from classroom.settings import DATABASE_URL, REDIS_URL
from lab.live.processes import wait_until


def find(program: str) -> str | None:
    debians = map(str, Path("/usr/lib/postgresql").glob("*/bin"))
    return shutil.which(program, path=os.pathsep.join([*os.get_exec_path(), *debians]))


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Postgres:
    def __init__(self, folder: Path) -> None:
        self._folder, self._port = folder, free_port()
        self._user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        if self._user:
            shutil.chown(folder, self._user)
        self._run("initdb", "-U", "marginote", "-A", "trust", "-E", "UTF8", "--no-sync").wait()
        self.start()

    def start(self) -> None:
        self._process = self._run("postgres", "-h", "127.0.0.1", "-p", str(self._port), "-k", "")
        wait_until(self._answers, 60)

    def crash(self) -> None:
        self._process.send_signal(signal.SIGQUIT)
        self._process.wait()

    def new_database(self) -> str:
        name = f"school_{uuid4().hex}"
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self._url(name)

    def _url(self, database: str) -> str:
        return f"postgresql://marginote@127.0.0.1:{self._port}/{database}"

    def _answers(self) -> bool:
        with suppress(psycopg.OperationalError), psycopg.connect(self._url("postgres")):
            return True
        return False

    def _run(self, program: str, *options: str) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            [find(program) or program, "-D", self._folder / "data", *options],
            user=self._user,
            cwd=self._folder,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )


class Redis:
    """It saves nothing, so a restart loses every job."""

    def __init__(self) -> None:
        self._port = free_port()
        self.url = f"redis://127.0.0.1:{self._port}"
        self.start()

    def start(self) -> None:
        options = ("--bind", "127.0.0.1", "--port", str(self._port), "--save", "")
        self._process = subprocess.Popen(["redis-server", *options], stdout=subprocess.DEVNULL)
        wait_until(self._answers, 60)

    def crash(self) -> None:
        self._process.kill()
        self._process.wait()

    def _answers(self) -> bool:
        with suppress(redis.RedisError), redis.Redis.from_url(self.url) as client:
            return bool(client.ping())
        return False


@dataclass(frozen=True)
class Servers:
    postgres: Postgres
    redis: Redis

    def new_school(self) -> dict[str, str]:
        """The settings of a Marginote with an empty database."""
        return {DATABASE_URL: self.postgres.new_database(), REDIS_URL: self.redis.url}


@contextmanager
def running_servers() -> Iterator[Servers]:
    with TemporaryDirectory() as folder:
        servers = Servers(Postgres(Path(folder)), Redis())
        try:
            yield servers
        finally:
            servers.redis.crash()
            servers.postgres.crash()
