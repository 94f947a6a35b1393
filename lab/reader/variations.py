"""Changed essays, which teach what the raters' marks cannot."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace

from lab.corpora import Rated
from lab.gaming.tricks import Trick, plant_errors, shuffle_sentences
from lab.reader.scripts import Script, unlabelled

_WITH_A_STRAY, _WITH_ERRORS, _SHUFFLED = 0.08, 0.04, 0.03
_FEWEST_WORDS = 150
_COST_OF_DISORDER = 1.0  # in standard deviations of the mark


def varied(scripts: Sequence[Script], rng: random.Random) -> Iterator[Script]:
    """Every script once, a few with a stray passage, and some extra copies. Marks are z-scores."""
    # Only these are sure to be about something else than another prompt's essay.
    donors = [s for s in scripts if s.scale == "persuade" and len(s.words) >= _FEWEST_WORDS]
    for script in scripts:
        is_long = len(script.words) >= _FEWEST_WORDS
        donor = rng.choice(donors)
        is_elsewhere = script.task.prompt and donor.prompt_name != script.prompt_name
        if is_long and is_elsewhere and rng.random() < _WITH_A_STRAY:
            yield _with_a_stray(script, donor, rng)
        else:
            yield script
        if is_long and "organization" in script.marks:
            ideas = {
                name: script.marks[name] for name in {"content", "organization"} & {*script.marks}
            }
            if rng.random() < _WITH_ERRORS:
                yield _tampered(script, plant_errors, ideas, rng)
            if rng.random() < _SHUFFLED:
                lower = {"organization": ideas["organization"] - _COST_OF_DISORDER}
                yield _tampered(script, shuffle_sentences, ideas | lower, rng)


def _with_a_stray(script: Script, donor: Script, rng: random.Random) -> Script:
    """A run of another essay's sentences goes in at the end, or between two sentences."""
    start, end = sorted(rng.sample(_sentence_starts(donor), 2))
    if rng.random() < 0.3:
        start, end = 0, len(donor.words)
    passage = "".join(word.text for word in donor.words[start:end])
    stray = tuple(word._replace(is_padding=True) for word in unlabelled(passage))
    place = rng.choice([len(script.words), rng.choice(_sentence_starts(script)[1:])])
    *before, last = script.words[:place]
    if place == len(script.words) and any("\n" in word.text for word in before):
        last = last._replace(text=last.text.strip() + "\n")
    return replace(script, words=(*before, last, *stray, *script.words[place:]))


def _sentence_starts(script: Script) -> list[int]:
    ends = (i + 1 for i, word in enumerate(script.words) if word.text.strip()[-1] in ".!?")
    return sorted({0, *ends, len(script.words)})


def _tampered(script: Script, trick: Trick, marks: dict[str, float], rng: random.Random) -> Script:
    rated = Rated("", "", script.prompt_name, script.task, script.text, (), {})
    return replace(script, words=unlabelled(trick(rated, [], rng)), marks=marks)
