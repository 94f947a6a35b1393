import hashlib
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from scoring.downloads.languagetool import fetch_jars
from scoring.downloads.part import MissingPartError, Part

JAR = "org/example/tool/1.0/tool-1.0.jar"
PINS = {"org.example:tool:1.0": hashlib.sha256(b"the whole jar").hexdigest()}


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    jar = tmp_path / "mirror" / JAR
    jar.parent.mkdir(parents=True)
    jar.write_bytes(b"the whole jar")
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "mirror")
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setenv("MARGINOTE_MAVEN_MIRROR", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("MARGINOTE_CACHE", str(tmp_path / "cache"))
        yield jar
        server.shutdown()


PART = Part("the tool", "tool-1", lambda folder: fetch_jars(folder, PINS))


def test_a_half_downloaded_file_is_fetched_again_and_then_never(mirror):
    left_over = PART.folder.with_name("tool-1.unfinished") / JAR
    left_over.parent.mkdir(parents=True)
    left_over.write_bytes(b"the wh")
    assert not PART.is_ready()
    assert (PART.fetch() / JAR).read_bytes() == b"the whole jar"
    mirror.unlink()
    assert (PART.fetch() / "classpath.txt").read_text() == JAR


@pytest.mark.parametrize("spoil", [lambda jar: jar.unlink(), lambda jar: jar.write_bytes(b"other")])
def test_a_missing_or_altered_file_gives_one_sentence(mirror, spoil):
    spoil(mirror)
    with pytest.raises(MissingPartError, match=r"^Marginote could not get the tool[^.]*\.$"):
        PART.fetch()
    assert not PART.is_ready()
