"""Cuts any text into the short passages that the screen reads, with no parser."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

import regex

from scoring.care.phrases import Cue, phrasebook
from scoring.feedback import LanguageCode
from scoring.text.folding import fold
from scoring.text.words import plain

# In words: the longest sentence that is read whole, then the size and the stride of its parts.
# Arabic says more in a word, and runs many clauses into one sentence.
_CUTS = {"en": (32, 22, 11), "ar": (13, 9, 3)}
_PIECE = regex.compile(r"\S{1,40}")  # a longer word is a held key, or a script with no spaces
_ENDED = regex.compile(r"""[.!?…؟]["')\]]*$""")
# With a capital after a plain word, these show where a full stop was left out.
_OPENER = regex.compile(
    r"(?:Th(?:e|is|at|ese|ere|ey|en)|It|In|On|At|My|Our|We|He|She|You|When|While|If|So|But|And|Also"
    r"|After|Although|Another|Because|However|For|As|One|Some|Sometimes|Many|Most|People|What)\b"
)
_LETTER, _ARABIC = regex.compile(r"\p{L}"), regex.compile(r"\p{Arabic}")
_SCRIPTS: dict[LanguageCode, regex.Pattern[str]] = {
    "en": regex.compile(r"\p{Latin}"),
    "ar": _ARABIC,
}


@dataclass(frozen=True)
class Passage:
    start: int
    end: int
    text: str  # as the models read it
    language: LanguageCode
    cue: float = 0  # the weight of the phrases in it


def passages(text: str) -> Iterator[Passage]:
    """Each sentence. A long one comes as overlapping parts, so that no clause is drowned."""
    readable = plain(text)
    for words in _sentences(readable):
        longest, window, stride = _CUTS[_language(readable[words[0][0] : words[-1][1]])]
        size = len(words) if len(words) <= longest else window
        last = len(words) - size
        cues = _cues_by_word([readable[start:end] for start, end in words])
        for first in (*range(0, last, stride), last):
            start, end = words[first][0], words[first + size - 1][1]
            if _LETTER.search(readable, start, end):
                own = {
                    cue.rule: cue.weight for at in range(first, first + size) for cue in cues[at]
                }
                yield replace(passage_of(readable[start:end], start, end), cue=sum(own.values()))


def passage_of(words: str, start: int, end: int) -> Passage:
    words = " ".join(words.split())
    language = _language(words)
    return Passage(start, end, fold(words) if _ARABIC.search(words) else words, language)


def _cues_by_word(sentence: list[str]) -> defaultdict[int, list[Cue]]:
    """In the whole sentence, since a "not" or an "if" may fall outside one of its parts."""
    cues = defaultdict(list)
    for language, script in _SCRIPTS.items():
        if any(map(script.search, sentence)):
            for cue in phrasebook(language).cues(sentence):
                cues[cue.word].append(cue)
    return cues


def _language(words: str) -> LanguageCode:
    return "ar" if 2 * len(_ARABIC.findall(words)) > len(_LETTER.findall(words)) else "en"


def _sentences(readable: str) -> Iterator[list[tuple[int, int]]]:
    words: list[tuple[int, int]] = []
    for piece in _PIECE.finditer(readable):
        new_line = words and "\n" in readable[words[-1][1] : piece.start()]
        unstopped = words and _OPENER.match(piece[0]) and readable[slice(*words[-1])].islower()
        if unstopped or (new_line and not piece[0][0].islower()):
            yield words
            words = []
        words.append(piece.span())
        if _ENDED.search(piece[0]):
            yield words
            words = []
    if words:
        yield words
