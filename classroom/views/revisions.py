"""What changed between two drafts, and what got better."""

import re
from collections import Counter
from typing import Literal

from rapidfuzz.distance import Indel

from classroom.exporting.contents import Handback
from classroom.marking.markbook import Work, final_marks
from scoring.feedback import Value
from scoring.wording import CATEGORY_NAMES, TRAIT_NAMES

_TOKEN = re.compile(r"\w+|\s+|[^\w\s]")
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


def improvements(before: tuple[Work, Handback], after: tuple[Work, Handback]) -> list[str]:
    """Sentences for the student about two released drafts. They name a score only if it shows."""
    old, new = (
        final_marks(work.scores, work.rubric, work.release.edits) if work.release else {}
        for work in (before[0], after[0])
    )
    gained = [key for key in new if key in old and new[key].score - old[key].score >= _A_REAL_GAIN]
    found = [f"{TRAIT_NAMES[key]} got stronger." for key in gained if key != "overall"]
    if "overall" in gained and after[1].scores and old["overall"].long != new["overall"].long:
        found.insert(0, f"Your score went from {old['overall'].long} to {new['overall'].long}.")
    earlier, later = (Counter(c.category for c in h.highlights) for h in (before[1], after[1]))
    if "overall" in new:
        found += [
            f"{CATEGORY_NAMES[kind]}: from {earlier[kind]} to {later[kind] or 'none'} to check."
            for kind in earlier - later
        ]
    return found
