import pytest

from scoring.feedback import TRAITS, Feedback, Task
from scoring.wording import FLAG_MESSAGES

SPANISH = (
    "Creo que las clases deberían empezar más tarde porque los estudiantes necesitan dormir. " * 6
)


def test_reasons_add_up_and_the_range_holds_the_score(honest):
    assert tuple(honest.traits) == TRAITS
    for score in (honest.overall, *honest.traits.values()):
        assert score.baseline + sum(r.points for r in score.reasons) == pytest.approx(score.score)
        assert 1 <= score.low <= score.score <= score.high <= 6
    assert honest.flags == ()
    assert Feedback.model_validate_json(honest.model_dump_json()) == honest


@pytest.mark.parametrize(
    ("text", "flag"),
    [
        ("", "empty"),
        (" \n😀 ...", "empty"),
        ("School should start later.", "too_short"),
        (SPANISH, "wrong_language"),
        ("我认为学校应该晚一点开始上课。" * 9, "wrong_language"),
        ("word " * 10_001, "too_long"),
        ("a" * 100_001, "too_long"),
    ],
    ids=range(7),
)
def test_what_cannot_be_scored_gets_a_flag_and_no_score(scorer, task, text, flag):
    feedback = scorer.score(text, task)
    assert flag in feedback.flags
    assert flag in FLAG_MESSAGES
    assert (feedback.overall, feedback.traits) == (None, {})
    assert (feedback.relevance is None) == (flag == "empty")


def test_classmates_and_second_runs_change_nothing(scorer, task, essay_text, honest):
    texts = [essay_text[:400], "", essay_text, essay_text.lower()]
    results = list(scorer.score_all(texts, task))
    assert [result.text for result in results] == texts
    assert results[2] == honest


def test_one_crash_does_not_stop_the_class(scorer, task, essay_text, honest, monkeypatch):
    check = scorer.stages.check

    def fragile(text):
        if "poison" in text:
            raise MemoryError
        return check(text)

    monkeypatch.setattr(scorer.stages, "check", fragile)
    failed, scored = scorer.score_all(["This is poison.", essay_text], task)
    assert (failed.flags, scored) == (("scoring_failed",), honest)


def test_copied_words_get_no_corrections_and_no_credit(scorer, task, essay_text):
    reading = (
        "Adolescent physiology postpones the nocturnal secretion of melatonin, wich means that "
        "conventional timetables systematically deprive pupils of restorative sleep. "
    ) + " ".join(
        f"The survey in district {n} confirmed an equally troubling pattern." for n in range(10)
    )
    with_reading = Task(prompt=task.prompt, source=reading)
    own = scorer.score(essay_text, with_reading)
    padded = scorer.score(f"{essay_text}\n\n{reading}", with_reading)
    assert "copies_source" in padded.flags
    assert padded.corrections == own.corrections
    # The reader sees the copy as context, so scores can move a little.
    assert padded.traits["word_choice"].score < own.traits["word_choice"].score + 0.15
    assert padded.overall.score < own.overall.score + 0.25
