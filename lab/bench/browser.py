"""Drives the pages in Chromium, and times them by the page's own clock."""

from collections.abc import Callable
from statistics import median

from playwright.sync_api import Browser, Locator, Page

from classroom.people import accounts
from classroom.people.roster import Pupil
from classroom.web.site import TEACHER_COOKIE

SHARED = ("--share", "--address", "127.0.0.1")
_PASSWORD = "only for this benchmark"
_QUIET_MS = 600
_CLOCK = """
for (const name of ["click", "change"])
  addEventListener(name, () => { window.acted = performance.now(); window.found = 0 }, true);
new MutationObserver(() => {
  window.changed = performance.now();
  if (window.sought && !window.found && document.body.textContent.match(window.sought))
    window.found = window.changed;
}).observe(document, { childList: true, characterData: true, subtree: true });
"""
_AT_REST = f"""() => document.querySelector("[data-test-script-state=notRunning]")
  && performance.now() - Math.max(window.changed, window.acted ?? 0) > {_QUIET_MS}"""


def new_page(browser: Browser) -> Page:
    page = browser.new_page(viewport={"width": 1366, "height": 800})
    page.set_default_timeout(60_000)
    page.add_init_script(_CLOCK)
    return page


def add_teacher() -> int:
    accounts.add_account("teacher", _PASSWORD)
    return accounts.local_teacher()


def as_teacher(page: Page, url: str) -> Page:
    token = accounts.sign_in("teacher", _PASSWORD, "bench")
    page.context.add_cookies([{"name": TEACHER_COOKIE, "value": token, "url": url}])
    return page


def rest(page: Page) -> None:
    page.wait_for_function(_AT_REST, polling=100)


def click(target: Locator) -> float:
    """Seconds from the click until the page has stopped changing."""
    target.first.click()
    rest(target.page)
    return target.page.evaluate("(window.changed - window.acted) / 1000")


def seek(page: Page, pattern: str) -> Callable[[], float]:
    """Call it before an action. What it gives waits for the words, and says how long they took."""
    page.evaluate("pattern => { window.sought = pattern; window.found = 0 }", pattern)

    def seconds() -> float:
        page.wait_for_function("window.found", polling=200)
        return page.evaluate("window.sought = null, (window.found - window.acted) / 1000")

    return seconds


def revise(page: Page, url: str, pupil: Pupil) -> Page:
    """Opens a student's editor and adds a sentence."""
    page.goto(f"{url}/s/{pupil.code}")
    page.get_by_role("tab", name="Revise").click()
    editor = page.get_by_role("textbox", name="Your essay")
    editor.fill(f"{editor.input_value()} That is what I have learned in {pupil.id} years.")
    return page


def hand_in(page: Page) -> Callable[[], float]:
    seconds = seek(page, r"Draft 2 is handed in\. Its feedback")
    page.get_by_role("button", name="Hand in").click()
    return seconds


def spread(seconds: list[float]) -> str:
    return f"{median(seconds):.2f} (at worst {max(seconds):.2f})"
