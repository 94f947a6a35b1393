"""Arabic for relevance: sentences, light stems and the signs of each text type.

It reads folded text. There is no parser, so verbs and adjectives are told by their shape.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

import regex
import spacy
from spacy.lang.ar.stop_words import STOP_WORDS
from spacy.tokens import Doc
from wordfreq import get_frequency_dict

from scoring.encoders.embedding import SentenceEncoder
from scoring.feedback import TextType
from scoring.languages.ar.encoder import encoder_part
from scoring.relevance.signs import Signs
from scoring.relevance.terms import Term
from scoring.text.document import Document, Sentence, read_sentences
from scoring.text.folding import fold, stem
from scoring.text.sentences import mark_sentences
from scoring.text.words import WORD, plain

_TOKEN = regex.compile(rf"(\d+[.,]\d+|{WORD.pattern}|\s+|.)( ?)")
# Arabic chains clauses with commas, and often a whole paragraph is one sentence.
_CUT_AT_A_PAUSE, _CUT_AT_AND, _CUT_ANYWHERE = 12, 25, 40  # tokens
_PAUSES = frozenset("،,؛;")


def _words(listing: str) -> frozenset[str]:
    return frozenset(fold(listing).split())


_STOP_WORDS = _words(" ".join(STOP_WORDS))
_INSTRUCTIONS = _words(
    """اكتب اكتبي تحدث ناقش اشرح وضح عرف علل اذكر بين صف قارن مقالا مقال مقالة موضوعا موضوع نصا
    فقرة مصطلح رأيك العبارة المترتبة"""
)
_ARGUING = _words(
    """يجب ينبغي علينا لابد رأيي برأيي أرى أعتقد أظن لأن لأنه لأنها لذلك لذا بسبب بالتالي إذن لكن
    يمكن مثلا المثال أولا ثانيا أخيرا الختام أؤيد أعارض"""
)
_SPEAKING = _words("قال قالت قلت سأل سألت سألني أجاب أجابت أجبت رد ردت صاح همس")
_PAST_VERBS = _words("كان كانت كنت كنا كانوا ذهب جاء قال وصل رجع عاد خرج دخل رأى بدأ أخذ فجأة")
_PAST_ENDING = regex.compile(r"(?!ال|بال|لل|[بلمي])\w{2,5}(?:(?<![او])ت|نا|وا)")
_NOT_VERBS = _words("وقت بيت تحت ليست أنت أننا إننا لأننا علينا فينا هنا حياتنا انترنت عندنا")
_ADJECTIVE = regex.compile(r"(?:ال)?(?:\w\wي\w|\wا\w\w|م\w\wو\w|\w{3,}ي|\w{3}اء)[ةا]?")


class ArabicVocabulary:
    fewest_words = 40
    fewest_answer_words = 80  # the verdict learned from essays, and no key point can overrule it
    procedure = frozenset(
        map(
            stem,
            _words(
                """مراعيا مراعاة علامات الترقيم سلامة اللغة الإملاء كلمة سطرا أسطر مقدمة عرض خاتمة
                يقل يزيد حدود ادعم مدعما إجابتك بأمثلة الأمثلة بالحجج الأدلة"""
            ),
        )
    )

    def __init__(self) -> None:
        self.encoder = SentenceEncoder(encoder_part())
        self._vocabulary = spacy.blank("ar").vocab
        self._frequencies: dict[str, float] = defaultdict(float)
        for word, frequency in get_frequency_dict("ar", "small").items():
            self._frequencies[stem(fold(word))] += frequency

    def read(self, text: str) -> Document:
        plain_text = plain(text)
        tokens = _TOKEN.findall(plain_text)
        doc = Doc(self._vocabulary, [word for word, _ in tokens], [bool(gap) for _, gap in tokens])
        sentences = read_sentences(_cut_long_sentences(mark_sentences(doc))) if tokens else ()
        vectors = self.encoder.embed([sentence.text for sentence in sentences])
        return Document(text, plain_text, doc, sentences, vectors, ())

    def terms(self, sentence: Sentence) -> Iterator[Term]:
        for word in (token.lower for token in sentence.words):
            is_small = any(not _forms(word).isdisjoint(s) for s in (_STOP_WORDS, _INSTRUCTIONS))
            if len(word) > 2 and word.isalpha() and not is_small:
                key = stem(word)
                commonness = 9 + math.log10(self._frequencies.get(key, 1e-9))
                yield Term(key, regex.sub("^[وبف]+(?=ال..)", "", word), commonness)

    def text_types(self, sentences: Sequence[Sentence]) -> frozenset[TextType]:
        words = [_forms(word.text) for sentence in sentences for word in sentence.words]
        return Signs.of(
            sentences,
            events=sum(map(_is_past_verb, words)),
            qualities=sum(
                any(map(_ADJECTIVE.fullmatch, forms)) and forms.isdisjoint(_STOP_WORDS)
                for forms in words
            ),
            arguing=sum(not forms.isdisjoint(_ARGUING) for forms in words),
            speaking=sum(not forms.isdisjoint(_SPEAKING) for forms in words),
        ).text_types()


def _forms(word: str) -> set[str]:
    """With and without a leading "and", which is written as part of the word."""
    return {word, word[1:]} if word[0] in "وف" else {word}


def _is_past_verb(forms: set[str]) -> bool:
    by_shape = all(map(_PAST_ENDING.fullmatch, forms)) and forms.isdisjoint(_NOT_VERBS)
    return by_shape or not forms.isdisjoint(_PAST_VERBS)


def _cut_long_sentences(doc: Doc) -> Doc:
    length = 0
    for token in doc:
        length = 0 if token.is_sent_start else length + 1
        if token.is_alpha and (
            length >= _CUT_ANYWHERE
            or (length >= _CUT_AT_AND and token.text[0] == "و")
            or (length >= _CUT_AT_A_PAUSE and token.nbor(-1).text in _PAUSES)
        ):
            token.is_sent_start, length = True, 0
    return doc
