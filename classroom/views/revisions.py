"""What changed between two drafts, and what got better."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

import regex
from rapidfuzz.distance import Indel

from classroom.exporting.contents import Handback
from classroom.marking.markbook import Work, final_marks
from classroom.storage.records import Aspect
from scoring.advice.progress import mended
from scoring.advice.rewriting import Rewriting
from scoring.feedback import CATEGORIES, Value
from scoring.wording import CATEGORY_NAMES, TRAIT_NAMES

_TOKEN = regex.compile(r"\w+|\s+|[^\w\s]")  # here a word takes in its vowel marks
_A_REAL_GAIN = 0.15  # on 1–6


class Change(Value):
    kind: Literal["equal", "insert", "delete"]
    text: str


def changes(before: str, after: str) -> list[Change]:
    """The equal and deleted pieces make up `before`; the equal and inserted ones, `after`."""
    old, new = _TOKEN.findall(before), _TOKEN.findall(after)
    pieces: list[tuple[str, str]] = []
    removed = added = ""
    for step in Indel.opcodes(old, new):
        source = "".join(old[step.src_start : step.src_end])
        target = "".join(new[step.dest_start : step.dest_end])
        # A space that two rewritten words happen to share would chop the change into confetti.
        if step.tag != "equal" or (source == " " and (removed or added)):
            removed, added = removed + source, added + target
        else:
            pieces += [("delete", removed), ("insert", added), ("equal", source)]
            removed = added = ""
    pieces += [("delete", removed), ("insert", added)]
    return [Change.model_validate({"kind": kind, "text": text}) for kind, text in pieces if text]


def to_compare(drafts: Sequence[Work]) -> list[Work]:
    """The last draft that had feedback, or else the one before, and then the newest.

    Never from a draft that tells of harm: its words would be struck out as if they were an error.
    """
    earlier = [work for work in drafts[:-1] if not work.needs_care]
    start = [work for work in earlier if work.release] or earlier
    return [start[-1], drafts[-1]] if start else []


def improvements(before: tuple[Work, Handback], after: tuple[Work, Handback]) -> list[str]:
    """Sentences for the student about two released drafts. They name a score only if it shows.

    Cutting a weak passage can raise a score, so only what was fixed or added is praised.
    Telling of harm is never praised, and nor is taking it back.
    """
    if before[0].needs_care or after[0].needs_care:
        return []
    old, new = (
        final_marks(work.scores, work.rubric, work.release.edits) if work.release else {}
        for work in (before[0], after[0])
    )
    change = Rewriting.between(before[1].text, after[1].text)
    # An English draft with no score is no real attempt. Arabic is corrected but never scored.
    flags = after[0].scores.flags if after[0].scores else ()
    is_an_attempt = "overall" in new or "language_not_scored" in flags
    fixed = _fixed(before[1], after[1], change) if is_an_attempt else []
    gained = [key for key in new if key in old and new[key].score - old[key].score >= _A_REAL_GAIN]
    earned = [key for key in gained if _is_earned(key, change, fixed_slips=bool(fixed))]
    found = [f"{TRAIT_NAMES[key]} got stronger." for key in earned if key != "overall"]
    if "overall" in earned and after[1].scores and old["overall"].long != new["overall"].long:
        found.insert(0, f"Your score went from {old['overall'].long} to {new['overall'].long}.")
    return found + fixed


def _is_earned(aspect: Aspect, change: Rewriting, *, fixed_slips: bool) -> bool:
    if change.written <= change.cut:
        return False
    if aspect == "content":
        return change.new_words() > change.cut
    return fixed_slips or aspect != "conventions"


def _fixed(before: Handback, after: Handback, change: Rewriting) -> list[str]:
    left = Counter(slip.category for slip in after.highlights)
    counts = {
        kind: mended([s for s in before.highlights if s.category == kind], left[kind], change)
        for kind in CATEGORIES
    }
    return [
        f"{CATEGORY_NAMES[kind]}: {count} fixed, {left[kind] or 'none'} left to check."
        for kind, count in counts.items()
        if count
    ]
