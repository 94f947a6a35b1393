import pytest

from classroom.importing import Student
from classroom.marking import release, review
from classroom.people import roster
from classroom.scales import Scale
from classroom.storage.records import Rubric
from classroom.views import grades


def test_the_gradebook_gets_what_the_student_was_given(lesson):
    work = lesson.work(0)
    review.set_marks(lesson.teacher, work.id, {"overall": Scale().read("4")})
    release.release_one(lesson.teacher, work.id)
    review.set_marks(lesson.teacher, work.id, {"overall": Scale().read("2")})
    review.add_comment(lesson.teacher, work.id, "Not sent yet")
    given = grades.grades(lesson.book)[work.pupil.id]
    assert (given.points, given.comment) == (4, "")
    assert [w.id for w in grades.changed_since_release(lesson.book)] == [work.id]
    release.release_one(lesson.teacher, work.id)
    assert grades.grades(lesson.book)[work.pupil.id].points == 2


@pytest.mark.parametrize("narrow_first", [True, False])
def test_released_rows_keep_every_trait_when_weights_change(lesson, narrow_first):
    percent = Scale(kind="percent")
    rubrics = [Rubric(scale=percent), Rubric(scale=percent, weights={"content": 1})]
    lesson.mark_by(rubrics[narrow_first])
    release.release_one(lesson.teacher, lesson.work(0).id)
    lesson.mark_by(rubrics[not narrow_first])
    book, work = lesson.book, lesson.work(0)
    assert list(work.trait_marks) == book.traits == Rubric().traits
    [row] = [result for result in grades.results(book) if result.name == work.pupil.name]
    assert row.trait_grades == {trait: mark.short for trait, mark in work.trait_marks.items()}


def test_namesakes_can_be_told_apart_in_the_results(lesson):
    for index, school_id in enumerate(["", "", "71"]):
        same = Student(name="Sam Lee", student_id=school_id)
        roster.change_pupil(lesson.teacher, lesson.work(index).pupil.id, same)
    rows = {(r.name, r.student_id) for r in grades.results(lesson.book) if "Sam Lee" in r.name}
    assert rows == {("Sam Lee (no. 1)", ""), ("Sam Lee (no. 2)", ""), ("Sam Lee", "71")}
