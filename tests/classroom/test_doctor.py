import pytest

from classroom.commands.cli import main
from classroom.settings import DATABASE_URL, REDIS_URL


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("MARGINOTE_HOME", str(tmp_path / "home"))


def test_after_setup_nothing_is_wrong(capsys):
    assert main(["setup"]) == 0
    assert main(["doctor"]) == 0
    assert "English and Arabic" in capsys.readouterr().out


def test_missing_downloads_are_named_and_not_fetched(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("MARGINOTE_CACHE", str(tmp_path / "cache"))
    assert main(["doctor"]) == 1
    report = capsys.readouterr().out
    assert "ok       Database" in report
    assert "marginote setup" in report and "LanguageTool" in report
    assert not list((tmp_path / "cache").iterdir())


def test_a_database_that_is_not_there_is_explained_without_its_password(
    servers, tmp_path, monkeypatch, capsys
):
    monkeypatch.setenv("MARGINOTE_CACHE", str(tmp_path / "cache"))
    url = servers.postgres.new_database().replace("@", ":sesame@")
    monkeypatch.setenv(DATABASE_URL, url + "_mistyped")
    assert main(["doctor"]) == main(["account", "list"]) == 1
    output = "".join(capsys.readouterr())
    assert "_mistyped" in output
    assert "sesame" not in output


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({}, f"needs {DATABASE_URL} and {REDIS_URL}"),
        ({REDIS_URL: "redis://127.0.0.1:1"}, f"{DATABASE_URL} must be set too"),
        ({REDIS_URL: "127.0.0.1:1"}, "must start with redis://"),
    ],
)
def test_a_worker_refuses_half_a_school(settings, cause, monkeypatch, capsys):
    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    assert main(["worker"]) == 2
    assert cause in capsys.readouterr().err
