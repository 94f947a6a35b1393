"""A backup is a zipped database of one teacher's work, so the migrations keep it readable."""

import zlib
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from alembic.runtime.migration import MigrationContext
from sqlalchemy import Connection, MetaData, Text, delete, insert, select
from sqlalchemy.exc import DatabaseError

from classroom.errors import DamagedError, RefusedError
from classroom.settings import home_folder
from classroom.storage.database import erasing, open_file, reading
from classroom.storage.tables import AssignmentRow, Base, ClassRow
from classroom.storage.upgrading import migrate
from classroom.storage.versioned import Json

_MEMBER = "marginote.db"
_MOST_BYTES = 4 * 1024**3
_FILE_OWNER = 1
# Parents come before their children. Each table is found through the column named here.
_OWNED = {
    "classes": "teacher_id",
    "assignments": "teacher_id",
    "students": "class_id",
    "assigned": "assignment_id",
    "unsent": "assignment_id",
    "drafts": "assignment_id",
    "versions": "assignment_id",
}
# Restoring a code would undo its revocation.
_LEFT_OUT = {"id", "code", "lease_until"}
_NOT_A_BACKUP = "That file is not a Marginote backup, or it is damaged. Nothing was changed."


def make_backup(teacher: int) -> bytes:
    packed = BytesIO()
    with TemporaryDirectory(dir=home_folder()) as folder:
        path = Path(folder) / _MEMBER
        with open_file(path) as copy, reading() as session:
            migrate(copy)
            _copy(_unparsed(), session.connection(), teacher, copy, _FILE_OWNER)
        with ZipFile(packed, "w", ZIP_DEFLATED, compresslevel=3) as archive:
            archive.write(path, _MEMBER)
    return packed.getvalue()


def restore_backup(teacher: int, data: bytes) -> None:
    """Replaces all of the teacher's work, or changes nothing."""
    try:
        with TemporaryDirectory(dir=home_folder()) as folder, ZipFile(BytesIO(data)) as archive:
            if archive.getinfo(_MEMBER).file_size > _MOST_BYTES:
                raise RefusedError("That backup unpacks to more than 4 GB, so it was not opened.")
            with open_file(Path(archive.extract(_MEMBER, folder))) as copy:
                _replace(teacher, copy)
    except (
        BadZipFile,
        KeyError,
        RuntimeError,
        zlib.error,
        DatabaseError,
        DamagedError,
    ) as error:
        raise RefusedError(_NOT_A_BACKUP) from error


def _replace(teacher: int, copy: Connection) -> None:
    if MigrationContext.configure(copy).get_current_revision() is None:
        raise RefusedError(_NOT_A_BACKUP)
    migrate(copy)
    with erasing() as session:
        session.execute(delete(ClassRow).filter_by(teacher_id=teacher))
        session.execute(delete(AssignmentRow).filter_by(teacher_id=teacher))
        _copy(Base.metadata, copy, _FILE_OWNER, session.connection(), teacher)


def _unparsed() -> MetaData:
    """The tables with their JSON as mere text. Only a file from outside needs checking."""
    tables = MetaData()
    for table in Base.metadata.sorted_tables:
        for column in table.to_metadata(tables).columns:
            if isinstance(column.type, Json):
                column.type = Text()
    return tables


def _copy(
    tables: MetaData, source: Connection, owner: int, target: Connection, new_owner: int
) -> None:
    new_ids = {"teachers": {owner: new_owner}}
    for name, link in _OWNED.items():
        table = tables.tables[name]
        parents = {key.parent.name: new_ids[key.column.table.name] for key in table.foreign_keys}
        query = select(table).where(table.c[link].in_(parents[link])).order_by(*table.primary_key)
        new_ids[name] = {}
        for row in source.execute(query.execution_options(yield_per=50)).mappings():
            values = {column: value for column, value in row.items() if column not in _LEFT_OUT}
            values |= {column: ids[row[column]] for column, ids in parents.items() if row[column]}
            made = target.execute(insert(table).returning(*table.primary_key), values).one()
            if "id" in row:
                new_ids[name][row["id"]] = made.id
