"""Import, review, override, release, revise, see the gain, export."""

import re
from io import BytesIO
from zipfile import ZipFile

from playwright.sync_api import expect

from classroom.importing.sample import load_sample

from . import driver
from .driver import press, row, tab, visit

SELECT_PASSAGE = """(run, words) => {
    const start = run.textContent.indexOf(words);
    getSelection().setBaseAndExtent(run.firstChild, start, run.firstChild, start + words.length);
}"""


def test_the_whole_loop(school, account, new_page):
    task, sample = load_sample()
    best, other = sorted((essay.text for essay in sample.essays), key=len)[:-3:-1]
    better = "Here 😀 is my own view of it.\n" + best
    first = better[: len(better) // 2].replace(" the ", " teh ").replace(" and ", " adn ")
    teacher = new_page()
    teacher.goto(school.url)
    expect(teacher.get_by_label("Password")).to_be_visible()
    faults = driver.accessibility_faults(teacher)
    driver.sign_in(teacher, school.url, account[0])
    rows = [["Name", "Student ID", "Essay"], ["Ana Peña", "007", first], ["Ben Okoro", "8", other]]
    driver.upload(teacher, task.prompt, rows)
    driver.wait_for_scores(teacher)
    visit(teacher, "Hand back")
    driver.select(teacher, "Errors that students see", "Everything")
    visit(teacher, "Results")

    press(teacher, "Ana Peña")
    driver.fill(teacher, "Your mark: overall", "2.5")
    expect(teacher.locator("[data-choice=overall]")).to_contain_text("2.5")
    teacher.get_by_role("button", name="adn: Spelling").first.click()
    press(teacher, "Dismiss")
    teacher.locator(".mn-text span", has_text="my own view").evaluate(SELECT_PASSAGE, "my own view")
    press(teacher, "Comment on this")
    driver.fill(teacher, "Comment", "Say what it is.")
    press(teacher, "Save comment")
    expect(teacher.locator(".mn-text .mn-comment")).to_have_text("my own view")
    tab(teacher, "Comments")
    driver.fill(teacher, "Add a step", "Finish the essay.")
    press(teacher, "Student’s view")
    preview = teacher.get_by_role("dialog").locator(".mn-stack").inner_text()
    assert "Finish the essay." in preview
    teacher.keyboard.press("Escape")
    teacher.reload()
    expect(teacher.get_by_role("textbox", name="Your mark: overall")).to_have_value("2.5")

    visit(teacher, "Classes")
    press(teacher, "Make 2 codes")
    assert driver.download(teacher, "Print slips").startswith(b"%PDF")
    code = row(teacher, "Ana Peña").first.get_by_role("cell").last.inner_text()
    student = new_page(phone=True)
    student.goto(school.url)
    student.get_by_label("The code on your slip").fill(code.lower())
    student.keyboard.press("Enter")
    expect(student.get_by_text("Your newest draft is in")).to_be_visible()
    expect(student.get_by_text("my own view")).to_have_count(0)

    visit(teacher, "Hand back")
    press(teacher, "Release 2 essays")
    student.reload()
    expect(student.locator(".mn-stack")).to_have_text(preview, use_inner_text=True)
    expect(student.locator("[aria-pressed=true]")).to_have_text(re.compile("^Spelling"))
    expect(student.get_by_role("button", name="adn: Spelling")).to_have_count(
        first.count(" adn ") - 1
    )
    faults += driver.accessibility_faults(student)
    for rule in ("Show scores to students", "Release later drafts at once"):
        teacher.get_by_text(rule).click()
        driver.settle(teacher)

    tab(student, "Revise")
    editor = student.get_by_role("textbox", name="Your essay")
    expect(editor).to_have_value(first.strip())
    editor.fill(better)
    student.reload()
    tab(student, "Revise")
    expect(editor).to_have_value(better)
    faults += driver.accessibility_faults(student)
    press(student, "Hand in")
    expect(student.get_by_text("Your score went from 2.5 of 6 to")).to_be_visible()
    tab(student, "What changed")
    expect(student.locator("del", has_text="teh").first).to_be_visible()
    assert faults + driver.accessibility_faults(student) == []

    visit(teacher, "Results")
    expect(row(teacher, "Ana Peña")).to_contain_text("up from 2.5")
    grade = row(teacher, "Ana Peña").locator("strong").inner_text()
    ana = driver.download_rows(teacher, "Download CSV")[0]
    assert (ana["student"], ana["student_id"], ana["grade"]) == ("Ana Peña", "007", grade)
    assert ZipFile(BytesIO(driver.download(teacher, "Download XLSX"))).testzip() is None
    visit(teacher, "Class view")
    tab(teacher, "Progress")
    expect(row(teacher, "Ana Peña")).to_contain_text(f"2.5 → {grade}")
    visit(teacher, "Hand back")
    assert len(ZipFile(BytesIO(driver.download(teacher, "HTML files"))).namelist()) == 2
    assert driver.download(teacher, "Class printout").startswith(b"%PDF")
    gradebook = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Essay (12)"],
        ["Points Possible", "", "", "", "", "6"],
        ["Peña, Ana", "51", "007", "ana", "1", ""],
    ]
    teacher.locator("input[type=file]").set_input_files(driver.sheet(gradebook))
    driver.select(teacher, "Column to fill", "Essay (12)")
    filled = driver.download_rows(teacher, "Download the filled sheet")
    assert float(filled[1]["Essay (12)"]) == float(grade)
