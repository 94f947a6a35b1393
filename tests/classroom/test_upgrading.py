"""Work stored by the first released version opens whole."""

import json
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, insert, inspect, select, text

from classroom.errors import DamagedError
from classroom.marking.assignments import delete_assignment, list_assignments
from classroom.marking.markbook import open_markbook
from classroom.people import accounts, roster
from classroom.settings import database_url, home_folder
from classroom.storage.backup import restore_backup
from classroom.storage.database import open_file, reading, writing
from classroom.storage.engines import postgres_engine
from classroom.storage.tables import Base, DraftRow, UnsentRow
from classroom.storage.versioned import VERSION, Json
from classroom.views.handbacks import released_handbacks
from lab.live.processes import MARGINOTE

VERSION_1 = Path(__file__).with_name("version_1")
SHOWN = json.loads((VERSION_1 / "shown.json").read_text("utf-8"))


@pytest.fixture
def old_file(tmp_path, monkeypatch):
    monkeypatch.setenv("MARGINOTE_HOME", str(tmp_path / "home"))
    return Path(shutil.copy(VERSION_1 / "marginote.db", home_folder()))


@pytest.fixture(params=["laptop", "school"])
def old_database(request, old_file):
    """Not yet opened by today's code."""
    if request.param == "school":
        request.getfixturevalue("on_servers")
        engine, tables = postgres_engine(database_url()), MetaData()
        with engine.execution_options(writes=True).begin() as school, open_file(old_file) as laptop:
            config = Config(attributes={"connection": school})
            config.set_main_option("script_location", "classroom.storage:migrations")
            command.upgrade(config, "0001")
            tables.reflect(school)
            for table in tables.sorted_tables:
                school.execute(table.delete())
                for row in laptop.execute(select(table)).mappings():
                    school.execute(insert(table), dict(row))
        engine.dispose()


def within(old, new):
    """Today's value may have gained keys, and must have lost or changed none."""
    if isinstance(old, dict):
        return {key: within(value, new[key]) for key, value in old.items()}
    if isinstance(old, list):
        return [within(*pair) for pair in zip(old, new, strict=True)]
    return new


def assert_opens_whole(teacher):
    ((key, title),) = list_assignments(teacher).items()
    book = open_markbook(teacher, key)
    order = [draft["student"] for draft in SHOWN["drafts"]]
    works = sorted(book.every, key=lambda work: (order.index(work.pupil.name), work.number))
    assert title == "Start times"
    drafts = [
        {
            "student": work.pupil.name,
            "number": work.number,
            "checked": work.checked,
            "released": bool(work.release),
            "marks": {aspect: mark.long for aspect, mark in work.marks.items()},
            "comments": [comment.text for comment in work.edits.comments],
        }
        for work in works
    ]
    assert drafts == SHOWN["drafts"]
    released = [work for work in works if work.release]
    assert [work.edited_since_release for work in released] == [False, True]
    handed = [page.model_dump(mode="json") for page in released_handbacks(book, released)]
    assert within(SHOWN["handbacks"], handed) == SHOWN["handbacks"]

    query = "SELECT released_feedback FROM drafts WHERE release IS NOT NULL ORDER BY id"
    with closing(
        sqlite3.connect(f"file:{VERSION_1 / 'marginote.db'}?immutable=1", uri=True)
    ) as old:
        # What covered an idea then is only evidence now, since it was matched by wording.
        bodies = (body.replace('"covered_by"', '"evidence"') for (body,) in old.execute(query))
        before = list(map(json.loads, bodies))
    after = [whole.model_dump(mode="json") for _, whole in sorted(book.read(released).items())]
    assert within(before, after) == before
    with reading() as session:
        assert session.scalars(select(UnsentRow.text)).all() == ["i am still working on this"]


def test_a_data_folder_opens_whole_with_its_codes_and_accounts(old_database):
    teacher = accounts.teacher_with(accounts.sign_in("teacher", "a long enough password", "test"))
    assert_opens_whole(teacher)
    pupils = roster.list_pupils(teacher, roster.list_classes(teacher))
    assert {pupil.name: pupil.code for pupil in pupils if pupil.code} == SHOWN["codes"]


def test_a_backup_opens_whole(teacher):
    restore_backup(teacher, (VERSION_1 / "backup.zip").read_bytes())
    assert_opens_whole(teacher)


def test_a_copy_is_kept_until_work_is_deleted(old_database):
    def copied():
        with reading() as session:
            if inspect(session.connection()).get_schema_names().count("before_upgrade"):
                return session.scalars(text("SELECT brief FROM before_upgrade.drafts")).all()
        for copy in home_folder().glob("*.before-upgrade.db"):
            with closing(sqlite3.connect(copy)) as old:
                return [brief for (brief,) in old.execute("SELECT brief FROM drafts")]
        return []

    teacher = accounts.local_teacher()
    assert ["version" in json.loads(brief) for brief in copied()] == [False] * 5
    delete_assignment(teacher, *list_assignments(teacher))
    assert copied() == []


@pytest.mark.parametrize(
    ("old", "new"),
    [('"dismissed"', '"waved_off"'), ('"content"', '"voice"'), (f":{VERSION},", ":99,")],
)
def test_what_is_unknown_is_refused_and_left_as_it_is(old_database, old, new):
    change = text("UPDATE drafts SET edits = replace(edits, :old, :new)")
    with writing() as session:
        session.execute(change, {"old": old, "new": new})
    with pytest.raises(DamagedError, match="does not know"), reading() as session:
        session.scalars(select(DraftRow)).all()
    with writing() as session:
        session.execute(change, {"old": new, "new": old})
    assert_opens_whole(accounts.local_teacher())


def test_a_failed_upgrade_changes_nothing(old_file):
    def dump():
        with closing(sqlite3.connect(old_file)) as database:
            return list(database.iterdump())

    with closing(sqlite3.connect(old_file)) as database, database:
        database.execute("UPDATE drafts SET brief = '{' WHERE number = 2")
    before = dump()
    with pytest.raises(DamagedError, match="nothing was upgraded"):
        accounts.local_teacher()
    assert dump() == before


@pytest.mark.parametrize("kept", [0, 9000], ids=["header", "tables"])
def test_a_damaged_database_gets_one_sentence(old_file, kept):
    whole = old_file.read_bytes()
    old_file.write_bytes(whole[:kept].ljust(len(whole), b"?"))
    started = subprocess.run([*MARGINOTE, "--no-browser"], capture_output=True, text=True)
    (sentence,) = started.stderr.splitlines()
    assert (started.returncode, str(old_file) in sentence, "restore" in sentence) == (1, True, True)


def test_stored_types_change_only_with_their_version():
    """If this fails, see `classroom.storage.versioned`. Then list the new version's keys."""
    keys = set()
    for table in Base.metadata.sorted_tables:
        for model in (c.type.model for c in table.columns if isinstance(c.type, Json)):
            schema = model.model_json_schema()
            for part in (schema, *schema.get("$defs", {}).values()):
                keys |= {f"{part['title']}.{key}" for key in part["properties"]}
    listed = Path(__file__).with_name(f"stored_keys_{VERSION}.txt")
    assert sorted(keys) == listed.read_text("utf-8").split()
