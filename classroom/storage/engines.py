"""SQLite and PostgreSQL, set up to behave alike: one writer at a time, and steady reads."""

import sqlite3
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, event
from sqlalchemy.engine import ExceptionContext

from classroom.errors import DamagedError, RefusedError, StorageError
from classroom.settings import DATABASE_URL

_WAIT_SECONDS = 60
_WRITERS_LOCK = 0x4D617267
DISK_FULL = "The disk that Marginote saves to is full. Free some space; nothing saved is lost."
_OUT_OF_REACH = "Marginote cannot use its database just now. Nothing saved is lost."
_SQLITE_TROUBLES = {
    sqlite3.SQLITE_FULL: DISK_FULL,
    sqlite3.SQLITE_IOERR: "Marginote cannot write to its disk, which may be full.",
    sqlite3.SQLITE_READONLY: "Marginote is not allowed to write to its data folder.",
    sqlite3.SQLITE_CANTOPEN: _OUT_OF_REACH,
    sqlite3.SQLITE_BUSY: _OUT_OF_REACH,
}
# A server or a worker that vanishes without closing its connection must hold nobody up for long.
_POSTGRES_DEFAULTS = {
    "connect_timeout": 5,
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "tcp_user_timeout": 30_000,
    "client_encoding": "utf8",
}
_POSTGRES_WRITE = (
    f"SET LOCAL lock_timeout = '{2 * _WAIT_SECONDS}s'; "
    f"SET LOCAL idle_in_transaction_session_timeout = '{_WAIT_SECONDS}s'; "
    f"SELECT pg_advisory_xact_lock({_WRITERS_LOCK})"
)


def damaged(path: object) -> DamagedError:
    return DamagedError(
        f"The database {path} is damaged: stop Marginote, move that file elsewhere, start "
        "Marginote again and restore your latest backup on the Backup page."
    )


def sqlite_engine(path: Path, *pragmas: str) -> Engine:
    url = URL.create("sqlite", database=str(path))
    # Parameters hold essays, which must stay out of the log.
    engine = create_engine(
        url, connect_args={"timeout": _WAIT_SECONDS}, max_overflow=-1, hide_parameters=True
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        connection.isolation_level = None  # the driver would begin only at the first write
        for pragma in pragmas:
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "handle_error")
    def explain(context: ExceptionContext) -> None:
        code = getattr(context.original_exception, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise damaged(path)
        if code in _SQLITE_TROUBLES:
            raise StorageError(_SQLITE_TROUBLES[code])

    return _beginning_with(engine, write="BEGIN IMMEDIATE", read="BEGIN")


def postgres_engine(url: str) -> Engine:
    import psycopg
    from psycopg.conninfo import conninfo_to_dict

    try:
        options = _POSTGRES_DEFAULTS | conninfo_to_dict(url)
    except psycopg.ProgrammingError:  # its message would show the password
        raise RefusedError(f"{DATABASE_URL} is not a valid PostgreSQL URL.") from None
    engine = create_engine(
        "postgresql+psycopg://", connect_args=options, pool_pre_ping=True, hide_parameters=True
    )

    @event.listens_for(engine, "handle_error")
    def explain(context: ExceptionContext) -> None:
        error = context.original_exception
        if isinstance(error, psycopg.errors.DiskFull):
            raise StorageError(DISK_FULL)
        is_lost = context.is_disconnect or isinstance(error, psycopg.OperationalError)
        if is_lost and not context.is_pre_ping:
            raise StorageError(_OUT_OF_REACH)

    read = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY"
    return _beginning_with(engine, write=_POSTGRES_WRITE, read=read)


def _beginning_with(engine: Engine, *, write: str, read: str) -> Engine:
    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        writes = connection.get_execution_options().get("writes")
        connection.exec_driver_sql(write if writes else read)

    return engine
