"""What a revision did to a draft: what it wrote, and what it only cut."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from rapidfuzz.distance import Indel

from scoring.feedback import Span

_TOKEN = re.compile(r"\w+|\n|[^\w\s]")
_CHANCE_MATCH = 2  # tokens: so few in common, between two long changes, mean nothing
_LONGEST_CORRECTION = 2  # words: a change of no more than these says nothing new
_RESPELT = 0.8  # nor does one that keeps this share of its letters
_PHRASE = 4  # words in a row that the draft had already were moved or pasted, and are not new


@dataclass(frozen=True)
class _Hunk:
    old: Span
    removed: int  # words
    added: int  # words
    written: int  # words, marks and line breaks
    new_at: tuple[int, ...]  # where each new word starts in the revision

    @property
    def cut(self) -> int:
        """Words removed with less than half as many put in their place."""
        return self.removed - self.added if 2 * self.added < self.removed else 0


@dataclass(frozen=True)
class Rewriting:
    before: str
    hunks: tuple[_Hunk, ...]

    @staticmethod
    @lru_cache(maxsize=8)
    def between(before: str, after: str) -> "Rewriting":
        old, new = list(_TOKEN.finditer(before)), list(_TOKEN.finditer(after))
        fresh = _new_words(_words(old), _words(new))
        hunks = []
        for first, last, start, end in _changes([t[0] for t in old], [t[0] for t in new]):
            gone, put = old[first:last], new[start:end]
            new_at = tuple(token.start() for token in put if token.start() in fresh)
            gap = old[first - 1].end() if first else 0
            hunks.append(
                _Hunk(
                    old=Span(
                        start=gone[0].start() if gone else gap, end=gone[-1].end() if gone else gap
                    ),
                    removed=len(_words(gone)),
                    added=len(_words(put)),
                    written=len(put),
                    new_at=() if _is_correction(gone, put) else new_at,
                )
            )
        return Rewriting(before, tuple(hunks))

    @property
    def cut(self) -> int:
        return sum(hunk.cut for hunk in self.hunks)

    @property
    def share_cut(self) -> float:
        return self.cut / max(1, len(self.before.split()))

    @property
    def written(self) -> int:
        """Not counting what merely patches the edge of a cut."""
        return sum(hunk.written for hunk in self.hunks if not hunk.cut)

    def new_words(self, within: Span | None = None) -> int:
        """`within` is a passage of the revision."""
        places = (place for hunk in self.hunks for place in hunk.new_at)
        return sum(within is None or within.start <= place < within.end for place in places)

    def touches(self, passage: Span) -> bool:
        return bool(self._at(passage))

    def cuts(self, passage: Span, *, is_surplus: bool) -> bool:
        """Taking out a surplus word, and no more, mends it."""
        allowed = len(self.before[passage.start : passage.end].split()) if is_surplus else 0
        return any(hunk.cut > allowed for hunk in self._at(passage))

    def in_paragraph_of(self, passage: Span) -> "Rewriting":
        start = self.before.rfind("\n", 0, passage.start) + 1
        end = f"{self.before}\n".index("\n", min(passage.end, len(self.before)))
        return replace(self, hunks=self._at(Span(start=start, end=end)))

    def _at(self, passage: Span) -> tuple[_Hunk, ...]:
        """An insertion stands at the end of a word, one space before the next."""
        start, end = passage.start - 1, passage.end
        return tuple(hunk for hunk in self.hunks if hunk.old.start <= end and start <= hunk.old.end)


def _changes(old: list[str], new: list[str]) -> list[tuple[int, int, int, int]]:
    """Each change's first and last token in the draft, then in the revision."""
    found: list[tuple[int, int, int, int]] = []
    for step in Indel.opcodes(old, new):
        if step.tag == "equal":
            continue
        first, last, start, end = step.src_start, step.src_end, step.dest_start, step.dest_end
        if found:
            between = first - found[-1][1]
            longest = max(last - first, found[-1][1] - found[-1][0])
            if between == 0 or between <= _CHANCE_MATCH < longest:
                first, _, start, _ = found.pop()
        found.append((first, last, start, end))
    return found


def _is_correction(gone: list[re.Match[str]], put: list[re.Match[str]]) -> bool:
    old, new = (" ".join(token[0] for token in tokens).casefold() for tokens in (gone, put))
    is_brief = len(_words(put)) <= _LONGEST_CORRECTION
    return is_brief or Indel.normalized_similarity(old, new) >= _RESPELT


def _words(tokens: list[re.Match[str]]) -> list[re.Match[str]]:
    return [token for token in tokens if token[0][0].isalnum()]


def _new_words(old: list[re.Match[str]], new: list[re.Match[str]]) -> set[int]:
    def phrases(words: list[re.Match[str]]) -> list[tuple[str, ...]]:
        lower = [word[0].casefold() for word in words]
        return [tuple(lower[i : i + _PHRASE]) for i in range(len(lower) - _PHRASE + 1)]

    known = set(phrases(old))
    starts = [i for i, phrase in enumerate(phrases(new)) if phrase in known]
    reused = {start + offset for start in starts for offset in range(_PHRASE)}
    return {word.start() for index, word in enumerate(new) if index not in reused}
