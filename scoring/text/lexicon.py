"""What the word lists know about an English word. Every function takes lower case."""

import re
from functools import cache, lru_cache
from importlib.resources import files

from cefrpy import CEFRAnalyzer
from lemminflect import getAllLemmas
from rapidfuzz.distance import OSA
from rapidfuzz.process import extractOne
from wordfreq import top_n_list, zipf_frequency

ARTICLES = frozenset(["a", "an", "the"])
PREPOSITIONS = frozenset(
    """about above across after against along among around as at before behind below between
    by down during for from in inside into like near of off on onto out outside over since
    than through throughout to toward towards under until up upon with within
    without""".split()
)
HELPING_VERBS = frozenset(
    """am is are was were be been being have has had having do does did can could will would
    shall should may might must don doesn didn isn aren wasn weren haven hasn won couldn
    wouldn shouldn""".split()
)
PRONOUNS = frozenset(
    """i me my mine myself you your yours yourself he him his himself she her hers herself it
    its itself we us our ours ourselves they them their theirs themselves this that these
    those there who whom whose which what""".split()
)
FUNCTION_WORDS = (
    ARTICLES
    | PREPOSITIONS
    | HELPING_VERBS
    | PRONOUNS
    | frozenset(
        """and or but nor so if because although though while when where whether how why then too
    any some much many more most less fewer other another each every all both""".split()
    )
)

_REMEMBERED = 100_000
_VOWEL_GROUP = re.compile(r"[aeiouy]+")
_SILENT_ENDING = re.compile(
    r"(?<=[^aeiouyl])e$|(?<=[aeiouy]l)e$|(?<=[^aeiouytd])ed$|(?<=[^aeiouyscxzglh])es$"
)
_LEVELS = CEFRAnalyzer()


@cache
def british_spellings() -> frozenset[str]:
    listing = files("errant") / "en" / "resources" / "en_GB-large.txt"
    return frozenset(listing.read_text("utf-8").split())


@lru_cache(_REMEMBERED)
def is_ordinary(word: str) -> bool:
    """A dictionary word that needs no capital, in either British or American spelling."""
    return word in british_spellings() or bool(getAllLemmas(word))


@lru_cache(_REMEMBERED)
def commonness(word: str) -> float:
    """The Zipf scale: 7 for "the", 4 for "reluctant", 0 for a word never seen."""
    return zipf_frequency(word, "en")


@lru_cache(_REMEMBERED)
def learner_level(word: str) -> float | None:
    """The CEFR level at which the word is learned, from 1 (A1) to 6 (C2)."""
    return _LEVELS.get_average_word_level_float(word) if word.isascii() else None


@lru_cache(_REMEMBERED)
def syllables(word: str) -> int:
    """By rule, since hyphenation libraries miss short syllables, as in [a-bout] and [ver-y]."""
    return max(1, len(_VOWEL_GROUP.findall(_SILENT_ENDING.sub("", word))))


def is_slip_of_a_common_word(word: str) -> bool:
    """Short words are left out, since nearly every short name is one letter from something."""
    return len(word) > 5 and bool(
        extractOne(word, _common_words(), scorer=OSA.distance, score_cutoff=1)
    )


@cache
def _common_words() -> list[str]:
    return list(filter(is_ordinary, top_n_list("en", 10_000)))


def is_easy(word: str) -> bool:
    return (learner_level(word) or 6) <= 2
