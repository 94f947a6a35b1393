"""Model-written classroom sentences. An error is set as [wrong>right|another right way]."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from scoring.correction.apply import corrected_text
from scoring.feedback import Correction

_ERROR = re.compile(r"\[([^\]>]*)>([^\]]*)\]")


@dataclass(frozen=True)
class WrittenSentence:
    kind: str
    text: str
    fixed: tuple[str, ...]  # every right way to write it; none if it is sound

    def is_met_by(self, corrections: Sequence[Correction]) -> bool:
        """Its error is mended and nothing else is changed, or it is sound and has no mark."""
        return (
            corrected_text(self.text, corrections) in self.fixed if self.fixed else not corrections
        )


def written(name: str) -> list[WrittenSentence]:
    sentences, kind = [], ""
    for line in (Path(__file__).parent / f"cases/{name}.txt").read_text("utf-8").splitlines():
        if line.startswith("# "):
            kind = line[2:]
        elif error := _ERROR.search(line):
            start, end = line[: error.start()], line[error.end() :]
            fixed = tuple(start + right + end for right in error[2].split("|"))
            sentences.append(WrittenSentence(kind, start + error[1] + end, fixed))
        else:
            sentences.append(WrittenSentence(kind, line, ()))
    return sentences
