"""Edits that are never shown, whichever checker proposed them and however sure it was."""

from collections.abc import Sequence

import regex
from lemminflect import getAllLemmas
from rapidfuzz.distance import OSA
from spacy.lang.en.lex_attrs import like_num

from scoring.correction.proposal import Proposal
from scoring.correction.spelling import is_half_of
from scoring.feedback import Span
from scoring.text.abbreviations import ANYWHERE
from scoring.text.document import Document, overlaps, spans_of
from scoring.text.lexicon import FUNCTION_WORDS, is_ordinary
from scoring.text.words import WORD

_LITERAL = regex.compile(
    r"""(?:https?://|www\.)\S*[\w/]                      # web address
      | (?<![\w.+-])[\w.+-]*[@\#]\w[\w.-]*\w             # email, handle or hashtag
      | (?<![\w.-])[\w.-]+\.(?:com|org|net|edu|gov|io|uk)\b(?:/\S*\w)?
      | [\p{Sc}+-]?\b\w*\d(?:[\w.,:/-]*\w)?[%\p{Sc}]?    # number, price, time or date
      | \b\w*[^\W\x00-\x7f]\w*                           # word with accents or in another script
      | \ ?\.(?:\ \.){2}                                # spaced ellipsis
      | \b\w+\p{Cf}+\w+                                  # word with an invisible character inside
    """,
    regex.VERBOSE,
)
# What the models saw as a space, and line ends: an edit across these would delete them.
_UNSEEN = regex.compile(r"[^\x00-\uffff]|[\p{C}\p{So}\p{M}\p{Zl}\p{Zp}]")
_CONTRACTION = regex.compile(r"(?:n't|'(?:s|m|re|ve|ll|d))\b")
_NEGATIVE = regex.compile(
    r"not|cannot|(?:is|are|was|were?|do|does|dose|did|ca|wo|has|have?|had|[cw]ould|should)e?n'?t"
)
_FULL_FORMS = frozenset("not cannot is am are have has had will would us".split())
_BRITISH_FORMS = [{"learnt", "learned"}, {"spelt", "spelled"}, {"burnt", "burned"},
                  {"dreamt", "dreamed"}, {"smelt", "smelled"}, {"spoilt", "spoiled"},
                  {"toward", "towards"}, {"among", "amongst"}, {"while", "whilst"},
                  {"got", "gotten"}, {"math", "maths"}, {"practice", "practise"},
                  {"license", "licence"}, {"program", "programme"}]  # fmt: skip
_PREFERENCES = {("", "that"), ("that", "who"), ("that", "which"), ("which", "that"), ("like", "as"),
                ("who", "whom"), ("like", "such as"), ("kids", "children")}  # fmt: skip
_AMERICAN_IDIOM = regex.compile(r"on (?:\w+ ){0,3}(?:teams?|weekends?|street|campus)\b")
_VARIETY = regex.compile(r"(?<=o)u(?=r)|(?<=[iy])[sz](?=[eia])|(?<=l)l(?=ed|ing|er)")


class Guards:
    def __init__(self, document: Document, borrowed: Sequence[Span]) -> None:
        self._document = document
        literals = [Span(start=m.start(), end=m.end()) for m in _LITERAL.finditer(document.text)]
        self._untouchable = [*borrowed, *literals]
        self._names = spans_of(w for s in document.sentences for w in s.tokens if w.is_name)

    def allow(self, proposal: Proposal) -> bool:
        start, end, new = proposal.start, proposal.end, proposal.replacement
        old = self._document.plain[start:end]
        if new == old or overlaps(start, end, self._untouchable):
            return False
        if _UNSEEN.search(self._document.text, start, end):
            return False
        if old in ANYWHERE and self._document.plain[end : end + 1] == ".":  # [the govt. should]
            return False
        if new is None:
            return not overlaps(start, end, self._names)
        if overlaps(start, end, self._names) and not _keeps_its_words(old, new):
            return False
        if "s's" in new and "s's" not in old:  # "citizen's" has become "citizens's"
            return False
        if new.startswith(".") and self._document.plain[start - 1 : start] == ".":  # [7 a.m.]
            return False
        old_words, new_words = WORD.findall(old.lower()), WORD.findall(new.lower())
        return not (
            _changes_a_number(old_words, new_words)
            or _swaps_variety(old_words, new_words)
            or _contracts(old.lower(), new.lower())
            or _adds_content(old_words, new_words)
            or _loses_content(old_words, new_words)
            or _loses_negation(old_words, new_words)
            or self._is_only_style(proposal, old.lower().strip(), new.lower().strip())
        )

    def _is_only_style(self, proposal: Proposal, old: str, new: str) -> bool:
        """Choices that the corpora's annotators make, but that a teacher would not call errors."""
        following = self._document.plain[proposal.end : proposal.end + 12].lower()
        if _AMERICAN_IDIOM.match(self._document.plain, proposal.start):
            return old == "on"
        return (old, new) in _PREFERENCES or (new == "," and following.startswith(" but also"))


def _keeps_its_words(old: str, new: str) -> bool:
    """Only capitals, spacing or punctuation are gained."""
    before, after = WORD.findall(old), WORD.findall(new)
    return len(before) == len(after) and all(
        now in (was, was[0].upper() + was[1:]) for was, now in zip(before, after, strict=True)
    )


def _changes_a_number(old: list[str], new: list[str]) -> bool:
    """[two -> to]"""
    if "".join(old) == "".join(new):  # "some one", "twenty five"
        return False
    return any(like_num(word) and word not in new for word in old)


def _swaps_variety(old: list[str], new: list[str]) -> bool:
    """[colour -> color] [learnt -> learned]"""
    if len(old) != 1 or len(new) != 1 or old == new or not is_ordinary(old[0]):
        return False
    same_word = len(old[0]) > 4 and _VARIETY.sub("", old[0]) == _VARIETY.sub("", new[0])
    return same_word or {*old, *new} in _BRITISH_FORMS


def _contracts(old: str, new: str) -> bool:
    """Whether to contract is the student's choice; "its" to "it's" is still a fix."""
    if bool(_CONTRACTION.search(old)) == bool(_CONTRACTION.search(new)):
        return False
    full = new if _CONTRACTION.search(old) else old
    return not _FULL_FORMS.isdisjoint(WORD.findall(full))


def _adds_content(old: list[str], new: list[str]) -> bool:
    """[I went -> I went home]"""
    letters = "".join(old).replace("'", "")
    if letters and OSA.distance(letters, "".join(new).replace("'", "")) <= 1:
        return False
    return any(
        word.split("'")[0] not in FUNCTION_WORDS and not any(_is_form_of(word, was) for was in old)
        for word in new
    )


def _loses_content(old: list[str], new: list[str]) -> bool:
    """As in "join" to "do", or "fullof" to "full"."""
    if len(old) != 1 or len(new) != 1 or old[0].split("'")[0] in FUNCTION_WORDS:
        return False
    if is_ordinary(old[0]):
        return not _is_form_of(new[0], old[0]) and OSA.distance(old[0], new[0]) > 1
    return is_half_of(new[0], old[0])


def _loses_negation(old: list[str], new: list[str]) -> bool:
    """As in "wasent" to "was", which would say the opposite."""

    def denies(words: list[str]) -> bool:
        return any(_NEGATIVE.fullmatch(word) for word in words)

    return denies(old) and not denies(new)


def _is_form_of(word: str, original: str) -> bool:
    """A respelling, an inflection or a close relative: "becuase", "went", "quickly"."""
    closeness = OSA.normalized_similarity(word, original)
    return closeness >= (0.6 if is_ordinary(original) else 0.4) or bool(
        _lemmas(word) & _lemmas(original)
    )


def _lemmas(word: str) -> set[str]:
    return {lemma for lemmas in getAllLemmas(word).values() for lemma in lemmas}
