import json
import random
from collections import Counter

import pytest
import spacy

from lab.corpora import fill_placeholders
from lab.corrector.bench import Page
from lab.corrector.examples import CorrectedSentence, WordEdit, word_edits
from lab.corrector.planting import Planter, run_together
from lab.corrector.slips import slip_table
from lab.corrector.tagged import sound
from lab.corrector.tagging import tags_for


def example(sentence, *edits):
    return CorrectedSentence(
        tuple(sentence.split()), tuple(WordEdit(a, b, tuple(w.split())) for a, b, w in edits)
    )


def test_edits_become_general_labels():
    tags = tags_for(
        example("he go to shop every day", (0, 2, "He went"), (3, 3, "the"), (4, 6, "everyday"))
    )
    assert [tag.action for tag in tags[:-1]] == ["keep", "replace", "keep", "keep", "join", "keep"]
    assert (tags[0].case, tags[1].replacement, tags[3].gap) == ("capital", "went", "the")
    assert tags_for(example("he seem", (1, 2, "seems")))[1].action == "VBZ"
    assert tags_for(example("thanks alot", (1, 2, "a lot")))[1].action == "split"


def mended(words):
    """With no spaces, so that words which were joined or split compare as equal."""
    text = ""
    for word in words:
        new = "" if word.action == "delete" else word.replacement or word.word
        text += (word.gap or "") + new
    return text.lower()


@pytest.fixture(scope="module")
def planter():
    uses = Counter("they their teacher idea could have gone too know its name".split() * 5)
    learners = [example("I go school", (2, 2, "to")), example("We go school", (2, 2, "to"))]
    table = slip_table(learners, uses) | {"nouns": {}}
    return Planter(json.loads(json.dumps(table)))


@pytest.mark.parametrize("seed", range(20))
def test_undoing_planted_errors_gives_the_sentence_back(planter, seed):
    rng = random.Random(seed)
    first = sound("They 're sure it 's their teacher 's idea to go .".split())
    second = sound("Then we could have gone too , you know .".split())
    spoiled = planter.plant(run_together(first, second, rng), 5, rng)
    assert sum(word.is_faulty for word in spoiled) > 2
    assert mended(spoiled) == mended(first + second)


def test_tokenised_sentences_go_to_text_and_back():
    page = Page.of([example('I do nt say " no " , ever .')])
    assert page.text == 'I dont say "no", ever.\n\n'
    edits = word_edits(spacy.blank("en"), page.text, page.places[0], [(2, 6, "don't")])
    assert edits == (WordEdit(1, 3, ("do", "n't")),)


def test_placeholders_become_plain_words():
    text, spans = fill_placeholders("@PERSON1 paid @MONEY2 in Generic_City.")
    assert [text[s.start : s.end] for s in spans] == ["Jordan", "$20", "Boston"]
