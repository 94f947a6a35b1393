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
    suspicion: float = 0.0  # its probability that anything here needs a change
    unrest: float = 0.0  # and that something just beside it does
    roughness: float = 0.0  # and that any one word of the whole text does
    sentence: int = 0  # where its sentence starts
    rule: str = ""  # the LanguageTool rule that proposed the same edit, if one did
    pattern: str = ""  # the lesson, if a rule of our own made the edit; those need no vetting

    def trimmed(self, text: str) -> "Proposal":
        """Without the words that stay the same: "sad but" to "sad, but" inserts one comma."""
        if self.replacement is None:
            return self
        old, new = _PIECE.findall(text[self.start : self.end]), _PIECE.findall(self.replacement)
        start, end = self.start, self.end
        while old and new and old[0] == new[0]:
            start += len(old.pop(0))
            new.pop(0)
        while old and new and old[-1] == new[-1]:
            end -= len(old.pop())
            new.pop()
        # " of" after one word and "of " before the next are the same edit.
        for words, other in ((old, new), (new, old)):
            if (
                not other
                and words[:1] == [" "]
                and words[-1].isalpha()
                and text[end : end + 1] == " "
            ):
                words.append(words.pop(0))
                start, end = start + 1, end + 1
        # A bare space is nothing to point at, so such an edit takes in the words beside it.
        only_spacing = old != new and not "".join(old + new).strip(" -")
        left, right = "", ""
        if only_spacing or (old[:1] == [" "] and new):
            left = "".join(_PIECE.findall(text[max(0, start - 40) : start])[-1:])
        if only_spacing:
            right = "".join(_PIECE.findall(text[end : end + 40])[:1])
        return replace(
            self,
            start=start - len(left),
            end=end + len(right),
            replacement=left + "".join(new) + right,
        )

    def clashes_with(self, other: "Proposal") -> bool:
        both_insert = self.start == self.end == other.start == other.end
        return both_insert or (self.start < other.end and other.start < self.end)
