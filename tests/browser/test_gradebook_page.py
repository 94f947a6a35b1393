from playwright.sync_api import expect

from classroom.marking import release, review
from classroom.scales import Scale

from . import driver
from .marking import NAMES, Marking, sample_text

GRADEBOOK = [
    ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Essay (12)"],
    ["Points Possible", "", "", "", "", "100"],
    ["Peña, Ana", "51", "", "ana", "1", "70"],
    ["Okoro, Ben", "52", "", "ben", "1", "EX"],
    ["Wen, Caiying", "53", "", "cai", "1", ""],
]


def test_the_teacher_sees_each_row_and_has_the_last_word(school, account, new_page):
    texts = {name: sample_text(index) for index, name in enumerate(NAMES[:3])}
    marking = Marking(school, account, new_page, texts)
    for work in marking.queue:
        review.set_marks(marking.teacher, work.id, {"overall": Scale().read("4")})
        release.release_one(marking.teacher, work.id)
        review.set_marks(marking.teacher, work.id, {"overall": Scale().read("2")})
    page = marking.go("hand_back")

    def written():
        rows = driver.download_rows(page, "Download the filled sheet")
        return [row["Essay (12)"] for row in rows[1:]]

    page.locator("input[type=file]").set_input_files(driver.sheet(GRADEBOOK))
    expect(driver.row(page, "Ana Peña")).to_contain_text("Kept as it is")
    expect(page.get_by_role("heading", name="Changed since release")).to_be_visible()
    assert driver.accessibility_faults(page) == []
    assert written() == ["70", "EX", ""]
    page.get_by_text("Replace the 1 grade already there").click()
    driver.select(page, "Their row in the sheet", "Caiying Wen")
    expect(driver.row(page, "Caiying Wen")).to_contain_text("From Cai Wen")
    assert written() == ["87", "EX", "87"]
    driver.select(page, "One row at a time", "replace EX with 87")
    expect(driver.row(page, "Ben Okoro")).to_contain_text("Will be replaced")
    assert written() == ["87", "87", "87"]
