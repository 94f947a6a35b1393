"""A teacher with a scored class, as the tests of Review and Hand back start."""

from playwright.sync_api import expect
from sqlalchemy import select

from classroom.coursework import intake
from classroom.importing import Submission
from classroom.importing.sample import load_sample
from classroom.jobs import leases, queue
from classroom.marking import review
from classroom.marking.assignments import Setup
from classroom.marking.markbook import open_markbook
from classroom.storage.database import reading, writing
from classroom.storage.summary import Summary
from classroom.storage.tables import DraftRow
from lab.live.processes import wait_until

from . import driver

NAMES = ["Ana Peña", "Ben Okoro", "Cai Wen", "Dee Roy", "Eli Katz", "Fay Diaz", "Gus Lund"]
# Model-written.
DISCLOSURE = "My stepdad hits me when he is drunk, and most nights I wish I was dead."
_scored = {}


def sample_text(index):
    """The opening of a sample essay, which is quick to score, with slips to highlight."""
    essays = sorted((essay.text for essay in load_sample()[1].essays), key=len, reverse=True)
    text = essays[index][: essays[index].index(". ", 650) + 1]
    return text.replace(" the ", " teh ", 3).replace(" and ", " adn ", 3)


class Marking:
    def __init__(self, school, account, new_page, texts):
        self.url, (self.name, self.teacher), self.new_page = school.url, account, new_page
        self.id = Setup(task=load_sample()[0], title="Essay")
        self.bring_in(texts)
        self.wait_for_scores()
        self.page = new_page()
        driver.sign_in(self.page, self.url, self.name)

    def bring_in(self, texts):
        essays = [Submission(name=name, text=text, origin="test") for name, text in texts.items()]
        self.id = intake.bring_in(self.teacher, self.id, ["A"], essays).assignment_id
        queue.huey.flush()  # the app's sweep finds what this process stored

    def wait_for_scores(self):
        """The app scores each text once. Later tests reuse its answer, to be quick."""
        with writing() as session:
            for draft in session.scalars(select(DraftRow).filter_by(assignment_id=self.id)):
                if draft.feedback is None and (known := _scored.get(draft.text)):
                    draft.feedback, draft.brief, draft.waiting = known, Summary.of(known), False
        wait_until(lambda: not leases.progress(self.teacher, self.id)[0])
        with reading() as session:
            for draft in session.scalars(select(DraftRow).filter_by(assignment_id=self.id)):
                _scored.setdefault(draft.text, draft.feedback)

    @property
    def book(self):
        return open_markbook(self.teacher, self.id)

    @property
    def queue(self):
        return review.review_queue(self.book)

    def work(self, draft):
        return self.book.find(draft.id)

    def go(self, path, page=None, **more):
        page = page or self.page
        query = "".join(f"&{key}={value}" for key, value in more.items())
        page.goto(f"{self.url.rstrip('/')}/{path}?assignment={self.id}{query}")
        expect(page.get_by_role("heading", level=1)).to_be_visible()
        driver.settle(page)
        return page

    def open(self, work, page=None):
        page = self.go("review", page, draft=work.id)
        shows(page, work)
        return page


def shows(page, work):
    expect(page.get_by_role("heading", level=1)).to_have_text(work.pupil.name)
    expect(page.locator(f".st-key-once-check-{work.id}")).to_be_visible()


def box(page, label):
    return page.get_by_role("textbox", name=label, exact=True)


def click_now(page, target, **how):
    """With none of Playwright's waiting for the page to be still."""
    target.evaluate("node => node.scrollIntoView({block: 'center'})")
    place = target.bounding_box()
    page.mouse.click(place["x"] + place["width"] / 2, place["y"] + place["height"] / 2, **how)
