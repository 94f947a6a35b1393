import pytest

from classroom.coursework import intake, rescoring
from classroom.jobs import leases
from classroom.marking import assignments, release, review, rewording
from classroom.scales import Scale
from classroom.storage.records import Edits, Rubric
from classroom.views import grades, insights
from classroom.views.handbacks import released_handbacks
from scoring.feedback import Correction, Note, Span
from scoring.traits.overall import add_up, adjustment, combine


def mark(lesson, index, value, aspect="overall"):
    review.set_marks(lesson.teacher, lesson.work(index).id, {aspect: Scale().read(value)})


def overall(lesson, index):
    return lesson.work(index).marks["overall"].score


def rescore_with_a_kinder_model(lesson):
    def kinder(text, task, *_):
        old = lesson.score(text, task)
        lift = adjustment("grade_level", 0.7)
        traits = {t: add_up(s.baseline, [*s.reasons, lift], 0.5) for t, s in old.traits.items()}
        new = {"traits": traits, "overall": combine(traits, Rubric().weights)} if traits else {}
        return old.model_copy(update=new | {"model_version": "later"})

    rescoring.rescore(lesson.teacher, lesson.id)
    for draft_id, _ in leases.unclaimed():
        lesson.attempt(draft_id, kinder)


def test_untouched_scores_are_the_scorers_own(lesson):
    direct = lesson.score(lesson.essays[0].text, lesson.task)
    work = lesson.work(0)
    assert work.marks["overall"].score == pytest.approx(direct.overall.score)
    assert lesson.book.read([work])[work.id].traits == direct.traits
    assert lesson.work(-1).marks == {}
    scored = [result for result in grades.results(lesson.book) if result.overall]
    assert [r.overall for r in scored] == [r.feedback.overall.score for r in scored]


def test_a_mark_wins_and_moves_the_other_essays_by_a_named_reason(lesson):
    before = overall(lesson, 1)
    mark(lesson, 0, "1")
    assert overall(lesson, 0) == 1
    assert overall(lesson, 1) < before
    other = lesson.work(1)
    whole = lesson.book.read([other])[other.id].overall
    assert "teacher_standard" in [reason.feature for reason in whole.reasons]
    assert whole.baseline + sum(r.points for r in whole.reasons) == pytest.approx(
        overall(lesson, 1)
    )


def test_a_mark_on_a_flagged_essay_counts_for_that_essay_alone(lesson):
    before = overall(lesson, 0)
    mark(lesson, -1, "1")
    assert (overall(lesson, -1), overall(lesson, 0)) == (1, before)


def test_trait_marks_and_weights_make_the_overall(lesson):
    rubric = Rubric(weights={"content": 3, "conventions": 1})
    lesson.mark_by(rubric)
    mark(lesson, 0, "2", "content")
    marks = lesson.work(0).marks
    assert list(marks) == ["overall", "content", "conventions"]
    assert marks["overall"].score == pytest.approx(0.75 * 2 + 0.25 * marks["conventions"].score)


def test_a_revision_starts_from_the_teachers_mark(lesson):
    mark(lesson, 0, "1.5")
    first = lesson.essays[0]
    revised = first.model_copy(update={"text": first.text + " That is my view."})
    intake.bring_in(lesson.teacher, lesson.id, ["Period 1"], [revised])
    lesson.finish()
    assert lesson.work(0).number == 2
    assert overall(lesson, 0) == pytest.approx(1.5, abs=0.3)


def test_edits_survive_rescoring(lesson):
    work = max(lesson.book.latest, key=lambda w: len(lesson.book.read([w])[w.id].corrections))
    dismissed = lesson.book.read([work])[work.id].corrections[0]
    review.set_marks(lesson.teacher, work.id, {"overall": Scale().read("2.5")})
    review.dismiss(lesson.teacher, work.id, [dismissed])
    review.add_comment(lesson.teacher, work.id, "Good start", Span(start=0, end=5))
    for step in lesson.book.read([work])[work.id].next_steps:
        rewording.drop_step(lesson.teacher, work.id, step.kind)
    rewording.write_step(lesson.teacher, work.id, "mine", "Add a title")
    rescore_with_a_kinder_model(lesson)
    release.release_one(lesson.teacher, work.id)
    book = lesson.book
    [shown] = released_handbacks(book, book.released)
    assert book.find(work.id).scores.model_version == "later"
    assert book.find(work.id).marks["overall"].value == "2.5"
    assert dismissed not in shown.highlights
    assert shown.passage_comments == (Note(start=0, end=5, message="Good start"),)
    assert shown.work_on == ("Add a title",)


def test_a_dismissal_follows_its_place_when_edges_and_kinds_change():
    def error(start, end, category="grammar"):
        return Correction(
            start=start, end=end, replacement="x", operation="R", category=category, message="m"
        )

    edits = Edits(dismissed=(Span(start=10, end=14),))
    assert edits.keep([error(10, 14), error(14, 14)]) == [error(14, 14)]
    assert edits.keep([error(8, 12, "spelling"), error(14, 18)]) == [error(14, 18)]
    assert Edits(hidden_kinds={"grammar"}).keep([error(1, 2), error(3, 4, "spelling")]) == [
        error(3, 4, "spelling")
    ]


@pytest.mark.parametrize(
    "change",
    [
        lambda lesson: mark(lesson, 1, "1"),
        rescore_with_a_kinder_model,
        lambda lesson: lesson.mark_by(Rubric(weights={"conventions": 1})),
        lambda lesson: lesson.mark_by(Rubric(scale=Scale(kind="letters"))),
    ],
    ids=["calibration", "model", "weights", "scale"],
)
def test_a_released_score_changes_only_when_the_teacher_asks(lesson, change):
    def shown():
        book = lesson.book
        [grade] = grades.grades(book).values()
        return released_handbacks(book, book.released)[0].scores, grade.points

    assignments.change_policy(lesson.teacher, lesson.id, show_scores=True)
    draft = lesson.work(0).id
    release.release_one(lesson.teacher, draft)
    before = shown()
    change(lesson)
    review.add_comment(lesson.teacher, draft, "One more thought")
    release.release_one(lesson.teacher, draft)
    assert shown() == before
    assert lesson.work(0).outdated
    release.refresh(lesson.teacher, lesson.id, [draft])
    assert shown() != before
    assert not lesson.work(0).outdated


def test_flagged_essays_come_first_and_wait_for_the_teacher(lesson):
    assert review.review_queue(lesson.book)[0].id == lesson.work(-1).id
    assert grades.grades(lesson.book) == {}
    assert release.release_ready(lesson.teacher, lesson.id) == 4
    assert lesson.work(-1).release is None
    review.set_checked(lesson.teacher, lesson.work(-1).id)
    assert release.release_ready(lesson.teacher, lesson.id) == 1
    assert len(grades.grades(lesson.book)) == 4
    assert len(list(grades.results(lesson.book))) == 5


def test_comments_are_offered_again_the_most_used_first(lesson):
    for index, text in enumerate(["Rare", "Common", "Common"]):
        review.add_comment(lesson.teacher, lesson.work(index).id, text)
    assert review.used_comments(lesson.teacher) == ["Common", "Rare"]


def test_the_class_view_quotes_real_errors_and_leaves_out_dismissed_kinds(lesson):
    commonest = insights.common_errors(lesson.book)[0]
    quoted = [(e.before + e.fault + e.after).strip("… ") for e in commonest.examples]
    assert quoted
    assert all(any(quote in essay.text for essay in lesson.essays) for quote in quoted)
    assignments.change_policy(lesson.teacher, lesson.id, hidden_kinds=[commonest.category])
    assert commonest.category not in [k.category for k in insights.common_errors(lesson.book)]
    mark(lesson, 0, "1", "word_choice")
    assert lesson.work(0).pupil in insights.lesson_groups(lesson.book)["word_choice"]
    [(_, _, scores)] = insights.across_assignments(lesson.teacher, lesson.work(0).pupil.class_id)
    assert scores[lesson.work(0).pupil.id] == overall(lesson, 0)
