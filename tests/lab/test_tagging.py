import random

import pytest
import spacy

from lab.corpora import fill_placeholders
from lab.corrector.bench import Page
from lab.corrector.examples import CorrectedSentence, WordEdit, applied, word_edits
from lab.corrector.slips import with_slips
from lab.corrector.tagging import tags_for


def example(sentence, *edits):
    return CorrectedSentence(
        tuple(sentence.split()), tuple(WordEdit(a, b, tuple(w.split())) for a, b, w in edits)
    )


def test_edits_become_general_labels():
    tags = tags_for(
        example("he go to shop every day", (0, 2, "He went"), (3, 3, "the"), (4, 6, "everyday"))
    )
    assert tags.actions == ["keep", "replace", "keep", "keep", "join", "keep"]
    assert (tags.cases[0], tags.replacements[1], tags.gaps[3]) == ("capital", "went", "the")
    assert tags_for(example("he seem", (1, 2, "seems"))).actions[1] == "VBZ"


@pytest.mark.parametrize("seed", range(20))
def test_undoing_planted_slips_gives_the_corrected_text_back(seed):
    originals = [
        example("They 're sure it 's their teacher 's idea .", (2, 3, "certain")),
        example("Then we could have gone too .", (6, 6, ", perhaps")),
        example("You know its name ."),
    ]
    spoiled = list(with_slips(originals, 0.9, random.Random(seed)))
    assert spoiled != originals
    assert [w for e in spoiled for w in applied(e.words, e.edits)] == [
        w for e in originals for w in applied(e.words, e.edits)
    ]


def test_tokenised_sentences_go_to_text_and_back():
    page = Page.of([example('I do nt say " no " , ever .')])
    assert page.text == 'I dont say "no", ever.\n\n'
    edits = word_edits(spacy.blank("en"), page.text, page.places[0], [(2, 6, "don't")])
    assert edits == (WordEdit(1, 3, ("do", "n't")),)


def test_placeholders_become_plain_words():
    text, spans = fill_placeholders("@PERSON1 paid @MONEY2 in Generic_City.")
    assert [text[s.start : s.end] for s in spans] == ["Jordan", "$20", "Boston"]
