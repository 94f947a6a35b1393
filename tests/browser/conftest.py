from urllib.parse import urlsplit

import pytest

from classroom.people import accounts
from lab.live.chromium import chromium
from lab.live.processes import App
from lab.live.relay import Relay

from .driver import PASSWORD
from .students import SmallClass

LAPTOP, PHONE = {"width": 1366, "height": 800}, {"width": 390, "height": 800}


@pytest.fixture(scope="package")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def new_page(browser):
    """Each page is a different person's browser. None may ask for anything from elsewhere."""
    contexts, hosts = [], set()

    def make(*, phone=False, **options):
        viewport = PHONE if phone else LAPTOP
        context = browser.new_context(viewport=viewport, has_touch=phone, **options)
        context.on("request", lambda request: hosts.add(urlsplit(request.url).hostname))
        contexts.append(context)
        return context.new_page()

    yield make
    for context in contexts:
        context.close()
    assert hosts <= {"127.0.0.1", None}


@pytest.fixture(scope="package")
def _shared_app(tmp_path_factory):
    home = tmp_path_factory.mktemp("shared")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MARGINOTE_HOME", str(home))
        accounts.add_account("owner", PASSWORD)
    with App(home, "--share", "--address", "127.0.0.1") as app:
        yield app


@pytest.fixture
def school(_shared_app, monkeypatch):
    """One shared app for many tests, whose database this process opens too."""
    monkeypatch.setenv("MARGINOTE_HOME", str(_shared_app.home))
    return _shared_app


@pytest.fixture
def account(school, request):
    """The name of a new account, and its teacher."""
    name = request.node.name
    accounts.add_account(name, PASSWORD)
    return name, accounts.teacher_with(accounts.sign_in(name, PASSWORD, "test"))


@pytest.fixture
def small_class(school, account):
    return SmallClass(school.url, account[1])


@pytest.fixture
def network(school):
    with Relay(school.url) as relay:
        yield relay
