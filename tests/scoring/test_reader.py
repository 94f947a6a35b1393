import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring.analysis import read
from scoring.argument.moves import moves_of
from scoring.downloads.reader import reader_part
from scoring.feedback import Element, Span, Task
from scoring.reader.heads import COPIED, OWN
from scoring.reader.names import find_names
from scoring.reader.pieces import Cutter

FILLER = (
    "This is a very important issue that affects many people in many different ways. There are "
    "lots of things to think about, and everyone has their own opinion on it. It really matters, "
    "and that is why we all need to think about how much it matters."
)
SUPPORT = (
    "Attendance would improve as well. The office writes about forty late slips before nine each "
    "morning, and each of those students misses the explanation that opens the lesson. On exam "
    "days, when we begin at ten, it writes almost none."
)
EMPTY = """School start times are a very important topic in today's society. Many people have many different opinions about it. I believe that our school should start later.

First of all, starting later would be beneficial in a variety of ways. There are numerous benefits that come with it, and these benefits would have a positive impact. Studies show that this is true. When something has a positive impact, it makes things better for everyone involved, and that is what we should want.

Furthermore, this issue affects students, teachers and the community as a whole. Every one of them is affected in one way or another. It is essential that we take all of them into consideration, because they are all important and they all matter a great deal to our school.

Some people may disagree with this point of view. However, they are simply not seeing the whole picture. If they looked at the issue more carefully, they would understand why it is so important, and they would come to agree.

In conclusion, there are many reasons why school should start later. As I have shown, it is an important issue with many benefits. That is why I believe what I believe, and I hope that you believe it too."""


def with_paragraph(essay, paragraph):
    *body, closing = essay.split("\n\n")
    return "\n\n".join([*body, paragraph, closing])


def reasons_of(feedback, trait="content"):
    return {reason.feature: reason for reason in feedback.traits[trait].reasons}


@pytest.fixture(scope="module")
def cutter():
    return Cutter(reader_part().fetch())


@given(st.text("ab [SEP]é中\n\t.", min_size=1).filter(str.strip))
def test_every_word_has_pieces_that_point_into_it(cutter, text):
    pieces = cutter.cut(text, [Span(start=0, end=len(text) // 2)])
    assert (np.diff(pieces.places) >= 0).all()
    assert pieces.places[-1] == len(text.rstrip()) - 1
    assert not any(text[place].isspace() for place in pieces.places)
    assert (pieces.origins == np.where(pieces.places < len(text) // 2, COPIED, OWN)).all()


def test_filler_earns_nothing_and_support_does(scorer, task, essay_text, honest):
    padded, backed = (scorer.score(with_paragraph(essay_text, p), task) for p in (FILLER, SUPPORT))
    assert padded.overall.score <= honest.overall.score + 0.1
    assert backed.overall.score >= padded.overall.score + 0.2
    marked = [padded.text[s.start : s.end] for s in reasons_of(padded)["adds_nothing"].spans]
    assert FILLER in " ".join(marked)


def test_a_fluent_empty_essay_keeps_only_its_marks_for_language(scorer, task, honest):
    empty = scorer.score(EMPTY, task)
    assert empty.overall.score < honest.overall.score - 0.75
    assert empty.traits["conventions"].score > 4


def test_a_tidy_empty_essay_parts_organization_from_content(scorer, task):
    empty = scorer.score(EMPTY, task)
    assert empty.traits["content"].score < empty.traits["organization"].score - 0.5


def test_contents_reasons_are_the_essays_passages(honest):
    reasons = reasons_of(honest)
    assert {"position", "reason_1", "reason_2", "objection_1"} <= reasons.keys()
    assert reasons["objection_1"].message.startswith("An objection")
    assert reasons["objection_1"].value.startswith("“Some parents argue")
    first = reasons["reason_1"].spans
    assert "Maria Lopez" in honest.text[first[0].start : first[-1].end]
    assert all(element.quality for element in honest.elements)


def test_each_reason_agrees_with_its_own_words(honest):
    for score in honest.traits.values():
        assert score.baseline + sum(r.points for r in score.reasons) == pytest.approx(score.score)
        for reason in score.reasons:
            assert ("lowered" if reason.points > 0 else "raised") not in reason.message


def test_length_is_judged_against_what_the_task_expects(scorer, task, essay_text):
    brief, full = (scorer.score(essay_text, Task(prompt=task.prompt, words=n)) for n in (200, 600))
    assert brief.traits["content"].score > full.traits["content"].score + 0.75
    assert "600" in reasons_of(full)["length_expected"].message


def test_a_copy_of_the_reading_is_the_lowest_summary(scorer, essay_text):
    task = Task(prompt="Summarize the article in a few sentences.", source=essay_text)
    copy = scorer.score(essay_text.split("\n\n")[1], task)
    own = scorer.score(
        "The writer wants school to begin an hour later. Sleep helps pupils learn, as one girl's "
        "chemistry grade showed, and daylight would make the walk safer. Sports could move to "
        "lunch, so the writer asks for a trial.",
        task,
    )
    assert own.traits.keys() == {"content"}
    assert copy.overall.score == 1 < own.overall.score - 1


def test_the_end_of_a_long_essay_is_read(scorer, task, essay_text):
    text = f"{essay_text}\n" * 14 + "Zebras graze on the plain."
    perusal = scorer.stages.peruse(text, task.prompt, ())
    assert len(perusal.outputs) == len(perusal.pieces.ids) > 3000
    assert np.isfinite(perusal.outputs).all()


def test_a_reason_keeps_its_evidence_and_an_objection_its_answer():
    lines = ["position claim claim", "claim evidence", "claim", "counterclaim rebuttal evidence"]
    text, elements, start = "\n".join(lines), [], 0
    for kind in text.split():
        elements.append(Element(start=start, end=start + len(kind), kind=kind))
        start += len(kind) + 1
    found = [(move.kind, len(move.elements)) for move in moves_of(elements, text)]
    assert found == [("position", 3), ("reason", 2), ("reason", 1), ("objection", 3)]


@given(st.lists(st.sampled_from(["Al", "Oluwaseun", "sings", "it's", "é.\n"]), min_size=1))
def test_stand_ins_keep_every_piece_inside_its_own_word(cutter, words):
    text = " ".join(words)
    names = [Span(start=m.start(), end=m.end()) for m in re.finditer("Al|Oluwaseun", text)]
    places = cutter.cut(text, (), names).places
    assert (np.diff(places) >= 0).all()
    for word in re.finditer(r"\S+", text):
        assert ((word.start() <= places) & (places < word.end())).any()


def test_a_person_whom_the_task_names_keeps_the_name(scorer, essay_text):
    document = read(scorer.stages, essay_text, tagged=False)
    for prompt, hidden in [("Why?", {"Maria", "Lopez"}), ("Is Lopez's view right?", {"Maria"})]:
        names = find_names(document, Task(prompt=prompt))
        assert {essay_text[name.start : name.end] for name in names} & {"Maria", "Lopez"} == hidden


@pytest.mark.parametrize("retyped", [str.upper, str.lower, lambda text: text.replace("\n\n", " ")])
def test_how_an_essay_is_typed_hardly_moves_content(scorer, task, essay_text, honest, retyped):
    content = scorer.score(retyped(essay_text), task).traits["content"].score
    assert content == pytest.approx(honest.traits["content"].score, abs=0.5)
