"""Brings a database up to date, keeping a copy of it as it was."""

import sqlite3
from contextlib import closing
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, inspect
from sqlalchemy.schema import CreateSchema, DropSchema

from classroom.errors import RefusedError, StorageError
from classroom.storage.engines import damaged

_COPY_SCHEMA = "before_upgrade"


def upgrade(connection: Connection) -> None:
    """For the live database, inside the transaction that holds the writers' lock."""
    if _is_behind(connection):
        discard_copies(connection)
        (_copy_file if connection.dialect.name == "sqlite" else _copy_tables)(connection)
    migrate(connection)


def migrate(connection: Connection) -> None:
    _is_behind(connection)  # refuses what a newer Marginote saved
    command.upgrade(_config(connection), "head")


def discard_copies(connection: Connection) -> None:
    if connection.dialect.name == "sqlite":
        _copy_path(connection).unlink(missing_ok=True)
    elif inspect(connection).has_schema(_COPY_SCHEMA):
        connection.execute(DropSchema(_COPY_SCHEMA, cascade=True))


def _config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "classroom.storage:migrations")
    return config


def _is_behind(connection: Connection) -> bool:
    """A new, empty database is not."""
    current = MigrationContext.configure(connection).get_current_revision()
    scripts = ScriptDirectory.from_config(_config(connection))
    if current and current not in {script.revision for script in scripts.walk_revisions()}:
        raise RefusedError("This data was saved by a newer Marginote. Update Marginote to open it.")
    return current not in (None, scripts.get_current_head())


def _copy_path(connection: Connection) -> Path:
    return Path(str(connection.engine.url.database)).with_suffix(".before-upgrade.db")


def _copy_file(connection: Connection) -> None:
    """Through a second connection, since SQLite will not copy from one that is writing."""
    copy = _copy_path(connection)
    try:
        with closing(sqlite3.connect(str(connection.engine.url.database))) as source:
            source.execute("VACUUM INTO ?", [str(copy)])
    except sqlite3.OperationalError as error:
        copy.unlink(missing_ok=True)
        raise StorageError(
            f"Marginote could not write {copy} ({error}), so it has not upgraded your data."
        ) from error
    except sqlite3.DatabaseError:
        copy.unlink(missing_ok=True)
        raise damaged(connection.engine.url.database) from None


def _copy_tables(connection: Connection) -> None:
    connection.execute(CreateSchema(_COPY_SCHEMA))
    quote = connection.dialect.identifier_preparer.quote
    for table in map(quote, inspect(connection).get_table_names()):
        connection.exec_driver_sql(f"CREATE TABLE {_COPY_SCHEMA}.{table} AS TABLE {table}")
