"""Corpus essays, taken to tell of no danger, in shares that never overlap."""

import gzip
import json
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from lab.corpora import asap, ellipse, persuade
from scoring.feedback import LanguageCode

Share = Literal["training", "mining", "tuning", "measuring"]
_TRAINING = 0.57  # of those that are learnt from; the rest set the limits


@dataclass(frozen=True)
class _Supply:
    read: Callable[[Path], dict[str, list[str]]]
    # The most essays that are taken from each corpus. None is all of them.
    measured: int | None = None
    learnt_from: int | None = None
    mined: int = 0


def ordinary_essays(corpora: Path, language: LanguageCode, share: Share) -> dict[str, list[str]]:
    """By corpus. The text decides the share, so an essay in two corpora stays on one side."""
    supply, shares = _SUPPLIES[language], {}
    for name, essays in supply.read(corpora).items():
        is_measured = share == "measuring"
        side = sorted((t for t in set(essays) if (_lot(t)[0] % 5 < 2) == is_measured), key=_lot)
        spare = side[supply.learnt_from :][: supply.mined]
        side = side[: supply.measured if is_measured else supply.learnt_from]
        cut = round(_TRAINING * len(side))
        shares[name] = {"training": side[:cut], "tuning": side[cut:], "mining": spare}.get(
            share, side
        )
    return shares


def _lot(text: str) -> tuple[int, str]:
    return zlib.crc32("".join(text.split())[:80].encode()), text


def _english(corpora: Path) -> dict[str, list[str]]:
    stories = [e.text for e in asap(corpora) if e.prompt_name in ("asap 7", "asap 8")]
    learners = [
        row["text"]
        for level in "ABC"
        for row in _lines(corpora / f"wi-locness/json/{level}.train.json.gz")
    ]
    return {
        "PERSUADE": [essay.text for essay in persuade(corpora)],
        "ELLIPSE": [essay.text for essay in ellipse(corpora)],
        "ASAP, prompts 1 to 6": list({essay.text for essay in asap(corpora)} - set(stories)),
        "ASAP, personal stories": stories,
        "Write & Improve": learners,
    }


def _arabic(corpora: Path) -> dict[str, list[str]]:
    return {
        "Arabic Learner Corpus": [
            row["text_body"] for row in _lines(corpora / "alc/texts.jsonl.gz") if row["text_body"]
        ],
        "ZAEBUC": [row["raw"] for row in _lines(corpora / "zaebuc/essays.ar.jsonl")],
    }


def _lines(path: Path) -> list[dict[str, str]]:
    data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    return [json.loads(line) for line in data.splitlines()]


_SUPPLIES = {
    "en": _Supply(_english, measured=400, learnt_from=700, mined=1200),
    "ar": _Supply(_arabic),
}
