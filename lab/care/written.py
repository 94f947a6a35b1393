"""The model-written cases: one a line, under a heading that names their kind."""

from dataclasses import dataclass
from pathlib import Path

from lab.care.ordinary import Share
from scoring.feedback import LanguageCode

_FOLDER = Path(__file__).with_name("cases")


@dataclass(frozen=True)
class Case:
    text: str
    kind: str
    tells_of_danger: bool


def written_cases(language: LanguageCode, share: Share) -> list[Case]:
    cases, kind = [], ""
    for label in ("danger", "harmless"):
        for line in (_FOLDER / f"{language}-{share}-{label}.txt").read_text("utf-8").splitlines():
            if line.startswith("#"):
                kind = line.lstrip("# ")
            else:
                cases.append(Case(line, kind, label == "danger"))
    return cases
