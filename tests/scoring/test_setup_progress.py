import pytest

from scoring.downloads import progress
from scoring.downloads.part import MissingPartError, Part


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("MARGINOTE_CACHE", str(tmp_path))


def test_a_model_that_is_fetched_when_first_needed_shows_its_download_and_its_build(capsys):
    seen = []

    def download(folder):
        seen.append(progress.current())
        (folder / "weights").write_bytes(bytes(2_000_000))
        seen.append(progress.current())

    def build(_):
        Part("the encoder", "encoder-1", download, megabytes=4).fetch()
        seen.append(progress.current())

    Part("the judge", "judge-1", build, needs_network=False).fetch()
    assert [(step.fraction, step.is_advancing) for step in seen] == [
        (0, False),
        (0.25, True),
        (0.5, True),
    ]
    assert seen[1].sentence == "Step 1 of 2: downloading the encoder, 2 of 4 MB."
    assert seen[2].sentence.startswith("Step 2 of 2: preparing the judge")
    assert capsys.readouterr().err.endswith("1 of 2: the encoder\nSetting up 2 of 2: the judge\n")
    assert progress.current() is None


def test_a_failure_leaves_no_step_behind(capsys):
    failing, sound = Part("one", "one-1", lambda _: 1 / 0), Part("two", "two-1", lambda _: None)
    with pytest.raises(MissingPartError), progress.planned([failing, sound]):
        failing.fetch()
    assert progress.current() is None
    sound.fetch()
    assert capsys.readouterr().err == "Setting up 1 of 2: one\nSetting up 1 of 1: two\n"
