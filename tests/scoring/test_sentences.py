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
        ["The bus comes at 6 a.m.", "Students hate it."],
        ["We moved to the U.K.", "My aunt met us."],
        ["She got a B.", "Her dad was glad."],
        ["He is older than I.", "He drives."],
        ["The U.S. Army met J. K. Brown at 9 a.m. on Friday."],
        ["It is approx. six ft. long, as Diaz et al. found."],
        ["The pool is 12 ft.", "We swam."],
        ["According to Doc. A, they starved.", "See p. 4."],
        ["He wrote it in Doc. B.", "Workers agreed."],
        ["I was... not sure.", "We waited . . . and waited...", "Then it came."],
        ["I said no.", "A week went by."],
        ["we left at 7 a.m. we were tired it was dark"],
    ],
)
def test_boundaries_follow_the_students_punctuation(sentences):
    doc = mark_sentences(NLP(" ".join(sentences)))
    assert [sentence.text for sentence in doc.sents] == sentences


def test_a_title_is_its_own_sentence():
    doc = mark_sentences(NLP("\nMy Title\n\nIt began."))
    assert [sentence.text.strip() for sentence in doc.sents] == ["My Title", "It began."]
