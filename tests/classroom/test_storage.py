import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from io import BytesIO
from zipfile import ZipFile

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from classroom.coursework import student
from classroom.errors import RefusedError
from classroom.marking import release, review
from classroom.marking.assignments import list_assignments
from classroom.marking.markbook import open_markbook
from classroom.people import roster
from classroom.scales import Scale
from classroom.settings import home_folder
from classroom.storage.backup import make_backup, restore_backup
from classroom.storage.database import reading
from classroom.storage.tables import Base
from classroom.views import grades
from classroom.views.handbacks import released_handbacks


def everything(teacher):
    books = [open_markbook(teacher, key) for key in list_assignments(teacher)]
    return [(list(grades.results(book)), released_handbacks(book, book.released)) for book in books]


def zipped(data):
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        archive.writestr("marginote.db", data)
    return packed.getvalue()


def test_the_migrations_build_the_declared_tables(teacher):
    with reading() as session:
        context = MigrationContext.configure(session.connection())
        assert compare_metadata(context, Base.metadata) == []


def test_a_backup_brings_everything_back_but_the_codes(lesson):
    teacher, work = lesson.teacher, lesson.work(0)
    review.set_marks(teacher, work.id, {"overall": Scale().read("5")})
    review.add_comment(teacher, work.id, "Well argued")
    release.release_ready(teacher, lesson.id)
    roster.issue_codes(teacher, [work.pupil.id])
    code, before, backup = lesson.work(0).pupil.code, everything(teacher), make_backup(teacher)
    roster.delete_pupil(teacher, lesson.work(1).pupil.id)
    restore_backup(teacher, backup)
    assert everything(teacher) == before
    assert roster.pupil_with(code) is None


@pytest.mark.parametrize("data", [b"", b"not a zip", zipped(b""), zipped(b"not a database" * 99)])
def test_a_bad_backup_changes_nothing(lesson, data):
    before = everything(lesson.teacher)
    with pytest.raises(RefusedError, match="not a Marginote backup"):
        restore_backup(lesson.teacher, data)
    assert everything(lesson.teacher) == before


def test_a_backup_from_a_later_version_says_so(teacher, tmp_path):
    path = ZipFile(BytesIO(make_backup(teacher))).extract("marginote.db", tmp_path)
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE alembic_version SET version_num = 'later'")
    with pytest.raises(RefusedError, match="newer Marginote"):
        restore_backup(teacher, zipped((tmp_path / "marginote.db").read_bytes()))


@pytest.mark.parametrize("teacher", ["laptop"], indirect=True)
@pytest.mark.parametrize("whole_class", [False, True])
def test_deleting_leaves_no_trace_on_disk(lesson, whole_class):
    def traces():
        stored = b"".join(path.read_bytes() for path in home_folder().iterdir())
        return [mark.encode() in stored for mark in (pupil.name, "Private remark", opening)]

    pupil, opening = lesson.work(0).pupil, lesson.essays[0].text[:40]
    review.add_comment(lesson.teacher, lesson.work(0).id, "Private remark")
    release.release_ready(lesson.teacher, lesson.id)
    assert all(traces())
    if whole_class:
        roster.delete_class(lesson.teacher, pupil.class_id)
    else:
        roster.delete_pupil(lesson.teacher, pupil.id)
    assert not any(traces())
    assert len(lesson.book.latest) == (0 if whole_class else 4)


def test_comments_saved_at_the_same_moment_are_all_kept(lesson):
    draft, texts = lesson.work(0).id, [f"Comment {number}" for number in range(24)]
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda text: review.add_comment(lesson.teacher, draft, text), texts))
    assert {comment.text for comment in lesson.work(0).edits.comments} == set(texts)


def test_any_character_can_be_typed(lesson):
    pupil = lesson.work(0).pupil.id
    student.hand_in(pupil, lesson.id, "A\0b 😀 100% \\ مرحبا")
    assert student.open_desk(pupil, lesson.id).editor_text == "A\ufffdb 😀 100% \\ مرحبا"


@pytest.mark.parametrize("teacher", ["laptop"], indirect=True)
def test_a_laptops_backup_moves_to_a_school(lesson, request):
    release.release_ready(lesson.teacher, lesson.id)
    before, backup = everything(lesson.teacher), make_backup(lesson.teacher)
    request.getfixturevalue("on_servers")
    assert everything(lesson.teacher) == []
    restore_backup(lesson.teacher, backup)
    assert everything(lesson.teacher) == before
