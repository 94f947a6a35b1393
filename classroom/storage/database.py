"""Opens the database, bringing it up to date, and hands out transactions."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

from sqlalchemy import Connection, Engine
from sqlalchemy.orm import Session

from classroom.settings import database_url, home_folder
from classroom.storage.engines import postgres_engine, sqlite_engine
from classroom.storage.upgrading import discard_copies, upgrade


@contextmanager
def reading() -> Iterator[Session]:
    with Session(_engine()) as session:
        yield session


@contextmanager
def writing() -> Iterator[Session]:
    """All or nothing, and one writer at a time, so what it reads still holds when it commits."""
    engine = _engine().execution_options(writes=True)
    with Session(engine, expire_on_commit=False) as session, session.begin():
        yield session


@contextmanager
def erasing() -> Iterator[Session]:
    """Leaves no copy of what was deleted in SQLite's log, or in a copy kept from an upgrade."""
    with writing() as session:
        yield session
        discard_copies(session.connection())
    if _engine().name == "sqlite":
        with closing(_engine().raw_connection()) as connection:
            connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")


@contextmanager
def open_file(path: Path) -> Iterator[Connection]:
    """Without foreign keys: a migration that rebuilds a table would cascade through them."""
    engine = sqlite_engine(path)
    try:
        with engine.execution_options(writes=True).begin() as connection:
            yield connection
    finally:
        engine.dispose()


def _engine() -> Engine:
    return _opened(database_url() or home_folder() / "marginote.db")


@cache
def _opened(place: str | Path) -> Engine:
    if isinstance(place, Path):
        with open_file(place) as connection:
            upgrade(connection)
        return sqlite_engine(place, "journal_mode=WAL", "foreign_keys=ON", "secure_delete=ON")
    engine = postgres_engine(place)
    with engine.execution_options(writes=True).begin() as connection:
        upgrade(connection)
    return engine
