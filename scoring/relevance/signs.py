"""Narrative, description, dialogue or argument: the types that an essay shows."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from scoring.feedback import TextType
from scoring.text.document import Sentence

# [Sam: Not again.] [She said, "Wait."]
_TURN = re.compile(r"""^\s*(?:[-–—"«]|\w++(?: \w++){0,2} ?:)|[:,] ?["«]""")
TYPES_WITH_SIGNS = frozenset(["narrative", "description", "dialogue", "argument"])
_FEWEST_TURNS, _LEAST_TURN_SHARE = 2, 0.2
# Per 100 words.
_EVENTS, _QUALITIES, _ARGUING = 3.5, 6.0, 0.8


@dataclass(frozen=True)
class Signs:
    words: int
    sentences: int
    turns: int  # sentences set out as speech
    events: int  # verbs in the past
    qualities: int  # adjectives
    arguing: int  # words of opinion, obligation and cause
    speaking: int  # verbs such as "ask"

    @classmethod
    def of(cls, sentences: Sequence[Sentence], **counts: int) -> "Signs":
        words = sum(len(sentence.words) for sentence in sentences)
        turns = sum(bool(_TURN.search(sentence.text)) for sentence in sentences)
        return cls(words, len(sentences), turns, **counts)

    def text_types(self) -> frozenset[TextType]:
        """Each has its own test, as in the paper, since a story may also be a dialogue."""
        hundreds = max(1, self.words) / 100
        # A script names its speakers, and so needs no verb of speaking.
        spoken_share = _LEAST_TURN_SHARE * (1 if self.speaking else 2)
        shown: dict[TextType, bool] = {
            "narrative": self.events >= _EVENTS * hundreds,
            "description": self.qualities >= _QUALITIES * hundreds
            and self.qualities > 3 * self.arguing,
            "dialogue": self.turns >= max(_FEWEST_TURNS, spoken_share * self.sentences),
            "argument": self.arguing >= _ARGUING * hundreds
            and self.events < 2 * _EVENTS * hundreds,
        }
        return frozenset(name for name, is_shown in shown.items() if is_shown)
