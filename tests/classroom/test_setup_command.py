from zipfile import ZipFile

import pytest

from classroom.commands.cli import main
from classroom.commands.set_up import downloads
from scoring.downloads import hub
from scoring.downloads.part import Part
from scoring.downloads.parts import missing_parts


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("MARGINOTE_CACHE", str(tmp_path / "cache"))


def test_a_bundle_takes_every_download_and_each_has_its_pins_and_size():
    bundled = downloads(arabic=True)
    encoders = [value for value in vars(hub).values() if isinstance(value, Part)]
    assert {part for part in [*encoders, *missing_parts()] if part.needs_network} == {*bundled}
    assert all(part.pins(part.folder) and part.megabytes for part in bundled)


def test_the_addresses_follow_the_settings_and_hide_passwords(monkeypatch, capsys):
    monkeypatch.setenv("MARGINOTE_MAVEN_MIRROR", "https://it:sesame@mirror.example.org/maven/")
    monkeypatch.setenv("MARGINOTE_CONDA_MIRROR", "https://it:sesame@mirror.example.org/conda")
    assert main(["setup", "--addresses"]) == 0
    listed = [line.split()[0] for line in capsys.readouterr().out.splitlines()]
    assert listed[:2] == ["https://mirror.example.org/conda", "https://mirror.example.org/maven"]


@pytest.mark.parametrize(
    ("option", "name", "cause"),
    [
        ("--write-bundle", "no-such-folder/bundle.zip", "could not be written"),
        ("--write-bundle", "", "is a folder"),
        ("--from-bundle", "absent.zip", "could not be read"),
        ("--from-bundle", "empty.zip", "lacks the English parser"),
    ],
)
def test_a_wrong_file_is_refused_before_anything_is_fetched(option, name, cause, tmp_path, capsys):
    ZipFile(tmp_path / "empty.zip", "w").close()
    assert main(["setup", option, str(tmp_path / name)]) == 2
    assert cause in capsys.readouterr().err
    assert not any(part.folder.exists() for part in downloads(arabic=True))
