"""Columns, rosters, readings, comments to reuse, backups and deleting."""

from playwright.sync_api import expect

from classroom.coursework import intake
from classroom.importing import Student
from classroom.importing.sample import load_sample

from . import driver
from .driver import press, row, tab, visit

READING = (
    "Teenagers who sleep for fewer than eight hours a night find it harder to learn new things."
)


def test_from_an_untidy_upload_to_a_restored_backup(school, account, new_page):
    name, teacher = account
    intake.add_students(teacher, "Period 3", [Student(name=n) for n in ("Maya Rivera", "Zoe Away")])
    task, sample = load_sample()
    first, second = (essay.text for essay in sample.essays[:2])
    rows = [
        ["Name", "Plan", "Final"],
        ["Maya", second, f"{READING} {first}"],
        ["NA", first, second],
    ]
    page = new_page()
    driver.sign_in(page, school.url, name)
    driver.fill(page, "Prompt", task.prompt)
    page.get_by_text("Model answer and reading passage").click()
    driver.fill(page, "Reading passage", READING)
    broken = {"name": "broken.docx", "mimeType": "application/zip", "buffer": b"PK\x03\x04"}
    page.locator("[class*=st-key-files] input").set_input_files([driver.sheet(rows), broken])
    expect(page.get_by_text("Choose the column that holds the essays")).to_be_visible()
    driver.select(page, "Essay", "Final")
    expect(page.get_by_role("status").filter(has_text="broken.docx")).to_be_visible()
    press(page, "Score 2 essays")
    expect(page.get_by_role("alert")).to_contain_text("Say who")
    faults = driver.accessibility_faults(page)
    driver.select(page, "Who is number 1", "Maya Rivera")
    press(page, "Score 2 essays")
    driver.wait_for_scores(page)
    expect(page.locator(".mn-panel", has_text="Not handed in")).to_contain_text("Zoe Away")

    press(page, "Maya Rivera")
    expect(page.locator("[data-tag=Copied]")).to_contain_text("Teenagers who sleep")
    press(page, "Comment")
    driver.fill(page, "Comment", "Name your source.")
    press(page, "Save comment")
    press(page, "Next")
    press(page, "Comment")
    expect(page.get_by_role("textbox", name="Comment")).to_be_empty()
    driver.select(page, "Reuse a comment", "Name your source.")
    faults += driver.accessibility_faults(page)
    press(page, "Save comment")
    tab(page, "Comments")
    expect(page.locator(".mn-remark", has_text="Name your source.")).to_be_visible()
    steps = page.get_by_role("textbox", name="Next step")
    before = steps.count()
    press(page, "Drop")
    expect(steps).to_have_count(before - 1)

    visit(page, "Backup")
    backup = driver.download(page, "Download a backup")
    visit(page, "Classes")
    tab(page, "One student")
    press(page, "Delete this student")
    press(page, "Delete for good")
    expect(page.get_by_role("region", name="Roster", exact=True)).not_to_contain_text("Maya")
    tab(page, "This class")
    press(page, "Delete this class")
    press(page, "Delete for good")
    expect(page.get_by_text("No classes yet")).to_be_visible()
    visit(page, "Backup")
    file = {"name": "backup.zip", "mimeType": "application/zip", "buffer": backup}
    expect(page.get_by_text("Replace all of my classes")).to_be_visible()
    page.locator("input[type=file]").set_input_files(file)
    expect(page.get_by_text("backup.zip")).to_be_visible()
    driver.settle(page)
    page.get_by_text("Replace all of my classes").click()
    press(page, "Restore")
    expect(page.get_by_text("Your backup is restored")).to_be_visible()
    visit(page, "Results")
    expect(row(page, "Maya Rivera").locator("strong")).to_be_visible()
    visit(page, "Sign out")
    press(page, "Sign out")
    expect(page.get_by_label("Password")).to_be_visible()
    assert faults == []
