import pypdfium2

from classroom.coursework import intake
from classroom.importing import Submission
from classroom.importing.sample import load_sample
from classroom.marking.assignments import Setup
from classroom.people import roster
from classroom.web.downloads import FOR_TEACHERS, Order
from classroom.web.site import SITE


def test_two_students_of_one_name_can_tell_their_slips_apart(teacher, monkeypatch):
    monkeypatch.setattr(SITE, "shared", True)
    essays = [
        Submission(name=name, email=f"s{number}@example.org", text="I agree.", origin="test")
        for number, name in enumerate(["Sam Lee", "Sam Lee", "Ana Peña"])
    ]
    intake.bring_in(teacher, Setup(task=load_sample()[0]), ["A"], essays)
    [group] = roster.list_classes(teacher)
    roster.issue_codes(teacher, [pupil.id for pupil in roster.list_pupils(teacher, [group])])
    _, pdf = FOR_TEACHERS["slips"](teacher, Order(group=group))
    with pypdfium2.PdfDocument(pdf) as document:
        printed = document[0].get_textpage().get_text_range()
    assert [essay.email in printed for essay in essays] == [True, True, False]
