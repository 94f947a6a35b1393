"""The checklist, key points and a learner's wording, from the teacher's word to the student."""

import pytest

from classroom.coursework import rescoring
from classroom.exporting.handback import handback_html
from classroom.importing.rubrics import read_pasted_rubric
from classroom.marking import assignments, criteria, release, review, rewording
from classroom.marking.linking import with_suggested_links
from classroom.scales import Scale
from classroom.schemes import MarkScheme
from classroom.storage.database import writing
from classroom.storage.records import Edits
from classroom.storage.tables import StudentRow
from classroom.views import notes
from classroom.views.argument_map import outline_lines
from classroom.views.handbacks import released_handbacks
from classroom.views.rubrics import grid_rows
from classroom.views.step_groups import step_groups
from scoring.advice.steps import STEPS
from scoring.feedback import Checked, Element, Idea, Note, Span
from scoring.traits.unmet import charge_unmet

# Model-written.
SECRET = "Teenagers need nine hours of sleep."
RUBRIC = (
    "Criteria\t4\t3\t2\t1\n"
    "Evidence\tRich proof.\tEnough proof.\tThin proof.\tNo proof.\n"
    "Conventions\tNo slips.\tFew slips.\tSome slips.\tMany slips."
)


def step(kind):
    message = STEPS[kind].advice.format(quote="School", words="it", count="two")
    return Note(start=0, end=6, kind=kind, message=message)


@pytest.fixture
def found(lesson):
    """The first essay contradicts a key point, and gives no quotations."""
    whole, place = lesson.score, Span(start=0, end=12)

    def with_findings(text, task, *_):
        feedback = whole(text, task)
        if text != lesson.essays[0].text:
            return feedback
        ideas = [
            Idea(origin="answer", text=SECRET, status="contradicted", evidence=place),
            Idea(origin="answer", text="Buses cost more.", status="made", evidence=place),
        ]
        unmet = (Checked(demand="Use quotations", kind="quotations", met=False),)
        findings = {
            "traits": charge_unmet(feedback.traits, unmet),
            "relevance": feedback.relevance.model_copy(update={"ideas": tuple(ideas)}),
            "checklist": unmet,
            "elements": (Element(start=0, end=12, kind="evidence", quality="weak"),),
            "next_steps": (step("check_the_facts"), step("support_claim")),
        }
        return feedback.model_copy(update=findings)

    lesson.score = with_findings
    rescoring.rescore(lesson.teacher, lesson.id)
    lesson.finish()
    return lesson


def handed_back(lesson):
    release.release_one(lesson.teacher, lesson.work(0).id)
    return released_handbacks(lesson.book, [lesson.work(0)])[0]


def test_a_contradiction_waits_for_the_teacher_and_never_gives_the_answer(found):
    release.release_ready(found.teacher, found.id)
    assert found.work(0).release is None
    assert [idea.text for idea in found.work(0).contradictions] == [SECRET]
    shown = handed_back(found)
    assert [line.note for line in shown.ideas] == ["Check this"]
    assert shown.points_in_brief == "You made 1 of the 2 key points."
    assert [line.note for line in shown.checklist] == ["Not yet"]
    assert shown.argument_in_brief == "Needs work: evidence."
    assert SECRET not in shown.model_dump_json() + handback_html(shown)

    for overruled in (SECRET, "Use quotations"):
        review.set_verdict(found.teacher, found.work(0).id, overruled, True)
    shown = handed_back(found)
    assert (shown.ideas, shown.checklist[0].note) == ((), "Done")
    assert step("check_the_facts").message not in shown.work_on


def test_a_step_that_the_teacher_overruled_gathers_no_lesson(found):
    def firsts():
        groups = step_groups(found.teacher, found.book)
        return [name for _, name in groups.alone] + [group.sheet.title for group in groups.groups]

    for index in range(1, 4):  # whose steps the first student could join
        rewording.copy_advice(found.teacher, found.work(index).id, Edits(steps=()))
    assert STEPS["check_the_facts"].name in firsts()
    review.set_verdict(found.teacher, found.work(0).id, SECRET, True)
    assert STEPS["check_the_facts"].name not in firsts()


def test_a_row_of_the_rubric_says_what_it_lost_by(found):
    [ideas] = read_pasted_rubric("Criteria\t2\t1\nIdeas\tRich.\tThin.").criteria
    linked = (ideas.model_copy(update={"links": ("content",)}),)
    criteria.set_scheme(found.teacher, found.id, MarkScheme(title="Own", criteria=linked))
    work = found.work(0)
    [row] = grid_rows(work, found.book.read([work])[work.id])
    assert any("lost most by" in said and "Use quotations" in said for said in row.reasons)


def test_an_analysis_is_not_told_that_it_lacks_a_counterclaim(found):
    work = found.work(0)
    feedback = found.book.read([work])[work.id].model_copy(update={"missing": ("counterclaim",)})
    tasks = [
        found.task.model_copy(update={"text_type": t, "demands": ()})
        for t in ("argument", "analysis")
    ]
    assert [outline_lines(feedback, task)[-1].label for task in tasks] == [
        "Counterclaim",
        "Evidence",
    ]


def test_calling_a_demand_met_gives_back_what_it_cost(found):
    def content():
        work = found.work(0)
        whole = found.book.read([work])[work.id].traits["content"]
        assert whole.score == pytest.approx(work.marks["content"].score)
        return whole

    before = content()
    [cost] = [reason.points for reason in before.reasons if reason.feature == "unmet_quotations"]
    review.set_verdict(found.teacher, found.work(0).id, "Use quotations", True)
    assert content().score == pytest.approx(before.score - cost)


def test_full_marks_overrule_a_contradiction_only_on_a_short_answer(found):
    work = found.work(0)
    essay = found.book.read([work])[work.id]
    answer = essay.model_copy(update={"traits": {"content": essay.traits["content"]}})
    edits = Edits(marks={"overall": Scale().read("6")})
    kinds = [[each.kind for each in notes.next_steps(f, edits)] for f in (essay, answer)]
    assert kinds == [["check_the_facts", "support_claim"], ["support_claim"]]
    assert edits.overrule(answer).relevance.ideas[0].status == "made"


def test_a_step_names_its_row_of_the_rubric_and_what_to_aim_for(found):
    scheme = with_suggested_links(read_pasted_rubric(RUBRIC), found.task)
    criteria.set_scheme(found.teacher, found.id, scheme)
    criteria.set_levels(found.teacher, found.work(0).id, {"Evidence": "1"})
    worded = f"Evidence: {step('support_claim').message} Aim for: “Enough proof.”"
    assert handed_back(found).work_on[-1] == worded


def test_a_learner_gets_plainer_words_and_if_the_teacher_likes_a_lighter_weight(found):
    with writing() as session:
        session.get_one(StudentRow, found.work(0).pupil.id).learning_english = True
    usual = [found.work(index).marks["overall"].score for index in (0, 1)]
    assignments.change_policy(found.teacher, found.id, lighter_language=True, show_scores=True)
    assert found.work(0).marks["overall"].score != usual[0]
    assert found.work(1).marks["overall"].score == usual[1]
    assert found.work(0).rubric.weights["conventions"] == 0.05
    shown = handed_back(found)
    assert shown.work_on[-1] == STEPS["support_claim"].plain.format(quote="School")
    assert [score.label for score in shown.scores[1:3]] == ["Ideas", "Order of ideas"]

    release.take_back(found.teacher, [found.work(0).id])
    scheme = with_suggested_links(read_pasted_rubric(RUBRIC), found.task)
    criteria.set_scheme(found.teacher, found.id, scheme)
    for index in (0, 1):
        levels = {"Evidence": "4", "Conventions": "1"}
        criteria.set_levels(found.teacher, found.work(index).id, levels)
    assert [found.work(index).marks["overall"].long for index in (0, 1)] == ["6 of 8", "5 of 8"]
