"""Corrected sentences from W&I+LOCNESS and FCE, as words and word-level edits."""

import gzip
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language

from scoring.text.sentences import mark_sentences

# Every sixteenth run of sentences is held out, so that essays mostly stay on one side.
_RUN, _HOLD_OUT_EVERY = 50, 16

CharacterEdit = tuple[int, int, str | None]


@dataclass(frozen=True)
class WordEdit:
    start: int
    end: int
    words: tuple[str, ...] | None  # None: the annotator marked a fault and gave no fix
    kind: str = ""


@dataclass(frozen=True)
class CorrectedSentence:
    words: tuple[str, ...]
    edits: tuple[WordEdit, ...]


def read_m2(path: Path) -> list[CorrectedSentence]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
        blocks = file.read().strip().split("\n\n")
    examples = []
    for block in blocks:
        sentence, *lines = block.split("\n")
        edits = []
        for line in lines:
            span, kind, fix = line[2:].split("|||")[:3]
            if kind != "noop":
                start, end = map(int, span.split())
                edits.append(
                    WordEdit(start, end, None if kind == "UNK" else tuple(fix.split()), kind)
                )
        examples.append(CorrectedSentence(tuple(sentence[2:].split()), tuple(edits)))
    return examples


def write_and_improve(corpora: Path) -> tuple[list[CorrectedSentence], list[CorrectedSentence]]:
    """W&I's training sentences, split into those to train on and those to tune on."""
    train: list[CorrectedSentence] = []
    tune: list[CorrectedSentence] = []
    for level in "ABC":
        examples = read_m2(corpora / f"wi-locness/m2/{level}.train.gold.bea19.m2.gz")
        for index, example in enumerate(examples):
            (train if (index // _RUN) % _HOLD_OUT_EVERY else tune).append(example)
    return train, tune


def fce(corpora: Path) -> list[CorrectedSentence]:
    nlp = spacy.blank("en")
    with gzip.open(corpora / "fce/fce.train.json.gz", "rt", encoding="utf-8") as file:
        lines = [*file, *(corpora / "fce/fce.dev.json").read_text("utf-8").splitlines()]
    answers = map(json.loads, lines)
    return [
        example
        for answer in answers
        for example in _by_sentence(nlp, answer["text"], answer["edits"][0][1])
    ]


def _by_sentence(nlp: Language, text: str, edits: list[list[Any]]) -> Iterator[CorrectedSentence]:
    for sentence in mark_sentences(nlp.make_doc(text)).sents:
        if places := [(t.idx, t.idx + len(t)) for t in sentence if not t.is_space]:
            found = word_edits(
                nlp, text, places, [(start, end, fix) for start, end, fix, _ in edits]
            )
            yield CorrectedSentence(tuple(text[start:end] for start, end in places), found)


def word_edits(
    nlp: Language, text: str, places: Sequence[tuple[int, int]], edits: Iterable[CharacterEdit]
) -> tuple[WordEdit, ...]:
    """The edits that fall in one sentence, whose words stand at `places` in the text."""
    found: list[WordEdit] = []
    for start, end, fix in edits:
        if start < places[0][0] or end > places[-1][1]:
            continue
        first = sum(word_end <= start for _, word_end in places)
        last = max(first, sum(word_start < end for word_start, _ in places))
        words = None
        if fix is not None:
            if last > first:  # an edit inside a word grows to the whole word
                fix = text[places[first][0] : start] + fix + text[end : places[last - 1][1]]
            words = tuple(word.text for word in nlp.make_doc(fix) if not word.is_space)
        if not found or first >= found[-1].end:
            found.append(WordEdit(first, last, words))
    return tuple(found)


def applied(words: Sequence[str], edits: Sequence[WordEdit]) -> list[str]:
    result = list(words)
    for edit in reversed(edits):
        if edit.words is not None:
            result[edit.start : edit.end] = edit.words
    return result
