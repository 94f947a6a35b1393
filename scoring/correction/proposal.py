"""A possible correction, before it has been vetted."""

from dataclasses import dataclass, replace

import regex

_PIECE = regex.compile(r"\w+(?:'\w+)*|.", regex.DOTALL)


@dataclass(frozen=True)
class Proposal:
    start: int
    end: int
    replacement: str | None
    kind: str  # what made it; each kind is kept or dropped by its measured precision
    confidence: float = 0.0  # the tagger's probability for this edit
    rule_message: str = ""

    def trimmed(self, text: str) -> "Proposal":
        """Without the words that stay the same: "sad but" to "sad, but" inserts one comma."""
        if self.replacement is None:
            return self
        old, new = _PIECE.findall(text[self.start : self.end]), _PIECE.findall(self.replacement)
        start, end = self.start, self.end
        # A change of spacing alone keeps its words, or there would be nothing to point at.
        if "".join(old).replace(" ", "") != "".join(new).replace(" ", ""):
            while old and new and old[0] == new[0]:
                start += len(old.pop(0))
                new.pop(0)
            while old and new and old[-1] == new[-1]:
                end -= len(old.pop())
                new.pop()
        return replace(self, start=start, end=end, replacement="".join(new))

    def clashes_with(self, other: "Proposal") -> bool:
        both_insert = self.start == self.end == other.start == other.end
        return both_insert or (self.start < other.end and other.start < self.end)
