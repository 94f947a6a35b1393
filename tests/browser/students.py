"""A small class, and the ways around a student's page."""

from playwright.sync_api import expect

from classroom.coursework import intake, student
from classroom.importing import Student, Submission
from classroom.importing.sample import load_sample
from classroom.jobs import leases
from classroom.marking import assignments, review
from classroom.marking.assignments import Setup
from classroom.marking.markbook import open_markbook
from classroom.people import roster
from lab.live.processes import wait_until


class SmallClass:
    """Ana and Ben, each with a code and an assignment to write."""

    def __init__(self, url, teacher):
        self.url, self.teacher = url, teacher
        task, sample = load_sample()
        self.essay = max((essay.text for essay in sample.essays), key=len).strip()
        self.id = intake.bring_in(teacher, Setup(task=task), ["A"], []).assignment_id
        intake.add_students(teacher, "A", [Student(name="Ana Ruiz"), Student(name="Ben Okoro")])
        roster.issue_codes(teacher, [pupil.id for pupil in self.book.pupils])
        self.ana, self.ben = self.book.pupils

    @property
    def book(self):
        return open_markbook(self.teacher, self.id)

    @property
    def drafts(self):
        return self.book.drafts.get(self.ana.id, [])

    @property
    def handed_in(self):
        return [review.read_text(self.teacher, work.id) for work in self.drafts]

    @property
    def stored(self):
        return student.editor_state(self.ana.id, self.id).text

    @property
    def versions(self):
        return [earlier.text for earlier in student.earlier_texts(self.ana.id, self.id)]

    def open(self, page, pupil=None, url=None):
        pupil = pupil or self.ana
        page.goto(f"{url or self.url}/s/{pupil.code}")
        expect(page.get_by_role("heading", name=pupil.name)).to_be_visible()
        return page

    def upload(self, text):
        essay = Submission(name=self.ana.name, text=text, origin="test")
        intake.bring_in(self.teacher, self.id, ["A"], [essay], {0: self.ana.id})
        return self.scored()

    def scored(self):
        wait_until(lambda: not leases.progress(self.teacher, self.id)[0])
        return self.drafts[-1]

    def allow(self, **rules):
        assignments.change_policy(self.teacher, self.id, **rules)


def box(page):
    return page.get_by_role("textbox", name="Type your essay here")


def says(page, words):
    expect(page.get_by_text(words).filter(visible=True).first).to_be_visible()


def write(page, text):
    box(page).fill(text)
    says(page, "· Saved")


def click(page, name):
    page.get_by_role("button", name=name).click()


def revise(page):
    page.get_by_role("tab", name="Revise").click()
