import re
import shutil
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from lab.live.processes import App
from scoring.downloads.languagetool import LANGUAGETOOL, class_path
from scoring.downloads.parts import fetch_all

PATIENCE = 240_000


class Filtered(SimpleHTTPRequestHandler):
    """Refuses everything until it is opened, and then holds back the last jar."""

    def do_GET(self):
        if not self.server.opened.is_set():
            return self.send_error(403)
        if self.path.endswith(class_path()[-1]):
            self.server.released.wait()
        return super().do_GET()

    def log_message(self, *_):
        pass


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    """The grammar checker's download was cut short, and this server has the rest of it."""
    fetch_all()
    whole, parts = LANGUAGETOOL.folder, tmp_path / "cache" / "parts"
    parts.mkdir(parents=True)
    for folder in whole.parent.iterdir():
        if folder.is_dir() and folder != whole and not folder.name.endswith(".unfinished"):
            (parts / folder.name).symlink_to(folder)
    unfinished = shutil.copytree(whole, parts / LANGUAGETOOL.unfinished.name)
    for jar in (class_path()[1], class_path()[-1]):
        (unfinished / jar).unlink()
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Filtered, directory=whole)) as server:
        server.opened, server.released = threading.Event(), threading.Event()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setenv("MARGINOTE_CACHE", str(parts.parent))
        monkeypatch.setenv("MARGINOTE_MAVEN_MIRROR", f"http://127.0.0.1:{server.server_port}")
        yield server
        server.released.set()
        server.shutdown()


@pytest.mark.skipif(sys.platform == "win32", reason="links need special rights there")
def test_the_browser_shows_the_set_up_and_goes_on_by_itself(mirror, tmp_path, new_page):
    with App(tmp_path / "home") as app:
        page = new_page()
        page.set_default_timeout(PATIENCE)
        page.goto(app.url)
        banner = page.get_by_role("region", name="Setting up")
        expect(banner).to_contain_text(
            "LanguageTool), which it needs once: a filter", timeout=PATIENCE
        )
        page.get_by_role("button", name="Try a sample class").click()
        page.get_by_text("will be scored when Marginote is set up").wait_for()
        mirror.opened.set()
        arrived = re.compile(r"Step 1 of 1: downloading the grammar checker.*, 11\d of 115 MB")
        expect(banner).to_contain_text(arrived, timeout=PATIENCE)
        mirror.released.set()
        page.get_by_text(re.compile(r"Scored [1-9]|Mark these first")).first.wait_for()
        expect(banner).to_have_count(0, timeout=PATIENCE)
