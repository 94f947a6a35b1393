import pytest
import spacy

from scoring.text.sentences import mark_sentences

NLP = spacy.blank("en")


@pytest.mark.parametrize(
    "sentences",
    [
        ["we ran we hid we waited"],
        ['He said, "Stop."', "We stopped."],
        ['"Why?" she asked.', "Mr. Li paid $5.50."],
        ["Really?!", "yes."],
    ],
)
def test_boundaries_follow_the_students_punctuation(sentences):
    doc = mark_sentences(NLP(" ".join(sentences)))
    assert [sentence.text for sentence in doc.sents] == sentences


def test_a_title_is_its_own_sentence():
    doc = mark_sentences(NLP("\nMy Title\n\nIt began."))
    assert [sentence.text.strip() for sentence in doc.sents] == ["My Title", "It began."]
