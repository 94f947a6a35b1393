import hashlib
import json
import stat
from zipfile import ZipFile, ZipInfo

import pytest

from scoring.downloads.bundle import from_bundle, open_bundle, write_bundle
from scoring.downloads.part import MissingPartError, Part
from scoring.downloads.spacy_model import listed_pins


def pin(content):
    return hashlib.sha256(content).hexdigest()


def listing(name, content):
    return json.dumps({"paths": [{"_path": name, "sha256": pin(content)}]}).encode()


FILES = {"info/paths.json": listing("deep/model", b"weights"), "deep/model": b"weights"}


def download(folder):
    for name, content in FILES.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content)


PART = Part(
    "the tool", "tool-1", download, pins=lambda f: listed_pins(f, pin(FILES["info/paths.json"]))
)


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("MARGINOTE_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def stick(tmp_path):
    return tmp_path / "bundle.zip"


def read(stick):
    with open_bundle(stick) as bundle:
        return from_bundle(bundle, PART).fetch()


def forge(stick, files):
    with ZipFile(stick, "w") as bundle:
        for name, content in files.items():
            bundle.writestr(f"tool-1/{name}" if isinstance(name, str) else name, content)


def files_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def test_what_one_machine_writes_another_reads(stick, tmp_path, monkeypatch):
    write_bundle(stick, [PART])
    monkeypatch.setenv("MARGINOTE_CACHE", str(tmp_path / "another"))
    assert (read(stick) / "deep/model").read_bytes() == b"weights"
    assert PART.is_ready(thorough=True)


def test_a_bundle_has_no_say_in_what_is_written_or_where(stick, tmp_path):
    link = ZipInfo("tool-1/deep")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    extras = {link: str(tmp_path), ZipInfo(str(tmp_path / "absolute")): b"x"}
    extras |= dict.fromkeys(
        ["../../../climbed", "..\\..\\..\\climbed", "code.py", "inventory.json"], b"x"
    )
    forge(stick, extras | FILES)
    read(stick)
    written = {f"cache/parts/tool-1/{name}" for name in [*FILES, "inventory.json"]}
    assert files_in(tmp_path) - {"cache/parts/tool-1.lock"} == {"bundle.zip", *written}


@pytest.mark.parametrize(
    "files",
    [
        FILES | {"deep/model": b"changed"},
        {"info/paths.json": FILES["info/paths.json"]},
        {"info/paths.json": listing("deep/model", b"changed"), "deep/model": b"changed"},
        {"info/paths.json": listing("../../../climbed", b"x"), "../../../climbed": b"x"},
    ],
)
def test_a_changed_or_missing_file_is_refused_and_nothing_is_kept(stick, tmp_path, files):
    forge(stick, files)
    with pytest.raises(MissingPartError, match="copy of the tool is damaged"):
        read(stick)
    assert files_in(tmp_path) - {"cache/parts/tool-1.lock"} == {"bundle.zip"}


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda stick: stick.write_bytes(stick.read_bytes()[:-30]), "not a whole bundle"),
        (lambda s: s.write_bytes(s.read_bytes().replace(b"weights", b"weighty")), "is damaged"),
        (lambda stick: ZipFile(stick, "w").close(), "lacks the tool"),
        (lambda stick: stick.unlink(), "could not be read"),
    ],
)
def test_a_spoilt_stick_gives_one_sentence(stick, spoil, cause):
    forge(stick, FILES)
    spoil(stick)
    with pytest.raises(MissingPartError, match=cause):
        read(stick)
    assert not PART.is_ready()


def test_a_bundle_that_cannot_be_finished_leaves_the_old_one(stick, tmp_path):
    stick.write_bytes(b"last term's")
    with pytest.raises(MissingPartError):
        write_bundle(
            stick, [PART, Part("it", "absent-1", lambda _: None, pins=lambda _: {"a": "0"})]
        )
    assert [path.read_bytes() for path in tmp_path.glob("bundle*")] == [b"last term's"]
