from hypothesis import given
from hypothesis import strategies as st

from classroom.importing.sample import load_sample
from scoring.advice.progress import was_met
from scoring.advice.rewriting import Rewriting
from scoring.correction.apply import corrected_text
from scoring.feedback import Note

GENERAL = "Tired students cannot pay attention, and attention is the root of all learning. A mind without rest drifts away from the lesson and holds on to very little of it. Teachers then repeat themselves, the class moves slowly, and everybody grows bored. Sleep is therefore the cheapest way for a school to raise the quality of the work that students do in every subject."
CASE = " For example, my friend Sam slept through two algebra lessons in March and failed the test."
SLIPS = "I beleive that evrybody shuld folow this sensable sugestion tomorow."


def with_paragraph(essay, paragraph):
    paragraphs = essay.split("\n\n")
    return "\n\n".join([*paragraphs[:2], paragraph, *paragraphs[2:]])


def step_at(kind, text, passage):
    start = text.index(passage)
    return Note(start=start, end=start + len(passage), kind=kind, message="")


def test_an_example_must_be_added_and_not_its_paragraph_cut(scorer, task, essay_text, honest):
    draft = scorer.score(with_paragraph(essay_text, GENERAL), task)
    step = step_at("real_example", draft.text, GENERAL)
    added = scorer.score(with_paragraph(essay_text, GENERAL + CASE), task)
    cut_and_padded = scorer.score(f"{essay_text} Thank you very much for reading all this.", task)
    trimmed = scorer.score(with_paragraph(essay_text, GENERAL.rpartition(" Sleep")[0]), task)
    revisions = (added, honest, cut_and_padded, trimmed)
    assert [was_met(step, draft, after) for after in revisions] == [True, False, False, False]


def test_slips_must_be_mended_and_not_cut(scorer, task, essay_text, honest):
    draft = scorer.score(with_paragraph(essay_text, SLIPS), task)
    step = step_at("spelling", draft.text, "beleive")
    mended = scorer.score(corrected_text(draft.text, draft.corrections), task)
    assert [was_met(step, draft, after) for after in (mended, honest)] == [True, False]
    assert Rewriting.between(draft.text, mended.text).new_words() == 0


def test_no_step_is_met_by_deleting_half(scorer):
    task, sample = load_sample()
    told = []
    for essay in sample.essays[:4]:
        draft, middle = scorer.score(essay.text, task), essay.text.index(". ", len(essay.text) // 2)
        for half in (essay.text[: middle + 1], essay.text[middle + 2 :]):
            after = scorer.score(half, task)
            told += [was_met(step, draft, after) for step in draft.next_steps]
    assert False in told and True not in told


@given(st.lists(st.sampled_from(["a", "bus", "is", "late", ".", "\n"]), max_size=40), st.data())
def test_a_cut_writes_nothing(tokens, data):
    start = data.draw(st.integers(0, len(tokens)))
    end = data.draw(st.integers(start, len(tokens)))
    change = Rewriting.between(" ".join(tokens), " ".join(tokens[:start] + tokens[end:]))
    assert change.written <= change.cut or not any(map(str.isalpha, tokens[start:end]))
