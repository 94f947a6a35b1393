"""The main job, with sharing off."""

import csv
import io
import re
import socket

import psutil
import pytest
import requests
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from classroom.importing.sample import load_sample
from lab.live.processes import App

from . import driver
from .driver import press, row, tab, visit

HOSTILE = "<img src=x> **bold** ![a](/a.png) $5 and $6 :smile:"
FAULTY = "😀 I definately think so, and teh reason is clear."


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    with App(tmp_path_factory.mktemp("local")) as running:
        yield running


def test_upload_a_class_then_read_a_highlight_and_a_reason(app, new_page):
    task, sample = load_sample()
    page = new_page()
    page.goto(app.url)
    careless = sample.essays[0].text.replace(" and ", " adn ")
    essay = f"{FAULTY} {HOSTILE}\n\n{careless}"
    rows = [["Name", "Essay"], [HOSTILE, essay], ["=SUM(A1)", "Too short."], ["Nobody", ""]]
    driver.upload(page, f"{task.prompt} {HOSTILE}", rows)
    driver.wait_for_scores(page)
    expect(row(page, "=SUM(A1)")).to_contain_text("No score")
    expect(row(page, "Nobody")).to_contain_text("Empty")
    shown = row(page, HOSTILE).locator("strong").inner_text()
    exported = list(csv.reader(io.StringIO(driver.download(page, "Download CSV").decode())))
    assert len(exported) == 4
    assert not any(cell.startswith("=") for line in exported for cell in line)
    assert any(HOSTILE in line and shown in line for line in exported)

    page.get_by_role("button", name=HOSTILE).click()
    expect(page.get_by_role("heading", name=HOSTILE)).to_be_visible()
    text = page.get_by_role("region", name="Essay")
    expect(text.locator("p").first).to_have_text(f"{FAULTY} {HOSTILE}")
    assert page.get_by_test_id("stMain").locator("img, .katex").count() == 0
    card = page.locator(".mn-card")
    text.get_by_role("button", name="definately: Spelling").hover()
    expect(card).to_contain_text("“definately” to “definitely”")
    text.get_by_role("button", name="teh: Spelling").focus()
    expect(card).to_contain_text("“teh” to “the”")
    page.get_by_role("switch", name="Corrected text").click()
    expect(text).to_contain_text("😀 I definitely think so, and the reason is clear.")

    page.locator("[data-choice=conventions]").click()
    why = page.get_by_role("heading", name=re.compile("Why .* for conventions"))
    score = float(re.search(r"\d\.\d\d", why.inner_text()).group())
    driver.settle(page)
    start = float(re.search(r"\d\.\d\d", page.get_by_text("Scoring starts").inner_text()).group())
    bars = page.locator(".bartext")
    expect(bars.first).to_be_visible()
    points = [float(bar.replace("−", "-")) for bar in bars.all_text_contents()]
    assert start + sum(points) == pytest.approx(score)
    page.locator(".barlayer .point path").first.click(force=True, delay=100)
    expect(page.get_by_role("combobox", name="Explain a reason")).not_to_have_value("")
    expect(page.locator(".mn-note")).to_be_visible()
    driver.select(page, "Explain a reason", "shows in the essay")
    expect(text.locator(".mn-lit").first).to_be_visible()
    tab(page, "Relevance")
    expect(page.get_by_text("Closeness in meaning to the prompt")).to_be_visible()


def test_a_pasted_essay_stacks_on_a_phone_and_answers_a_tap(app, new_page):
    page = new_page(phone=True)
    page.goto(app.url)
    page.get_by_text("Paste one essay").click()
    driver.fill(page, "Essay", f"{FAULTY}\n{load_sample()[1].essays[1].text}")
    press(page, "Score")
    expect(page.get_by_role("alert")).to_contain_text("Add the prompt")
    driver.fill(page, "Prompt", "Say what you think.")
    press(page, "Score")
    text = page.get_by_role("region", name="Essay")
    text.get_by_role("button", name="teh: Spelling").tap(timeout=driver.SCORING_MS)
    expect(page.locator(".mn-card")).to_contain_text("“the”")
    essay, scores = text.bounding_box(), page.locator(".mn-scores").bounding_box()
    assert scores["y"] > essay["y"] + essay["height"]
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")


def test_the_sample_class_by_keyboard_and_under_axe(app, new_page):
    def enter(target):
        for _ in range(150):
            if target.evaluate("node => node === document.activeElement"):
                page.keyboard.press("Enter")
                return driver.settle(page)
            page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reached {target}")

    page = new_page()
    page.goto(app.url)
    expect(driver.button(page, "Try a sample class")).to_be_visible()
    faults = driver.accessibility_faults(page)
    enter(driver.button(page, "Try a sample class"))
    driver.wait_for_scores(page)
    faults += driver.accessibility_faults(page)
    enter(driver.button(page, "Start reviewing"))
    place = page.get_by_role("combobox", name="Essay")
    expect(place).to_have_value(re.compile("^1 of"))
    expect(page.locator(".mn-notice.mn-warning").first).to_be_visible()
    for key, number in [("n", 2), ("p", 1), ("d", 2)]:
        page.keyboard.press(key)
        expect(place).to_have_value(re.compile(f"^{number} of"))
        driver.settle(page)
    highlights = page.get_by_role("region", name="Essay").locator("[aria-label$=Spelling]")
    while not (before := highlights.count()):
        page.keyboard.press("n")
        driver.settle(page)
    enter(highlights.first)
    faults += driver.accessibility_faults(page)
    enter(driver.button(page, "Dismiss"))
    expect(highlights).to_have_count(before - 1)
    enter(page.locator("[data-choice=content]"))
    expect(page.get_by_role("textbox", name="Your mark: content")).to_be_visible()
    page.keyboard.press("m")
    page.get_by_role("textbox", name="Comment").press_sequentially("Not bad")
    enter(driver.button(page, "Save comment"))
    tab(page, "Comments")
    expect(page.get_by_text("Not bad")).to_be_visible()
    faults += driver.accessibility_faults(page)
    tab(page, "Argument")
    expect(page.locator(".mn-outline").get_by_text("Position").first).to_be_visible()
    faults += driver.accessibility_faults(page)
    for title in ("Hand back", "Settings", "Classes", "Backup", "About the scores", "Class view"):
        enter(page.get_by_role("link", name=title, exact=True))
        expect(page.get_by_role("heading", name=title, exact=True)).to_be_visible()
        faults += driver.accessibility_faults(page)
    for name in ("Common errors", "Groups", "Progress"):
        tab(page, name)
        faults += driver.accessibility_faults(page)
    assert faults == []

    visit(page, "Settings")
    driver.select(page, "Scale", "Letters")
    page.locator("canvas[data-testid=data-grid-canvas]").focus()
    for key in ("ArrowRight", "ArrowRight", "ArrowRight", "Enter", "ControlOrMeta+a", "U", "Enter"):
        page.keyboard.press(key)
        driver.settle(page)
    press(page, "Save assignment")
    visit(page, "Review")
    enter(page.locator("[data-choice=overall]"))
    driver.fill(page, "Your mark: overall", "u")
    expect(page.locator("[data-choice=overall] strong")).to_have_text("U")
    expect(page.locator("[data-choice=content] strong")).to_have_text(re.compile("^[A-U][+-]?$"))


def test_another_sites_page_cannot_open_the_apps_socket(app):
    address = app.url.replace("http", "ws") + "/_stcore/stream"

    def open_from(origin):
        with connect(address, origin=origin, proxy=None) as opened:
            return opened.response.status_code

    assert open_from(app.url) == 101
    with pytest.raises(InvalidStatus, match="403"):
        open_from("http://localhost:1")


def test_it_listens_on_loopback_only(app):
    sockets = [c for process in app.family() for c in process.net_connections()]
    listening = {c.laddr.ip for c in sockets if c.status == psutil.CONN_LISTEN}
    assert listening
    assert listening <= {"127.0.0.1", "::1", "::ffff:127.0.0.1"}


@pytest.mark.parametrize("path", ["/", "/files/backup", "/_stcore/health"])
@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "elsewhere.example"},
        {"Host": socket.gethostname() + ".local"},
        {"Origin": "http://elsewhere.example"},
        {"X-Forwarded-For": "127.0.0.1"},
    ],
    ids=["foreign name", "network name", "foreign page", "proxy"],
)
def test_a_foreign_name_page_or_proxy_is_turned_away(app, path, headers):
    with requests.Session() as http:
        http.trust_env = False
        assert http.get(app.url + path).status_code == 200
        assert http.get(app.url + path, headers=headers).status_code == 403
