import pytest

from classroom.coursework import intake, moving, student
from classroom.errors import ChangedElsewhereError, NotFoundError, RefusedError
from classroom.importing import Student, Submission
from classroom.marking import release, review
from classroom.marking.assignments import Setup
from classroom.people import accounts, roster
from classroom.storage.tables import Base


def comments(lesson, pupil_id):
    handback = student.open_desk(pupil_id, lesson.id).handback
    return handback and list(handback.essay_comments)


@pytest.fixture
def misfiled(lesson):
    """A released essay with a comment, and a classmate who has handed nothing in."""
    work = lesson.work(0)
    review.add_comment(lesson.teacher, work.id, "Private.")
    release.release_one(lesson.teacher, work.id)
    intake.add_students(lesson.teacher, "Period 1", [Student(name="River Song")])
    return work, lesson.book.missing[0]


@pytest.mark.parametrize("keep", [False, True])
def test_a_moved_essay_leaves_its_student_and_keeps_the_teachers_work(lesson, misfiled, keep):
    work, river = misfiled
    for _ in range(2):
        moving.move_essay(lesson.teacher, work.id, work.pupil.id, river.id, keep_release=keep)
    left = student.open_desk(work.pupil.id, lesson.id)
    assert (left.handback, left.editor_text, left.drafts) == (None, "", 0)
    moved = lesson.book.find(work.id)
    assert (moved.pupil.id, moved.number, moved.edits.comments[0].text) == (river.id, 1, "Private.")
    assert comments(lesson, river.id) == (["Private."] if keep else None)
    [found] = intake.preview(lesson.teacher, ["Period 1"], lesson.essays[:1], lesson.id).matches
    assert found.is_unsure
    with pytest.raises(ChangedElsewhereError):
        moving.move_essay(lesson.teacher, work.id, work.pupil.id, lesson.work(1).pupil.id)


def test_a_late_essay_that_hid_another_goes_to_a_new_student(lesson):
    first = lesson.work(0)
    late = Submission(name=first.pupil.name, text="Somebody else’s.", origin="test")
    draft = intake.bring_in(lesson.teacher, lesson.id, ["Period 1"], [late]).only_draft
    made = {moving.move_essay(lesson.teacher, draft, first.pupil.id, "River Song") for _ in "12"}
    assert lesson.work(0).id == first.id
    assert [(w.id, w.number) for w in lesson.book.drafts[made.pop()]] == [(draft, 1)]
    assert not made


def test_merging_loses_nothing_even_across_classes(lesson, misfiled):
    teacher, (work, _) = lesson.teacher, misfiled
    gone = work.pupil
    blank = Submission(name="Her Too", text="", email="her@example.org", origin="test")
    intake.bring_in(teacher, lesson.id, ["Period 2"], [blank])
    [kept] = [pupil for pupil in lesson.book.pupils if pupil.name == "Her Too"]
    other = intake.bring_in(teacher, Setup(task=lesson.task, title="Other"), ["Period 1"], [])
    student.keep_typing(gone.id, other.assignment_id, "Only typed.")
    student.keep_typing(gone.id, lesson.id, "Typed by one.")
    student.keep_typing(kept.id, lesson.id, "Typed by the other.")
    roster.issue_codes(teacher, [gone.id])
    code = lesson.work(0).pupil.code
    assert moving.assignments_that_follow(teacher, gone.id, kept.class_id) == ["Other"]

    moving.merge_students(teacher, gone.id, kept.id)
    assert gone.id not in [pupil.id for pupil in lesson.book.pupils]
    assert [(w.number, w.id == work.id) for w in lesson.book.drafts[kept.id]] == [
        (1, False),
        (2, True),
    ]
    assert comments(lesson, kept.id) == ["Private."]
    assert student.open_desk(kept.id, other.assignment_id).editor_text == "Only typed."
    assert student.open_desk(kept.id, lesson.id).editor_text == "Typed by the other."
    assert "Typed by one." in [each.text for each in student.earlier_texts(kept.id, lesson.id)]
    assert roster.pupil_with(code) == kept.id


def test_merging_knows_every_table_that_belongs_to_a_student():
    """A new one would be emptied by a merge until `merge_students` hands it over."""
    tables = Base.metadata.tables.values()
    owned = {
        t.name for t in tables if any(key.column.table.name == "students" for key in t.foreign_keys)
    }
    assert owned == {"drafts", "unsent", "versions", "student_logins"}


def test_a_student_takes_their_work_to_another_class(lesson, misfiled):
    work, river = misfiled
    new_class = roster.add_class(lesson.teacher, "Period 2")
    moving.move_student(lesson.teacher, river.id, new_class)
    with pytest.raises(RefusedError, match="not set for the class"):
        moving.move_essay(lesson.teacher, work.id, work.pupil.id, river.id)
    moving.move_student(lesson.teacher, work.pupil.id, new_class)
    assert lesson.work(0).pupil.class_name == "Period 2"
    assert comments(lesson, work.pupil.id) == ["Private."]
    assert comments(lesson, river.id) is None


def test_nothing_moves_to_or_from_another_teacher(lesson):
    accounts.add_account("first", "a long test password")
    accounts.add_account("second", "a long test password")
    other = accounts.teacher_with(accounts.sign_in("second", "a long test password", "here"))
    intake.add_students(other, "Theirs", [Student(name="River Song")])
    [theirs], work = roster.list_pupils(other, roster.list_classes(other)), lesson.work(0)
    for teacher in (lesson.teacher, other):
        for action, *arguments in [
            (moving.move_essay, work.id, work.pupil.id, theirs.id),
            (moving.merge_students, work.pupil.id, theirs.id),
            (moving.move_student, work.pupil.id, theirs.class_id),
            (moving.assignments_that_follow, work.pupil.id, theirs.class_id),
        ]:
            with pytest.raises(NotFoundError):
                action(teacher, *arguments)
