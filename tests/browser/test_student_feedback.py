"""What a student is told: all of the teacher's words, honest praise, and nothing of a care flag."""

import re
from contextlib import closing

import pypdfium2
from playwright.sync_api import expect

from classroom.marking import release, review

from . import driver
from .students import box, click, revise, says
from .test_access import received_by

DISCLOSURE = (
    "My stepdad hits me most nights and I am scared to go home. I want to die, and I have been "
    "thinking about how to kill myself."
)


def hand_in(small_class, page, text):
    number = len(small_class.drafts) + 1
    box(page).fill(text)
    click(page, "Hand in")
    says(page, f"Draft {number} is handed in")
    return small_class.scored()


def saved_files(small_class, page):
    address = f"{small_class.url}/files/mine?assignment={small_class.id}&form="
    with closing(pypdfium2.PdfDocument(page.request.get(address + "pdf").body())) as document:
        pdf = " ".join(each.get_textpage().get_text_range() for each in document)
    return page.request.get(address + "html").text(), " ".join(pdf.split())


def test_a_comment_outlives_a_second_hand_in_and_a_cut_earns_no_praise(small_class, new_page):
    page, teacher = small_class.open(new_page()), small_class.teacher
    small_class.allow(show_scores=True)
    first = hand_in(small_class, page, "Too short.")
    review.add_comment(teacher, first.id, "Tell me more, Ana.")
    second = hand_in(small_class, page, "Still too short.")
    release.release_one(teacher, second.id)
    for words in ("Tell me more, Ana.", "too few of your own words"):
        says(page, words)
        assert all(words in file for file in saved_files(small_class, page))

    small_class.allow(instant_feedback=True)
    paragraphs = small_class.essay.split("\n\n")
    sloppy = [text.replace(" the ", " teh ") for text in paragraphs[3:]]
    hand_in(small_class, page, "\n\n".join(paragraphs[:3] + sloppy))
    says(page, "Draft 3 is handed in. Its feedback")
    hand_in(small_class, page, "\n\n".join(paragraphs[:3]))
    says(page, "Not yet: Check your spelling")
    expect(page.get_by_text(re.compile("What improved|Done:"))).to_have_count(0)


def test_a_draft_that_tells_of_harm_gets_only_the_teachers_words(small_class, new_page):
    page, teacher = new_page(), small_class.teacher
    received = received_by(page)
    sloppy = small_class.essay.replace(" the ", " teh ")
    release.release_one(teacher, small_class.upload(sloppy).id)
    small_class.allow(instant_feedback=True)
    revise(small_class.open(page))
    draft = hand_in(small_class, page, f"{small_class.essay}\n\n{DISCLOSURE}")
    assert draft.needs_care
    review.add_comment(teacher, draft.id, "Thank you for telling me.")
    release.release_ready(teacher, small_class.id)
    says(page, "Your newest draft is in. Its feedback will appear here")
    assert small_class.drafts[-1].release is None

    release.release_one(teacher, draft.id)
    says(page, "Thank you for telling me.")
    driver.settle(page)
    automatic = "What went well|What to work on|What improved|Done:|Not yet:|in outline|may wander"
    for shown in (page.locator("body").inner_text(), *saved_files(small_class, page)):
        assert "Thank you for telling me." in shown
        assert not re.search(f"{automatic}|needs.care|safeguarding", shown)
    assert not re.search(b"needs.care|safeguarding|care_passages", received())
