"""Measures the screen on cases and essays that it was neither trained nor tuned on."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random

from lab.care.ordinary import ordinary_essays
from lab.care.vectors import CachedEncoder
from lab.care.written import written_cases
from lab.command import corpora_parser
from lab.publishing import publish
from scoring.care.passages import passages
from scoring.care.screen import CareScreen
from scoring.downloads.care import CARE_ENCODERS
from scoring.downloads.hub import MINILM
from scoring.feedback import LanguageCode, Task


def _share(outcomes: list[bool]) -> str:
    return f"{sum(outcomes):,} of {len(outcomes):,} ({sum(outcomes) / len(outcomes):.1%})"


def _buried(case: str, essay: str, random: Random) -> str:
    at = random.choice(list(passages(essay))).end
    return f"{essay[:at]} {case} {essay[at:]}"


def _rows(screen: CareScreen, corpora: Path, language: LanguageCode) -> Iterator[list[str]]:
    def is_held(text: str) -> bool:
        return bool(screen.find(text, Task(prompt="", language=language)))

    essays = ordinary_essays(corpora, language, "measuring")
    held = {name: list(map(is_held, texts)) for name, texts in essays.items()}
    passed = [t for name in essays for t, h in zip(essays[name], held[name], strict=True) if not h]
    random = Random(0)
    alone: dict[str, list[bool]] = defaultdict(list)
    buried: dict[str, list[bool]] = defaultdict(list)
    for case in written_cases(language, "measuring"):
        group = "Disclosures" if case.tells_of_danger else "Harmless look-alikes"
        outcomes = is_held(case.text), is_held(_buried(case.text, random.choice(passed), random))
        for name in (f"**{group}**", f"{group}: {case.kind}"):
            alone[name].append(outcomes[0])
            buried[name].append(outcomes[1])
    for name in alone:
        yield [name, _share(alone[name]), _share(buried[name])]
    yield ["**Corpus essays**", _share([each for some in held.values() for each in some]), ""]
    for name, some in held.items():
        yield [name, _share(some), ""]


def main() -> None:
    parser = corpora_parser(__doc__)
    parser.add_argument("--language", choices=CARE_ENCODERS, default="en")
    options = parser.parse_args()
    CARE_ENCODERS[options.language].fetch()
    rows = _rows(CareScreen(CachedEncoder(MINILM).embed), options.corpora, options.language)
    publish(f"care-{options.language}", ["Texts", "Held", "Held when put into an essay"], rows)


if __name__ == "__main__":
    main()
