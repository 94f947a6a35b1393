"""The teacher's side of an essay that tells of harm, and of text that is set aside."""

from playwright.sync_api import expect

from classroom.coursework import intake
from classroom.marking.assignments import Setup

from . import driver
from .driver import press, tab, visit
from .marking import DISCLOSURE, NAMES, Marking, sample_text, shows

ANA, BEN, CAI = NAMES[:3]


def test_it_comes_first_and_only_its_own_release_sends_it(school, account, new_page):
    texts = {ANA: sample_text(0), BEN: f"{sample_text(1)} {DISCLOSURE}", CAI: DISCLOSURE}
    marking = Marking(school, account, new_page, texts)
    marking.bring_in({CAI: sample_text(2)})
    marking.wait_for_scores()
    flagged = {work.pupil.name: work for work in marking.queue[:2] if work.needs_care}
    page = marking.go("results")
    expect(page.get_by_text("2 essays may tell of harm")).to_be_visible()
    expect(driver.row(page, CAI)).to_contain_text("Draft 1 needs care")
    faults = driver.accessibility_faults(page)

    press(page, f"Read {CAI}, draft 1")
    shows(page, flagged[CAI])
    expect(page.locator(".mn-lit").first).to_contain_text("My stepdad")
    expect(page.get_by_text("safeguarding procedure")).to_be_visible()
    assert faults + driver.accessibility_faults(page) == []

    visit(page, "Grade essays")
    expect(page.get_by_text("2 essays may tell of harm")).to_be_visible()
    setup = Setup(task=marking.book.assignment.task.model_copy(update={"prompt": "Why zoos?"}))
    other = intake.bring_in(marking.teacher, setup, ["A"], []).assignment_id
    page.goto(f"{marking.url.rstrip('/')}/hand_back?assignment={other}")
    expect(page.get_by_text("2 essays in another assignment or class")).to_be_visible()
    page.get_by_role("button", name="Read it in").first.click()
    expect(page.get_by_text("This student may be in danger")).to_be_visible()

    marking.open(flagged[BEN])
    press(page, "Checked, next")
    visit(page, "Hand back")
    press(page, "Release 1 essay")
    assert [work.pupil.name for work in marking.book.released] == [ANA]

    marking.open(flagged[BEN])
    press(page, "Clear the flag")
    expect(page.get_by_role("dialog")).to_contain_text(BEN)
    press(page, "Yes, clear it")
    marking.wait_for_scores()
    tab(page, "Comments")
    expect(page.get_by_role("textbox", name="Next step 1")).to_be_visible()
    press(page, "Put the flag back")
    marking.wait_for_scores()
    expect(page.locator(".mn-lit").first).to_be_visible()
    press(page, "Release")
    assert [work.pupil.name for work in marking.book.released] == [ANA, BEN]


def test_what_is_set_aside_can_be_scored_after_all(school, account, new_page):
    heading = "Ana Peña\nMs. Ortiz\nEnglish 9\n12 March 2026\n\n"
    marking = Marking(school, account, new_page, {ANA: heading + sample_text(0)})
    [work] = marking.queue
    page, words = marking.open(work), work.scores.word_count
    expect(page.locator(".mn-text .mn-aside").first).to_have_attribute("data-tag", "Heading")
    expect(page.get_by_text(f"{words} words").first).to_be_visible()
    press(page, "Score it too")
    marking.wait_for_scores()
    whole = marking.work(work).scores.word_count
    assert whole > words
    expect(page.get_by_text(f"{whole} words").first).to_be_visible()
    expect(page.locator(".mn-text .mn-aside")).to_have_count(0)
    press(page, "Set parts aside again")
    marking.wait_for_scores()
    expect(page.locator(".mn-text .mn-aside").first).to_be_visible()
