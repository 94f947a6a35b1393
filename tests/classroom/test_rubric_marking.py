"""Marking by a teacher's own rubric. The rubrics are model-written."""

import csv
import io

import pytest

from classroom.coursework import intake, rescoring
from classroom.errors import ChangedElsewhereError, RefusedError
from classroom.exporting.handback import handback_html
from classroom.exporting.results import results_csv, rubric_csv
from classroom.importing.rubrics import read_pasted_rubric, read_rubric, starter_rubrics
from classroom.marking import assignments, criteria, release
from classroom.marking.drafting import drafted_rows, level_at
from classroom.marking.linking import with_suggested_links
from classroom.scales import Scale
from classroom.storage.records import Rubric
from classroom.views import grades
from classroom.views.handbacks import released_handbacks
from classroom.views.rubrics import grid_rows
from scoring.feedback import Checked, Element, Feedback, Idea, Relevance, Task
from scoring.traits.overall import add_up

ARGUE = Task(prompt="Should school start later? Use two quotations.")
FOUR = ("Top (4)", "Good (3)", "Fair (2)", "Poor (1)")


def scheme_of(*names, levels=FOUR, task=ARGUE):
    rows = [["Criteria", *levels], *([name, *["Some words."] * len(levels)] for name in names)]
    return with_suggested_links(read_pasted_rubric("\n".join(map("\t".join, rows))), task)


def links(scheme):
    return [set(criterion.links) for criterion in scheme.criteria]


def test_links_are_suggested_only_for_what_is_measured():
    scheme = scheme_of("Claim", "Sentence structure", "Grammar & spelling", "Textual evidence")
    assert links(scheme) == [
        {"position", "content"},
        {"sentence_fluency"},
        {"conventions"},
        {"evidence", "content", "demand:quotations"},
    ]
    unjudged = (
        "Creativity",
        "Original ideas",
        "Voice",
        "MLA format",
        "Historical accuracy",
        "Zest",
    )
    assert links(scheme_of(*unjudged)) == [set()] * len(unjudged)
    story = Task(prompt="Write a story about a storm.")
    assert links(scheme_of("Ending", "Counterargument", task=story)) == [{"organization"}, set()]
    three = scheme_of("Position", "Claim", "Counterclaim", "Rebuttal", levels=FOUR[1:])
    assert links(three) == [{"position"}, {"claim"}, {"counterclaim"}, {"rebuttal"}]


def feedback_with(content=3.0, **parts):
    score = add_up(content, [], 0.5)
    return Feedback(
        text="", model_version="", word_count=1, overall=score, traits={"content": score}, **parts
    )


def level(name, feedback, **how):
    return drafted_rows(scheme_of(name, **how), feedback)[0].level


def test_six_levels_are_the_rounded_score_and_a_zero_is_kept_for_nothing():
    [six] = scheme_of("Overall", levels="654321").criteria
    assert [level_at(six, s).points for s in (1, 1.49, 3.5, 4.4, 6, 7)] == [1, 1, 4, 4, 6, 6]
    [with_zero] = scheme_of("Overall", levels="43210").criteria
    assert [level_at(with_zero, s).points for s in (1, 1.5, 3, 4, 5.2)] == [0, 1, 2, 3, 4]


def test_an_element_is_drafted_by_its_quality_and_never_guessed():
    def found(quality):
        return feedback_with(elements=[Element(start=0, end=0, kind="rebuttal", quality=quality)])

    drafts = [
        found("strong"),
        found("adequate"),
        found("weak"),
        feedback_with(missing=["rebuttal"]),
    ]
    assert [level("Rebuttal", each) for each in drafts] == ["Top", "Good", "Fair", "Poor"]
    assert level("Rebuttal", feedback_with()) is None
    assert level("Conventions", feedback_with()) is None  # as on a short answer


def test_an_unmet_demand_lowers_a_row_and_a_met_one_does_not_lift_it():
    def checked(met):
        return feedback_with(4.0, checklist=[Checked(demand="Quote", kind="quotations", met=met)])

    assert [level("Evidence", checked(met)) for met in (True, None, False)] == [
        "Good",
        "Good",
        "Fair",
    ]
    assert [level("Requirements", checked(met)) for met in (True, None, False)] == [
        "Top",
        None,
        "Poor",
    ]


def test_a_contradiction_costs_more_than_a_gap():
    def points(*statuses, **last):
        ideas = [Idea(origin="answer", text="", status=status) for status in statuses]
        ideas[-1] = ideas[-1].model_copy(update=last)
        found = Relevance(score=1, verdict="on_topic", parts={}, ideas=ideas)
        task = Task(prompt="Why does ice float?", model_answer="It is less dense.")
        return level("Accuracy", feedback_with(relevance=found), task=task)

    assert points("made", "made") == "Top"
    assert points("made", "made", "missing") == "Good"
    assert points("made", "made", "contradicted") == "Fair"
    assert points("made", "unsure") is None
    assert points("made", "missing", share=0) == "Top"  # one of several would do
    assert points("made", "made", "missing", share=4) == "Fair"
    assert points("made", "made", "missing", required=True) == "Fair"


@pytest.mark.parametrize(
    "scheme", [*starter_rubrics(), scheme_of("Ideas (x2)", levels=["9-10", "0-8"])]
)
def test_a_downloaded_rubric_reads_back_the_same(scheme):
    again = read_rubric(f"{scheme.title}.csv", rubric_csv(scheme))
    assert with_suggested_links(again, ARGUE) == with_suggested_links(scheme, ARGUE)


@pytest.fixture
def marked(lesson):
    scheme = scheme_of("Ideas (x2)", "Conventions", "Creativity")
    criteria.set_scheme(lesson.teacher, lesson.id, scheme)
    assignments.change_policy(lesson.teacher, lesson.id, show_scores=True)
    return lesson


def give(lesson, index, **levels):
    criteria.set_levels(lesson.teacher, lesson.work(index).id, levels)


def test_the_total_waits_for_every_row_then_reaches_the_student_and_the_files(marked):
    draft = marked.work(0)
    assert [row.level is None for row in draft.rows] == [False, False, True]
    release.release_one(marked.teacher, draft.id)
    [shown] = released_handbacks(marked.book, marked.book.released)
    assert (grades.grades(marked.book), shown.scores) == ({}, ())
    assert shown.rubric[-1].level == "Not marked yet"

    give(marked, 0, Ideas="Good", Conventions="Fair", Creativity="Top")
    assert grades.grades(marked.book) == {}
    assert len(grades.changed_since_release(marked.book)) == 1
    release.release_one(marked.teacher, draft.id)
    book = marked.book
    [grade], [shown] = grades.grades(book).values(), released_handbacks(book, book.released)
    assert (grade.points, grade.out_of, grade.percent) == (12, 16, 75)
    assert "12 of 16" in handback_html(shown)
    assert [line.points for line in shown.rubric] == ["6 of 8", "2 of 4", "4 of 4"]
    sheet = csv.DictReader(io.StringIO(results_csv(grades.results(book)).decode("utf-8-sig")))
    totals = {row["student"]: (row["level: Creativity"], row["rubric_total"]) for row in sheet}
    assert totals.pop(draft.pupil.name) == ("Top", "12.0")
    assert set(totals.values()) == {("", "")}

    assignments.change_policy(marked.teacher, marked.id, show_scores=False)
    [shown] = released_handbacks(marked.book, marked.book.released)
    assert (shown.scores, shown.rubric) == ((), ())


def rescore_content(lesson, scores):
    whole, by_text = lesson.score, dict(zip((e.text for e in lesson.essays), scores, strict=False))

    def at_those_scores(text, task, *_):
        feedback = whole(text, task)
        fixed = {"content": add_up(by_text[text], [], 0.5)} if text in by_text else {}
        return feedback.model_copy(update={"traits": feedback.traits | fixed})

    lesson.score = at_those_scores
    rescoring.rescore(lesson.teacher, lesson.id)
    lesson.finish()


def test_levels_calibrate_their_own_criterion_and_never_a_released_one(marked):
    rescore_content(marked, [2.4, 2.7, 3.0, 2.9])
    before = marked.work(3).rows
    assert before[0].level == "Fair"
    for index in range(3):
        give(marked, index, Ideas="Fair")
    assert marked.work(3).standards["Ideas"].points_for(3) == 0  # agreeing moves nobody
    release.release_one(marked.teacher, marked.work(3).id)
    for index in range(3):
        give(marked, index, Ideas="Good")
    assert marked.work(3).rows == before
    assert marked.work(3).outdated
    release.take_back(marked.teacher, [marked.work(3).id])
    work = marked.work(3)
    assert (work.rows[0].level, work.rows[1:]) == ("Good", before[1:])
    reasons = grid_rows(work, marked.book.read([work])[work.id])[0].reasons
    assert reasons[-1] == "Your marks on other essays moved the draft from “Fair”."


def test_a_revision_starts_from_the_teachers_levels_but_not_on_rows_marked_by_hand(marked):
    give(marked, 0, Ideas="Poor", Creativity="Top")
    first = marked.essays[0]
    revised = first.model_copy(update={"text": first.text + " That is my view."})
    intake.bring_in(marked.teacher, marked.id, ["Period 1"], [revised])
    marked.finish()
    assert [row.level for row in marked.work(0).rows[::2]] == ["Poor", None]


def test_a_rubric_leaves_released_grades_alone_and_can_be_reused(lesson):
    release.release_ready(lesson.teacher, lesson.id)
    before = grades.grades(lesson.book)
    scheme = scheme_of("Ideas")
    criteria.set_scheme(lesson.teacher, lesson.id, scheme)
    assert grades.grades(lesson.book) == before
    assert [found for found, _ in criteria.used_schemes(lesson.teacher)] == [scheme]
    with pytest.raises(ChangedElsewhereError):
        give(lesson, 0, Ideas="Top")
    release.refresh(lesson.teacher, lesson.id, [lesson.work(0).id])
    give(lesson, 0, Ideas="Good")
    assert lesson.work(0).marks["overall"].long == "3 of 4"
    lesson.mark_by(Rubric(scale=Scale(kind="letters")))
    release.take_back(lesson.teacher, [lesson.work(0).id])
    mark = lesson.work(0).marks["overall"]
    assert (mark.long, mark.percent) == ("C", 75)


def test_points_within_a_range(lesson):
    scheme = scheme_of("Ideas", levels=["Good (8-10)", "Poor (0-6)"])
    criteria.set_scheme(lesson.teacher, lesson.id, scheme)
    draft = lesson.work(-1).id  # too short for any draft of ours
    criteria.set_points(lesson.teacher, draft, "Ideas", "8.5")
    assert (lesson.work(-1).rows[0].level, lesson.work(-1).marks["overall"].points) == ("Good", 8.5)
    with pytest.raises(RefusedError, match="No level"):
        criteria.set_points(lesson.teacher, draft, "Ideas", "7")
    give(lesson, -1, Ideas="Poor")
    assert lesson.work(-1).marks["overall"].points == 6
