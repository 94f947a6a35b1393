"""How much a few words look like a person's name, with no roster to go by."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import cache
from importlib import import_module

import regex

from classroom.importing.names import name_parts

# What file names and headings say beside the student's name.
_SCHOOL_WORDS = frozenset(
    """essay essays draft drafts final rough revised revision version copy untitled document doc
    docx pdf txt file files submitted submission submissions working assignment homework hw paper
    report response answer writing paragraph text name student students period block class grade
    year unit week term quarter semester section english eng ela lit literature history hist bio
    biology chem science sci ap persuasive argumentative narrative analysis reflection edited late
    new sources source notes cited bibliography outline by of v p
    مقال مقالة المقال واجب الواجب تعبير مسودة""".split()
)
TITLES = frozenset("mr mrs ms miss mx dr prof professor sir coach teacher dear".split())
# After one of these comes whom an essay is about, or who read it, and not who wrote it.
_OF_ANOTHER = regex.compile(
    r"(?:^| )(?:about|on|to|with|(?<!(?:copy|essay|work) )of|dear|friend|hero|brother|sister|cousin"
    r"|partner|editor|reviewer|(?:edited|reviewed|checked) by|is|was|and)$"
)
_PARTICLES = frozenset("al bin da de del der di dos el la le van von jr".split())
_SHORT_FORMS = frozenset("alex ben bill bob chris ed harry jim joe max mike sam tom will".split())
_ENGLISH = ("en_US", "en_GB")
_OTHERS = """en en_IE en_IN en_KE en_NG en_NZ en_PK es_ES es_MX fr_FR pt_BR de_DE it_IT nl_NL pl_PL
    sv_SE tr_TR ar_AA ar_SA""".split()
# On wordfreq's Zipf scale, where "shovel" is 3.5 and "winter" 4.9.
_RARE, _EVERYDAY = 3.2, 4.5


class Likeness(IntEnum):
    NONE = 0
    POSSIBLE = 1  # "Macbeth", "River Song"
    LIKELY = 2  # "Ana", "Precious Okafor"
    FULL_NAME = 3  # "Ana Lee", "Grace Hill"


def is_school_word(word: str) -> bool:
    return word.casefold().rstrip(".") in _SCHOOL_WORDS


def leads_to_another(words: Sequence[str]) -> bool:
    """True of what stands before the name in "Essay about Ana Lee" or "Peer editor: Ana Lee"."""
    return bool(_OF_ANOTHER.search(" ".join(name_parts(" ".join(words[-2:])))))


def is_ordinary(word: str) -> bool:
    """A word of English that nobody is known to be called."""
    return any(_kind(part) == "ordinary" for part in name_parts(word))


def likeness(words: Sequence[str]) -> Likeness:
    kinds = [_kind(part) for word in words for part in name_parts(word)]
    kinds = [kind for kind in kinds if kind != "small"] or ["ordinary"]
    if not 1 <= len(words) <= 6 or name_parts(words[0])[:1] in ([title] for title in TITLES):
        return Likeness.NONE
    if "ordinary" in kinds:
        if len(words) > 3 or any(word.islower() for word in words) or set(kinds) == {"ordinary"}:
            return Likeness.NONE
        return Likeness.POSSIBLE
    if len(words) == 1 or len(kinds) == 1:
        return Likeness.LIKELY if "given" in kinds else Likeness.POSSIBLE
    if "rare" in kinds and all(word.islower() for word in words):  # "amara v2final"
        return Likeness.POSSIBLE
    is_known = "given" in kinds or {"family", "rare"} <= set(kinds)
    return Likeness.FULL_NAME if is_known else Likeness.LIKELY


def _kind(part: str) -> str:
    from wordfreq import zipf_frequency  # slow to import

    if part in _PARTICLES or (len(part) == 1 and part.isascii()):
        return "small"
    if part in _SCHOOL_WORDS or not part[:1].isalpha():
        return "ordinary"
    frequency = zipf_frequency(part, "en") if part.isascii() else 0
    # "Beat" and "Job" are names abroad, but in an English file name they are words.
    given, family = _known(_ENGLISH if frequency > _EVERYDAY else (*_ENGLISH, *_OTHERS))
    if part in given or part in _SHORT_FORMS:
        return "given"
    return "family" if part in family else "rare" if frequency < _RARE else "ordinary"


@cache
def _known(locales: tuple[str, ...]) -> tuple[set[str], set[str]]:
    """Given names and family names, from the lists that Faker keeps for each country."""
    lists = [import_module(f"faker.providers.person.{locale}").Provider for locale in locales]

    def single(names: Iterable[str]) -> set[str]:
        return {parts[0] for parts in map(name_parts, names) if len(parts) == 1}

    return (
        single(name for each in lists for name in each.first_names),
        single(name for each in lists for name in each.last_names),
    )
