"""English for relevance: the words that carry a subject, and the signs of each text type."""

from collections.abc import Iterator, Sequence

from scoring.analysis import read
from scoring.feedback import TextType
from scoring.relevance.signs import Signs
from scoring.relevance.terms import Term
from scoring.stages import Stages
from scoring.text.document import Document, Sentence
from scoring.text.lexicon import commonness

# Words that tell a student how to write, and say nothing of what about.
_INSTRUCTIONS = frozenset(
    """address agree answer argue argument argumentative article author base body choose claim
    compare conclusion contrast convince convincing counterclaim create describe detail
    disagree discuss essay evaluate evidence example excerpt explain explanation explanatory
    follow form idea include information introduction letter multiparagraph opinion paragraph
    passage persuade persuasive plan position prompt question read reader reading reason
    relevant response revise sentence source specific story summarize summary support sure
    tell text think topic use view word write writing""".split()
)
# In school essays on any subject, these are as common as "the".
_SETTING = frozenset(
    """able allow believe benefit child class classroom consider dear decide decision kid newspaper
    option participate people person policy possible principal reconsider require school senator
    student teacher""".split()
)
_COMMONEST = 7.0
_ARGUING = frozenset(
    """should must ought because therefore however reason believe think opinion agree disagree
    argue claim evidence conclusion example would need""".split()
)
_SPEAKING = frozenset(
    "say ask reply answer shout whisper yell tell exclaim respond mutter cry".split()
)


class EnglishVocabulary:
    fewest_words = fewest_answer_words = 25
    procedure = frozenset(
        """appropriate avoid capitalization check cite clear complete correct draft edit end
        experience grammar issue length manage minute multiple observation organize page
        proofread provide punctuation quotation quote rely remember set space spelling state
        statement take thesis time title work""".split()
    )

    def __init__(self, stages: Stages) -> None:
        self._stages = stages
        self.encoder = stages.encoder

    def read(self, text: str) -> Document:
        return read(self._stages, text, tagged=False)

    def terms(self, sentence: Sentence) -> Iterator[Term]:
        for word in sentence.words:
            is_content = word.pos in ("NOUN", "PROPN", "VERB", "ADJ") and not word.is_stop
            if is_content and word.lemma.isalpha() and word.lemma not in _INSTRUCTIONS:
                zipf = _COMMONEST if word.lemma in _SETTING else commonness(word.lemma)
                yield Term(word.lemma, word.lemma, zipf)

    def text_types(self, sentences: Sequence[Sentence]) -> frozenset[TextType]:
        words = [word for sentence in sentences for word in sentence.words]
        return Signs.of(
            sentences,
            events=sum(word.tag == "VBD" for word in words),
            qualities=sum(word.pos == "ADJ" for word in words),
            arguing=sum(word.lemma in _ARGUING for word in words),
            speaking=sum(word.lemma in _SPEAKING for word in words),
        ).text_types()
