"""Groups by next step with their lessons, and essays that share passages."""

import pypdfium2
import pytest

from classroom.coursework import intake
from classroom.importing import Submission
from classroom.jobs import leases
from classroom.marking.assignments import Setup
from classroom.marking.markbook import open_markbook
from classroom.views.shared_passages import sharing_pairs
from classroom.views.step_groups import step_groups
from classroom.web.downloads import FOR_TEACHERS, Order
from scoring.care.holding import held
from scoring.feedback import Note, Span, Task

pytestmark = pytest.mark.parametrize("teacher", ["laptop"], indirect=True)

READING = "The town closed its only library in the spring after the roof fell in, and for two years the children of the valley had to ride a bus for an hour to borrow a single book."
QUOTED = "“A room without books is like a body without a soul, and a town without a library is like a house without a single window to let the morning in,” the mayor said."
PASSAGE = "When my cousin lost his job he went there every morning to use the computers, and a librarian showed him how to write letters until one of them finally got him an interview at the mill."
TASK = Task(prompt="Should the town rebuild its library?", source=READING)


def scored(teacher, essays, score):
    handed_in = [Submission(name=name, text=text, origin="") for name, text in essays.items()]
    key = intake.bring_in(teacher, Setup(task=TASK), ["A"], handed_in).assignment_id
    for draft, _ in leases.unclaimed():
        leases.score_draft(draft, score, pytest.fail)
    return open_markbook(teacher, key)


def test_only_a_long_passage_of_the_students_own_makes_a_pair(teacher, score_once):
    edited = PASSAGE.replace("morning", "day").upper()
    essays = {
        "Ana Lee": f"Yes 😀 it should. {PASSAGE} That matters.\n\n{READING}",
        "Ben Ox": f"{QUOTED} I agree with her.\n\n{edited}",
        "Cy Young": f"{READING} So we should build it. {QUOTED}",
        "Dee Park": f"No. {PASSAGE[:60]}, but that costs money.",
    }
    book = scored(teacher, essays, score_once)
    [pair] = sharing_pairs(book)
    shown = [
        (side.work.pupil.name, [side.text[p.start : p.end] for p in side.passages])
        for side in (pair.first, pair.second)
    ]
    assert shown == [("Ana Lee", [PASSAGE[:-1]]), ("Ben Ox", [edited[:-1]])]


def test_a_lesson_quotes_the_class_but_no_name_and_no_essay_held_for_care(teacher, score_once):
    essays = {
        "Will Lee": ("Libraries will have many good impacts becuase of it.", "be_specific"),
        "Ben Ox": ("It helps people like Will in many ways.", "be_specific"),
        "Cy Young": ("There are lots of factors, like #1, in this.", "say_more", "be_specific"),
        "Dee Park": ("Some things are different from others.", "take_a_position"),
        "Eve Moss": ("This sentence is private in some ways.", "be_specific"),
    }
    kinds = {text: own for text, *own in essays.values()}

    def with_known_steps(text, task, overrides):
        steps = [Note(start=3, end=9, message="Do this.", kind=kind) for kind in kinds[text]]
        feedback = score_once(text, task, overrides).model_copy(update={"next_steps": tuple(steps)})
        return held(feedback, (Span(start=0, end=9),) if "private" in text else ())

    book = scored(teacher, {name: own[0] for name, own in essays.items()}, with_known_steps)
    found = step_groups(teacher, book)
    [group] = found.groups
    assert [pupil.name for pupil in group.pupils] == ["Ben Ox", "Cy Young", "Will Lee"]
    assert [(pupil.name, step) for pupil, step in found.alone] == [("Dee Park", "Take a position")]
    assert group.sheet.sentences == (
        essays["Will Lee"][0].replace("becuase", "because"),
        essays["Cy Young"][0],
    )
    order = Order(assignment=book.assignment.id, step="be_specific")
    [page] = pypdfium2.PdfDocument(FOR_TEACHERS["lessons"](teacher, order)[1])
    printed = page.get_textpage().get_text_bounded()
    assert all(text in printed for text in ("Be specific", *group.sheet.sentences))
    assert not any(word in printed for word in ("Will", "Ben", "Young", "private"))
