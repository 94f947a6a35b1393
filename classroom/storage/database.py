"""Opens the database, bringing it up to date, and hands out transactions."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path
from sqlite3 import Connection as SqliteConnection

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from platformdirs import user_data_path
from sqlalchemy import URL, Connection, Engine, create_engine, event
from sqlalchemy.orm import Session

from classroom.errors import RefusedError


def home_folder() -> Path:
    folder = Path(os.environ.get("MARGINOTE_HOME") or user_data_path("marginote", appauthor=False))
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


@contextmanager
def reading() -> Iterator[Session]:
    with Session(_engine(home_folder())) as session:
        yield session


@contextmanager
def writing() -> Iterator[Session]:
    """All or nothing, and one writer at a time, so what it reads still holds when it commits."""
    engine = _engine(home_folder()).execution_options(writes=True)
    with Session(engine, expire_on_commit=False) as session, session.begin():
        yield session


@contextmanager
def erasing() -> Iterator[Session]:
    """Leaves no copy of what was deleted in SQLite's log."""
    with writing() as session:
        yield session
    with closing(_engine(home_folder()).raw_connection()) as connection:
        connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")


@contextmanager
def open_file(path: Path) -> Iterator[Connection]:
    """Without foreign keys: a migration that rebuilds a table would cascade through them."""
    engine = _sqlite(path)
    try:
        with engine.execution_options(writes=True).begin() as connection:
            yield connection
    finally:
        engine.dispose()


def migrate(connection: Connection) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "classroom.storage:migrations")
    try:
        command.upgrade(config, "head")
    except CommandError as error:
        message = "This data was saved by a newer Marginote. Update Marginote to open it."
        raise RefusedError(message) from error


@cache
def _engine(home: Path) -> Engine:
    path = home / "marginote.db"
    with open_file(path) as connection:
        migrate(connection)
    return _sqlite(path, "journal_mode=WAL", "foreign_keys=ON", "secure_delete=ON")


def _sqlite(path: Path, *pragmas: str) -> Engine:
    url = URL.create("sqlite", database=str(path))
    # Parameters hold essays, which must stay out of the log.
    engine = create_engine(url, connect_args={"timeout": 60}, max_overflow=-1, hide_parameters=True)

    @event.listens_for(engine, "connect")
    def configure(connection: SqliteConnection, _: object) -> None:
        connection.isolation_level = None  # the driver would begin only at the first write
        for pragma in pragmas:
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        writes = connection.get_execution_options().get("writes")
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")

    return engine
