import argparse
import contextlib
import csv
import io
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from classroom.commands import score as score_command
from classroom.commands.output import write_file
from classroom.importing.sample import load_sample
from scoring.downloads.languagetool import LANGUAGETOOL, class_path
from scoring.downloads.part import MissingPartError

TASK, SAMPLE = load_sample()
TEXTS = [essay.text for essay in SAMPLE.essays[-3:]]


@pytest.fixture
def score(tmp_path, monkeypatch, capsysbinary):
    monkeypatch.chdir(tmp_path)

    def score(rows, *options):
        with Path("class.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)
        parser = argparse.ArgumentParser()
        score_command.add_arguments(parser)
        capsysbinary.readouterr()
        prompt = [] if "--questions" in options else ["--prompt", TASK.prompt]
        status = score_command.run(parser.parse_args(["class.csv", *prompt, *options]))
        return status, *(stream.decode() for stream in capsysbinary.readouterr())

    return score


@pytest.fixture
def running(scorer, monkeypatch):
    """Lends the command the real scorer that is already running."""
    monkeypatch.setattr("classroom.jobs.loading._load", lambda _: contextlib.nullcontext(scorer))


def test_jsonl_follows_the_contract(score, running):
    status, out, _ = score(
        [["Name", "Essay"], ["José 😀", TEXTS[0]], ["NA", ""]], "--format", "jsonl"
    )
    scored, blank = map(json.loads, out.splitlines())
    assert (status, scored["student"], scored["text"]) == (0, "José 😀", TEXTS[0])
    assert {"relevance", "corrections", "elements", "flags", "next_steps"} < set(scored)
    assert scored["tagged"].count("<corr>") == sum(
        fix["replacement"] is not None for fix in scored["corrections"]
    )
    assert (scored["corrected"] == scored["text"]) == ("<corr>" not in scored["tagged"])
    for each in [scored["overall"], *scored["traits"].values()]:
        points = sum(reason["points"] for reason in each["reasons"])
        assert each["baseline"] + points == pytest.approx(each["score"])
    assert (blank["overall"], blank["traits"], blank["relevance"]) == (None, {}, None)
    assert "empty" in blank["flags"]


def test_the_teachers_word_on_the_task_reaches_the_scorer(score, running, scorer, monkeypatch):
    told, real = [], scorer.score
    monkeypatch.setattr(scorer, "score", lambda text, task: told.append(task) or real(text, task))
    Path("words.txt").write_text("agoge, helot\njollof")
    options = ["--words", "40", "--text-type", "summary", "--word-list", "words.txt"]
    status, out, _ = score([["Name", "Essay"], ["Ana", TEXTS[0]]], *options, "--format", "jsonl")
    [task] = told
    assert (status, task.words, task.text_type) == (0, 40, "summary")
    assert task.known_words == ("agoge", "helot", "jollof")
    assert isinstance(json.loads(out)["checklist"], list)


def test_marks_move_the_unmarked_essay(score, running):
    rows = [["Name", "Essay", "My mark"], *zip("ABC", TEXTS, ["100%", "", "99"], strict=True)]
    _, out, _ = score(rows)
    score(rows, "--marks-column", "my mark", "--marks-scale", "percent", "--output", "out.csv")
    before, after = (
        float(list(csv.DictReader(io.StringIO(text)))[1]["overall"])
        for text in (out, Path("out.csv").read_text("utf-8-sig"))
    )
    assert out.startswith('"student"')
    assert after > before + 0.3


def test_the_prompt_picks_between_two_questions(score, running):
    rows = [["Name", "What did you think of the novel?", TASK.prompt], ["Ana", *TEXTS[:2]]]
    assert json.loads(score(rows, "--format", "jsonl")[1])["text"] == TEXTS[1]


def test_a_rubric_is_drafted_but_for_what_cannot_be_judged(score, running):
    Path("rubric.csv").write_text(
        "Criterion,3,2,1\nOrganization,Clear order,Some order,No order\nCreativity,Fresh,Usual,Dull"
    )
    rows = [["Name", "Essay"], ["Ana", TEXTS[0]]]
    drafted, by_hand = json.loads(score(rows, "--rubric", "rubric.csv", "--format", "jsonl")[1])[
        "rubric"
    ]
    assert (drafted["criterion"], drafted["points"] in (1, 2, 3)) == ("Organization", True)
    assert by_hand == {"criterion": "Creativity", "level": None, "points": None}
    assert "Creativity" in score(rows, "--rubric", "rubric.csv")[1].splitlines()[0]


def test_several_questions_get_their_own_model_answers_and_a_total(score, running):
    Path("key.csv").write_text(
        f'Question,Model answer,Points\nWhy does ice float?,Ice is less dense.,1\n"{TASK.prompt}",,4'
    )
    rows = [["Name", "Q1", "Q2"], ["Ana", "", TEXTS[0]], ["Ben", "It is less dense.", ""]]
    out = score(rows, "--questions", "key.csv", "--format", "jsonl")[1]
    blank, essay, short, _ = map(json.loads, out.splitlines())
    assert blank["question"] == {
        "number": 1,
        "prompt": "Why does ice float?",
        "points": 0,
        "out_of": 1,
    }
    assert essay["total"] == {"points": essay["question"]["points"], "out_of": 5}
    ideas = [idea["text"] for idea in short["relevance"]["ideas"] if idea["origin"] == "answer"]
    assert (short["student"], ideas) == ("Ben", ["Ice is less dense."])
    ana, _ = csv.DictReader(io.StringIO(score(rows, "--questions", "key.csv")[1]))
    assert float(ana["total"]) == float(ana["question_2"]) == essay["total"]["points"]


GOOD = [["Name", "Essay", "Mark"], ["Ana", TEXTS[0], "7"]]


@pytest.mark.parametrize(
    ("rows", "options", "cause"),
    [
        ([], [], "class.csv is empty"),
        ([["Name", "Draft 1", "Draft 2"], ["Ana", *TEXTS[:2]]], [], "--essay-column"),
        (GOOD, ["--essay-column", "Nope"], "no column “Nope”"),
        (GOOD, ["--marks-column", "Nope"], "no column “Nope”"),
        (GOOD, ["--marks-column", "Mark"], "row 2"),
        (GOOD, ["--source", "missing.txt"], "missing.txt"),
        (GOOD, ["--rubric", "absent.docx"], "absent.docx"),
        (GOOD, ["--questions"], "list them in a file"),
        (GOOD, ["--questions", "class.csv"], "“Question”"),
        (GOOD, ["--questions", "--model-answer", "Yes"], "--model-answer cannot"),
        (GOOD, ["--words", "0"], "--words"),
        (GOOD, ["--word-list", "absent.txt"], "absent.txt"),
        (GOOD, ["--prompt", " "], "--prompt"),
        (GOOD, ["--model-answer", "a" * 100_001], "100,000"),
        (GOOD, ["--output", "class.csv"], "overwrite"),
        (GOOD, ["--output", "no/folder.csv"], "cannot be written"),
    ],
)
def test_bad_input_gives_one_sentence_and_loses_nothing(score, rows, options, cause):
    Path("out.csv").write_text("earlier results")
    status, out, error = score(rows, "--output", "out.csv", *options)
    assert (status, out, error.count("\n")) == (2, "", 1)
    assert cause in error
    assert Path("out.csv").read_text() == "earlier results"


@pytest.mark.skipif(sys.platform == "win32", reason="links need special rights there")
def test_a_damaged_jar_that_cannot_be_fetched_leaves_the_old_output(
    score, scorer, tmp_path, monkeypatch
):
    whole = LANGUAGETOOL.fetch()
    parts = tmp_path / "cache" / "parts"
    parts.mkdir(parents=True)
    for folder in whole.parent.iterdir():
        if folder.is_dir() and folder != whole and not folder.name.endswith(".unfinished"):
            (parts / folder.name).symlink_to(folder)
    monkeypatch.setenv("MARGINOTE_CACHE", str(parts.parent))
    monkeypatch.setenv("MARGINOTE_MAVEN_MIRROR", (tmp_path / "no-mirror").as_uri())
    shutil.copytree(whole, LANGUAGETOOL.folder)
    os.truncate(LANGUAGETOOL.folder / class_path()[0], 1000)
    Path("out.csv").write_text("last week's")
    status, _, err = score([["Name", "Essay"], ["Ana", TEXTS[0]]], "--output", "out.csv")
    assert (status, Path("out.csv").read_text()) == (1, "last week's")
    assert "damaged copy of the grammar checker" in err and "Traceback" not in err


def test_a_part_that_fails_midway_stops_the_class(score, running, scorer, monkeypatch):
    def gone(*_):
        raise MissingPartError("The checker is gone.")

    monkeypatch.setattr(scorer.stages, "check", gone)
    status, out, err = score([["Name", "Essay"], ["Ana", TEXTS[0]]])
    assert (status, out) == (1, "")
    assert err.endswith("The checker is gone.\n")


def test_an_interrupted_write_leaves_the_old_file_and_nothing_else(tmp_path):
    class Interrupted(io.BytesIO):
        def read(self, *_):
            if self.tell():
                raise KeyboardInterrupt
            return super().read(3)

    old = tmp_path / "out.csv"
    old.write_text("last week's")
    with pytest.raises(KeyboardInterrupt):
        write_file(Interrupted(b"this week's"), old)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["last week's"]


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such permissions")
def test_the_output_keeps_its_link_and_its_privacy(tmp_path):
    private, link = tmp_path / "private.csv", tmp_path / "link.csv"
    private.touch(0o600)
    link.symlink_to(private)
    write_file(io.BytesIO(b"marks"), link)
    assert (private.read_bytes(), private.stat().st_mode & 0o777) == (b"marks", 0o600)


@pytest.mark.skipif(sys.platform == "win32", reason="it reports a closed pipe otherwise")
def test_a_closed_pipe_is_quiet(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "classroom", "account", "list"]
    settings = os.environ | {"MARGINOTE_HOME": str(tmp_path)}
    ended = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, env=settings)
    os.close(writer)
    assert (ended.returncode, ended.stderr) == (141, b"")
