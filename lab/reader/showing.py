"""A script as the arrays that the network is shown."""

from itertools import accumulate

import numpy as np

from lab.reader.lessons import UNKNOWN, Showing
from lab.reader.scripts import Script
from scoring.reader.heads import MARKS, OWN, PROMPT
from scoring.reader.pieces import Cutter
from scoring.text.borrowing import find_borrowed, find_repeats
from scoring.vectors import Vectors

_LEAST_OWN_SHARE = 0.25  # raters give credit for a copy of the reading, and the reader must not


def shown(script: Script, cutter: Cutter, expected: float, weights: dict[str, float]) -> Showing:
    """`weights` says how much each of its marks counts."""
    text = script.text
    essay = cutter.cut(text, (*find_borrowed(text, script.task), *find_repeats(text)))
    pieces = cutter.with_prompt(script.task.prompt, essay)
    ends = list(accumulate(len(word.text) for word in script.words))
    by_word = np.array([word[1:] for word in script.words], np.int8)
    labels = by_word[np.searchsorted(ends, pieces.places, "right")]
    labels[pieces.origins == PROMPT] = UNKNOWN
    is_a_copy = np.mean(essay.origins == OWN) < _LEAST_OWN_SHARE
    return Showing(
        pieces.ids.astype(np.uint16),
        pieces.origins.astype(np.int8),
        labels,
        expected,
        0,
        _by_mark(script.marks),
        _by_mark({} if is_a_copy else weights),
        looseness=0.0,
        answers=script.answers if script.task.prompt else UNKNOWN,
        muddled=script.muddled,
    )


def _by_mark(values: dict[str, float]) -> Vectors:
    return np.array([values.get(name, 0) for name in (*MARKS, "overall")], np.float32)
