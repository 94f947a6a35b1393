import hashlib
import json
import os
import subprocess
import sys
import threading
from dataclasses import replace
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


PART = Part(
    "the tool",
    "tool-1",
    lambda folder: fetch_jars(folder, PINS),
    pins=lambda _: {JAR: PINS["org.example:tool:1.0"]},
)
DAMAGE = [
    lambda jar: jar.unlink(),
    lambda jar: jar.write_bytes(b"the wh"),
    lambda jar: jar.write_bytes(b"the wrong jar"),
]


def test_a_half_downloaded_file_is_fetched_again_and_then_never(mirror):
    left_over = PART.folder.with_name("tool-1.unfinished") / JAR
    left_over.parent.mkdir(parents=True)
    left_over.write_bytes(b"the wh")
    assert not PART.is_ready()
    assert (PART.fetch() / JAR).read_bytes() == b"the whole jar"
    mirror.unlink()
    assert (PART.fetch() / JAR).read_bytes() == b"the whole jar"


@pytest.mark.parametrize("spoil", [lambda jar: jar.unlink(), lambda jar: jar.write_bytes(b"other")])
def test_a_missing_or_altered_file_gives_one_sentence(mirror, spoil):
    spoil(mirror)
    with pytest.raises(MissingPartError, match=r"^Marginote could not get the tool[^.]*\.$"):
        PART.fetch()
    assert not PART.is_ready()


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("has_inventory", [True, False])
def test_damage_is_noticed_and_mended(mirror, damage, has_inventory):
    jar = PART.fetch() / JAR
    if not has_inventory:
        (PART.folder / "inventory.json").unlink()
    damage(jar)
    assert not PART.is_ready()
    PART.fetch()
    assert jar.read_bytes() == b"the whole jar"
    assert [path.name for path in PART.folder.parent.iterdir() if path.is_dir()] == ["tool-1"]


def test_damage_that_cannot_be_mended_gives_one_sentence(mirror):
    (PART.fetch() / JAR).write_bytes(b"the wh")
    mirror.unlink()
    with pytest.raises(MissingPartError, match=r"^[^.]*damaged copy of the tool[^.]*\.$"):
        PART.fetch()


@pytest.mark.parametrize("spoil", [os.remove, lambda record: record.write_text("{")])
def test_a_whole_download_with_no_inventory_is_used_offline(mirror, spoil):
    spoil(PART.fetch() / "inventory.json")
    mirror.unlink()
    assert (PART.fetch() / JAR).read_bytes() == b"the whole jar"


def test_a_build_with_no_inventory_is_built_again(mirror):
    built = Part("it", "built-1", lambda folder: (folder / "net").write_text("whole"), False)
    built.folder.mkdir(parents=True)
    (built.folder / "net").write_text("wh")
    assert (built.fetch() / "net").read_text() == "whole"


def test_only_a_thorough_check_reads_untouched_files_and_what_it_finds_is_kept(mirror):
    os.utime(PART.fetch() / JAR, (0, 0))
    assert PART.is_ready()
    record = PART.folder / "inventory.json"
    entries = json.loads(record.read_bytes())
    entries[JAR]["sha256"] = "as if the disk had changed the file and left its times"
    record.write_text(json.dumps(entries))
    assert [PART.is_ready(), PART.is_ready(thorough=True), PART.is_ready()] == [True, False, False]


def test_a_download_that_is_not_what_was_pinned_is_never_used(mirror):
    pinned_otherwise = replace(PART, pins=lambda _: {JAR: "0" * 64})
    with pytest.raises(MissingPartError):
        pinned_otherwise.fetch()
    assert not PART.folder.exists()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux's cache folder can be moved")
def test_the_encoders_runtime_collects_no_telemetry(tmp_path):
    """With telemetry on, ONNX Runtime stores a device id and its unsent events in the cache."""
    moved = {"HOME": tmp_path, "XDG_CACHE_HOME": tmp_path, "MARGINOTE_CACHE": cache_folder()}
    script = "from scoring.encoders.embedding import SentenceEncoder; SentenceEncoder().embed(['A test.'])"
    MINILM.fetch()
    subprocess.run([sys.executable, "-c", script], env=moved, check=True)
    assert list(tmp_path.iterdir()) == []
