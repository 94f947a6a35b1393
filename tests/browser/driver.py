"""Knows its way around the pages."""

import csv
import io
import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PASSWORD = "a long test password"
SCORING_MS = 240_000
expect.set_options(timeout=30_000)


def sheet(rows, name="class.csv"):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return {"name": name, "mimeType": "text/csv", "buffer": text.getvalue().encode()}


def settle(page):
    """Waits until Streamlit has answered the last action."""
    page.wait_for_timeout(250)
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")


def button(page, name):
    return page.get_by_role("button", name=re.compile(rf"^{re.escape(name)}\b")).first


def press(page, name):
    button(page, name).click()
    settle(page)


def fill(page, label, text):
    field = page.get_by_role("textbox", name=label, exact=True)
    field.fill(text)
    field.blur()
    settle(page)


def select(page, label, option):
    box = page.get_by_role("combobox", name=label)
    box.evaluate("box => box.scrollIntoView({block: 'center'})")  # clear of any pinned bar
    settle(page)  # a scroll that is still under way would close the list
    box.click()
    page.get_by_role("option", name=option).first.click()
    settle(page)


def tab(page, name):
    page.get_by_role("tab", name=name).click()
    settle(page)


def visit(page, title):
    page.get_by_role("link", name=title, exact=True).click()
    settle(page)


def upload(page, prompt, rows):
    fill(page, "Prompt", prompt)
    page.locator("[class*=st-key-files] input[type=file]").set_input_files(sheet(rows))
    press(page, f"Score {len(rows) - 1} essays")
    expect(page.get_by_role("heading", name="Results")).to_be_visible()


def wait_for_scores(page):
    expect(page.get_by_role("table", name="Scores")).to_be_visible()
    expect(page.get_by_text("Scoring…")).to_have_count(0, timeout=SCORING_MS)
    settle(page)


def row(page, name):
    return page.get_by_role("row").filter(has_text=name)


def download(page, name):
    with page.expect_download() as event:
        page.get_by_role("link", name=name).click()
    return event.value.path().read_bytes()


def download_rows(page, name):
    return list(csv.DictReader(io.StringIO(download(page, name).decode("utf-8-sig"))))


def sign_in(page, url, name):
    page.goto(url)
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Grade essays")).to_be_visible()


def accessibility_faults(page):
    """Serious findings anywhere on the page, in Streamlit's markup as well as ours."""
    settle(page)
    expect(page.get_by_test_id("stException")).to_have_count(0)
    return [
        (violation["id"], node["html"][:200])
        for violation in Axe().run(page).response["violations"]
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
