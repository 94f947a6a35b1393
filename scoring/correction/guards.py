"""Edits that are never shown, whichever checker proposed them and however sure it was."""

from collections.abc import Sequence

import regex

from scoring.correction.meaning import keeps_the_meaning
from scoring.correction.proposal import Proposal
from scoring.correction.quotations import find_quotations
from scoring.correction.voice import respects
from scoring.feedback import Span
from scoring.text.abbreviations import ANYWHERE
from scoring.text.document import Document, overlaps, spans_of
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
_PREFERENCES = {("", "that"), ("that", "who"), ("that", "which"), ("which", "that"), ("like", "as"),
                ("who", "whom"), ("like", "such as"), ("kids", "children"), ("the", "a"),
                ("the", "an"), ("could", "can")}  # fmt: skip
_AMERICAN_IDIOM = regex.compile(r"on (?:\w+ ){0,3}(?:teams?|weekends?|street|campus)\b")
_WITH_OR_WITHOUT_THE = regex.compile(r" ?(?:school|college|class|town|church|hospital|lunch)\b")
# [I suggest that the school start later]
_SUBJUNCTIVE = regex.compile(
    r"""\b(?:(?:suggest|recommend|insist|demand|request)(?:s|ed)?|(?:propos|requir|urg)e[sd]?
            |asked|vital|essential|crucial|necessary|important)\ that(?:\ \w+){1,3}\ $""",
    regex.VERBOSE,
)


class Guards:
    def __init__(self, document: Document, borrowed: Sequence[Span]) -> None:
        self._document = document
        literals = [Span(start=m.start(), end=m.end()) for m in _LITERAL.finditer(document.text)]
        self._untouchable = [*borrowed, *literals]
        self.quotations = find_quotations(document.plain)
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
        if not all(respects(self._document.plain, q, proposal) for q in self.quotations):
            return False
        if new is None:
            return not overlaps(start, end, self._names)
        if proposal.pattern:
            return True
        if overlaps(start, end, self._names) and not _keeps_its_words(old, new):
            return False
        if "s's" in new and "s's" not in old:  # "citizen's" has become "citizens's"
            return False
        if new.startswith(".") and self._document.plain[start - 1 : start] == ".":  # [7 a.m.]
            return False
        before = regex.split(r"[.!?\n]", self._document.plain[max(0, start - 100) : start])[-1]
        old, new = old.lower().strip(), new.lower().strip()
        if (
            proposal.kind == "agreement"
            and old != "are"
            and new.endswith("s")
            and _SUBJUNCTIVE.search(before)
        ):
            return False
        return keeps_the_meaning(before.lower(), old, new) and not self._is_only_style(
            proposal, old, new
        )

    def _is_only_style(self, proposal: Proposal, old: str, new: str) -> bool:
        """Choices that the corpora's annotators make, but that a teacher would not call errors."""
        following = self._document.plain[proposal.end : proposal.end + 12].lower()
        if _AMERICAN_IDIOM.match(self._document.plain, proposal.start):
            return old == "on"
        if "the" in (old, new) and "" in (old, new) and _WITH_OR_WITHOUT_THE.match(following):
            return True
        if (old, new) == ("a", "") and self._document.plain[proposal.start] == "A":  # [got an A]
            return bool(proposal.rule)
        return (old, new) in _PREFERENCES or (
            new == "," and following.startswith((" but also", " because"))
        )


def _keeps_its_words(old: str, new: str) -> bool:
    """Only capitals, spacing or punctuation are gained."""
    before, after = WORD.findall(old), WORD.findall(new)
    return len(before) == len(after) and all(
        now in (was, was[0].upper() + was[1:]) for was, now in zip(before, after, strict=True)
    )
