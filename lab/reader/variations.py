"""Changed essays, which teach what the raters' marks cannot."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace

from lab.corpora import Rated
from lab.gaming.tricks import Trick, plant_errors, shuffle_sentences
from lab.reader.pairs import as_filler, fillers
from lab.reader.scripts import LabelledWord, Script, unlabelled

_WITH_A_STRAY, _WITH_FILLER, _WITH_ERRORS, _SHUFFLED = 0.08, 0.12, 0.04, 0.03
_FEWEST_WORDS = 150
_COST_OF_DISORDER = 1.0  # in standard deviations of the mark


def varied(scripts: Sequence[Script]) -> Iterator[Script]:
    """Every script once, some with padding that earns nothing, and a few changed copies.

    Marks are z-scores. Each script has a random source of its own, so that a run can resume after
    a change to how others are read.
    """
    # Only these are sure to be about something else than another prompt's essay.
    donors, filler = [script for script in scripts if script.scale == "persuade"], fillers()
    for script in scripts:
        rng = random.Random(script.key)
        if len(script.words) < _FEWEST_WORDS:
            yield script
            continue
        donor = rng.choice(donors)
        is_elsewhere = script.task.prompt and donor.prompt_name != script.prompt_name
        if is_elsewhere and rng.random() < _WITH_A_STRAY:
            yield _with_a_stray(script, donor, rng)
        elif script.prompt_name in filler and rng.random() < _WITH_FILLER:
            yield _with_filler(script, filler[script.prompt_name] * 3 + filler["any"], rng)
        else:
            yield script
        if "organization" in script.marks:
            ideas = {
                n: mark for n, mark in script.marks.items() if n in ("content", "organization")
            }
            if rng.random() < _WITH_ERRORS:
                yield _tampered(script, plant_errors, ideas, rng)
            if rng.random() < _SHUFFLED:
                lower = {"organization": ideas["organization"] - _COST_OF_DISORDER}
                yield _tampered(script, shuffle_sentences, ideas | lower, rng)


def _with_a_stray(script: Script, donor: Script, rng: random.Random) -> Script:
    """A run of another essay's sentences, or all of it."""
    start, end = sorted(rng.sample(_sentence_starts(donor), 2))
    passage = donor.words if rng.random() < 0.3 else donor.words[start:end]
    stray = [LabelledWord(word.text, worth="stray") for word in passage]
    return _inserted(script, stray, rng, at_the_end=rng.random() < 0.5)


def _with_filler(script: Script, passages: Sequence[str], rng: random.Random) -> Script:
    for passage in rng.sample(passages, rng.randint(1, 3)):
        spoiled = _played(plant_errors, passage, script, rng) if rng.random() < 0.3 else passage
        script = _inserted(script, as_filler(unlabelled(spoiled)), rng, at_the_end=False)
    return script


def _inserted(
    script: Script, passage: Sequence[LabelledWord], rng: random.Random, *, at_the_end: bool
) -> Script:
    place = len(script.words) if at_the_end else rng.choice(_sentence_starts(script)[1:])
    *before, last = script.words[:place]
    if at_the_end and any("\n" in word.text for word in before):
        last = last._replace(text=last.text.strip() + "\n")
    # After a paragraph it makes a paragraph, and inside one it does not.
    ending = passage[-1]._replace(text=passage[-1].text.strip() + last.text[-1])
    return replace(script, words=(*before, last, *passage[:-1], ending, *script.words[place:]))


def _sentence_starts(script: Script) -> list[int]:
    ends = (i + 1 for i, word in enumerate(script.words) if word.text.strip()[-1] in ".!?")
    return sorted({0, *ends, len(script.words)})


def _tampered(script: Script, trick: Trick, marks: dict[str, float], rng: random.Random) -> Script:
    words = unlabelled(_played(trick, script.text, script, rng))
    return replace(script, key=f"{script.key} {trick.__name__}", words=words, marks=marks)


def _played(trick: Trick, text: str, script: Script, rng: random.Random) -> str:
    return trick(Rated("", "", script.prompt_name, script.task, text, (), {}), [], rng)
