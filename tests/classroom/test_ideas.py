from dataclasses import replace

import pytest

from classroom.coursework import intake, student
from classroom.exporting.contents import Handback
from classroom.exporting.handback import handback_html
from classroom.exporting.runs import direction
from classroom.importing import Submission
from classroom.jobs import leases
from classroom.marking import assignments, release
from classroom.marking.assignments import Setup, make_task
from classroom.marking.markbook import open_markbook
from classroom.views import coverage
from scoring.downloads.part import MissingPartError
from scoring.feedback import Feedback, Idea, Relevance, Span

ARABIC = """Greenpeace منظمة تحذر من تلوث البحار، لأن المصانع تلقي نفاياتها في الماء كل يوم. تبتلع الأسماك والسلاحف أكياس البلاستيك فتموت، وتختفي الشعاب المرجانية شيئا فشيئا. ثم تنتقل السموم إلى الإنسان حين يأكل السمك الملوث. لذلك يجب أن ننظف الشواطئ وأن نعاقب السفن التي تسرب النفط إلى البحر."""


def test_students_see_the_model_answers_words_only_once_shared(lesson):
    assignments.change_policy(lesson.teacher, lesson.id, proofreading="all")
    work = lesson.work(0)
    hidden = [idea.text for idea in work.model.relevance.ideas if idea.origin == "answer"]
    release.release_one(lesson.teacher, work.id)
    desk = student.open_desk(work.pupil.id, lesson.id)
    assert len(hidden) > 3
    assert any(line.label.startswith("Key point") for line in desk.handback.ideas)
    assert not any(text[:40] in desk.model_dump_json() for text in hidden)
    assignments.change_policy(lesson.teacher, lesson.id, share_model_answer=True)
    shared = student.open_desk(work.pupil.id, lesson.id).handback
    assert set(hidden) <= {line.label for line in shared.ideas}
    assert hidden[0] in handback_html(shared)


def test_the_grid_has_every_idea_for_every_student(lesson):
    grid = coverage.idea_grid(lesson.book)
    cells = {work.pupil.name: cells for work, cells in grid.rows}
    own = lesson.work(0).model.relevance.ideas
    assert cells[lesson.essays[0].name] == [
        coverage.standing(idea) for idea in own if idea.origin == "answer"
    ]
    assert "Made" not in cells["Zed Brief"]
    assert {totals.total() for totals in grid.totals} == {len(grid.rows)}


def test_themes_do_not_depend_on_the_order_of_the_class(lesson):
    book = lesson.book
    found, again = coverage.themes(book), coverage.themes(replace(book, pupils=book.pupils[::-1]))
    assert any("sleep" in theme.words for theme in found)
    assert [(t.words, set(t.pupils)) for t in found] == [(t.words, set(t.pupils)) for t in again]


def test_a_theme_is_a_word_that_the_students_wrote(teacher, score_once):
    texts = [
        "The colonists hated the new taxes. Heavy taxes on paper and tea made merchants angry.",
        "Britain raised taxes after the war. The taxes were unfair, and the taxes kept growing.",
    ]
    essays = [Submission(name=f"Writer {n}", text=t, origin="t") for n, t in enumerate(texts)]
    task = make_task("In two sentences, say why the colonists rebelled.", "", "", 9, "en", "any")
    key = intake.bring_in(teacher, Setup(task=task), ["A"], essays).assignment_id
    for draft, _ in leases.unclaimed():
        leases.score_draft(draft, score_once, pytest.fail)
    words = [word for theme in coverage.themes(open_markbook(teacher, key)) for word in theme.words]
    assert "taxes" in words and "taxis" not in words


def test_arabic_essays_outwait_a_failed_download_and_are_not_held_back(teacher, score_once):
    def offline(*_):
        raise MissingPartError("No connection.")

    task = make_task("ما أثر تلوث البحار على الإنسان؟", "", "", 9, "ar", "any")
    essays = [Submission(name="Layla", text=ARABIC, origin="test")]
    assignment = intake.bring_in(teacher, Setup(task=task), ["Period 1"], essays).assignment_id
    [(draft, _)] = leases.unclaimed()
    for score in (*[offline] * (leases.MOST_TRIES + 1), score_once):
        leases.score_draft(draft, score, pytest.fail)
        leases.drop_leases()
    book = open_markbook(teacher, assignment)
    assert book.assignment.task == task
    assert book.latest[0].scores.relevance.verdict == "on_topic"
    assert release.ready_to_release(book) == book.latest


def test_arabic_reads_right_to_left_even_after_an_english_word():
    assert (direction(ARABIC), direction("The word سلام means peace.")) == ("rtl", "auto")
    page = handback_html(Handback(student="Layla", title="", prompt="", text=ARABIC))
    assert '<p class="text" dir="rtl"' in page


def shown(verdict="on_topic", **idea):
    """What the teacher and the student are told of one idea."""
    one = Idea(origin="answer", text="Ice floats.", evidence=Span(start=0, end=10), **idea)
    relevance = Relevance(score=0.5, verdict=verdict, parts={}, ideas=(one,))
    feedback = Feedback(text="Ice sinks.", model_version="", word_count=2, relevance=relevance)
    lines = coverage.idea_lines(feedback, share_model_answer=False)
    assert not any("floats" in line.model_dump_json() for line in lines)
    return coverage.standing(one), *(line.note for line in lines)


def test_a_student_is_told_only_what_is_sure():
    assert shown(status="contradicted") == ("Contradicted", "Check this")
    assert shown(status="contradicted", is_for_student=False) == ("May be contradicted", "Not sure")
    assert shown(status="missing", is_needed=False) == ("Not needed",)
    assert shown(status="unsure", judged_by="wording") == ("Mentioned", "Mentioned")
    assert shown("off_topic", status="unsure", judged_by="") == ("Mentioned",)
