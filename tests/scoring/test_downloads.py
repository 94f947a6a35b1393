import hashlib
import subprocess
import sys
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from scoring.downloads.hub import MINILM
from scoring.downloads.languagetool import fetch_jars
from scoring.downloads.part import MissingPartError, Part
from scoring.locations import cache_folder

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


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux's cache folder can be moved")
def test_the_encoders_runtime_collects_no_telemetry(tmp_path):
    """With telemetry on, ONNX Runtime stores a device id and its unsent events in the cache."""
    moved = {"HOME": tmp_path, "XDG_CACHE_HOME": tmp_path, "MARGINOTE_CACHE": cache_folder()}
    script = "from scoring.encoders.embedding import SentenceEncoder; SentenceEncoder().embed(['A test.'])"
    MINILM.fetch()
    subprocess.run([sys.executable, "-c", script], env=moved, check=True)
    assert list(tmp_path.iterdir()) == []
