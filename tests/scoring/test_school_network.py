"""Each download library against servers on loopback that behave as a school's network does."""

import bz2
import errno
import hashlib
import io
import json
import socket
import ssl
import subprocess
import sys
import tarfile
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import huggingface_hub
import pytest
import trustme

from scoring.downloads.hub import hub_part
from scoring.downloads.languagetool import fetch_jars
from scoring.downloads.part import MissingPartError, Part
from scoring.downloads.spacy_model import spacy_part

COMMIT, BODY = "c" * 40, b"what was pinned"
PIN = hashlib.sha256(BODY).hexdigest()


def conda_package():
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w") as tar:
        member = tarfile.TarInfo("file")
        member.size = len(BODY)
        tar.addfile(member, io.BytesIO(BODY))
    return bz2.compress(archive.getvalue())


PACKAGE = conda_package()
PACKAGE_PIN = hashlib.sha256(PACKAGE).hexdigest()
RECORD = {"name": "spacy-model-tiny", "version": "3.8.0", "build": "0", "build_number": 0}
RECORD |= {"subdir": "noarch", "depends": [], "sha256": PACKAGE_PIN}
FILES = {
    "/org/tool/1/tool-1.jar": BODY,
    f"/org/tool/resolve/{COMMIT}/file": BODY,
    "/channel/noarch/spacy-model-tiny-3.8.0-0.tar.bz2": PACKAGE,
    "/channel/noarch/repodata.json": json.dumps(
        {"packages": {"spacy-model-tiny-3.8.0-0.tar.bz2": RECORD}}
    ).encode(),
}
PARTS = {
    "maven": Part("it", "tool-1", lambda folder: fetch_jars(folder, {"org:tool:1": PIN})),
    "hub": hub_part("it", "org/tool", COMMIT, {"file": PIN}),
    "conda": spacy_part("it", "tiny", PACKAGE_PIN),
}


class Mirror(BaseHTTPRequestHandler):
    def answer(self):
        return (200, FILES[self.path]) if self.path in FILES else (404, b"")

    def do_GET(self):
        status, body = self.answer()
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        if body == BODY:
            self.send_header("ETag", PIN)
            self.send_header("X-Repo-Commit", COMMIT)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    do_HEAD = do_CONNECT = do_GET

    def log_message(self, *_):
        pass


def answering(status):
    return type("Filter", (Mirror,), {"answer": lambda _: (status, b"<h1>Blocked</h1>")})


@contextmanager
def serving(handler, authority=None):
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        if authority:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            authority.issue_cert("127.0.0.1").configure_cert(context)
            server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"{'https' if authority else 'http'}://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@pytest.fixture
def school(tmp_path, monkeypatch):
    """The authority that the system trusts. These variables are how Linux's store is moved."""
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "school.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "school.pem"))
    for name in ("SSL_CERT_DIR", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"):
        monkeypatch.delenv(name, raising=False)
    for name in ("no_proxy", "http_proxy", "https_proxy", "all_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)
    return authority


@pytest.fixture(params=PARTS)
def fetch_from(request, school, tmp_path, monkeypatch):
    monkeypatch.setenv("MARGINOTE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr("huggingface_hub.utils._http.time.sleep", lambda _: None)  # between tries

    def fetch(url):
        monkeypatch.setenv("MARGINOTE_MAVEN_MIRROR", url)
        monkeypatch.setenv("MARGINOTE_CONDA_MIRROR", f"{url}/channel")
        template = url + "/{repo_id}/resolve/{revision}/{filename}"  # as HF_ENDPOINT would set it
        monkeypatch.setattr(huggingface_hub.constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(huggingface_hub.constants, "ENDPOINT", url)
        huggingface_hub.close_session()  # which keeps the trust store that it began with
        return PARTS[request.param].fetch()

    yield fetch
    huggingface_hub.close_session()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux's trust store can be moved")
def test_the_systems_certificate_authority_is_trusted(fetch_from, school):
    with serving(Mirror, school) as url:
        folder = fetch_from(url)
    assert BODY in [path.read_bytes() for path in folder.rglob("*") if path.is_file()]


def test_any_other_authority_is_refused_and_named_as_the_cause(fetch_from):
    with serving(Mirror, trustme.CA()) as url, pytest.raises(MissingPartError) as refusal:
        fetch_from(url)
    assert "certificate that this computer does not trust" in str(refusal.value)


@pytest.mark.parametrize("status", [200, 403])
def test_a_filters_own_page_is_named_as_the_cause(fetch_from, status):
    with serving(answering(status)) as url, pytest.raises(MissingPartError, match="a filter"):
        fetch_from(url)


def test_a_proxy_that_wants_a_password_is_named_as_the_cause(fetch_from, monkeypatch):
    with serving(answering(407)) as proxy, pytest.raises(MissingPartError, match="the proxy did"):
        monkeypatch.setenv("HTTPS_PROXY", proxy)
        fetch_from(proxy.replace("http:", "https:"))


def test_no_connection_is_named_as_the_cause(fetch_from):
    with socket.socket() as deaf, pytest.raises(MissingPartError, match="no connection"):
        deaf.bind(("127.0.0.1", 0))
        fetch_from(f"https://127.0.0.1:{deaf.getsockname()[1]}")


def _child(script):
    return lambda _: subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)


def _fill_the_disk(_):
    raise OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize(
    ("fill", "cause"),
    [
        (_fill_the_disk, "the disk is full"),
        (_child("raise OSError(28, 'No space left on device')"), "the disk is full"),
        (_child("bytearray(2**60)"), "ran out of memory"),
        (_child("import warnings; warnings.warn('timed out'); 1/0"), "“ZeroDivisionError"),
        (lambda _: int("https://it:sesame@mirror/"), "'https://mirror/'"),
    ],
)
def test_a_build_that_fails_says_why(fill, cause, tmp_path, monkeypatch):
    monkeypatch.setenv("MARGINOTE_CACHE", str(tmp_path))
    with pytest.raises(MissingPartError, match=cause):
        Part("it", "built-1", fill, needs_network=False).fetch()
