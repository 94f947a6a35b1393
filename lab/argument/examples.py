"""PERSUADE's essays as sentences, each with its words' element labels."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lab.cache import CachedStages
from lab.corpora import TRAINING_PER_PROMPT, Rated, first_per_prompt, persuade, study_set
from lab.freshness import stage_name
from scoring.analysis import read
from scoring.argument.roles import KINDS, cues_in, layout, meanings
from scoring.text.document import overlaps, read_sentences
from scoring.text.proper import EssayProper
from scoring.text.sentences import mark_sentences
from scoring.text.words import plain
from scoring.vectors import Vectors

_WORD = re.compile(r"\S+")
_CUE_COUNT = 12_000


@dataclass(frozen=True)
class Labelled:
    key: str
    prompt: str
    cues: list[list[str]]
    layout: Vectors
    words: Vectors  # for each sentence, how many words of each kind
    meanings: Vectors | None  # for the study set only
    is_reserved: bool


def _word_kinds(text: str, elements: Sequence[tuple[str, int, int]]) -> NDArray[np.int64]:
    middles = np.array([sum(word.span()) // 2 for word in _WORD.finditer(text)])
    kinds = np.full(len(middles), len(KINDS))
    for name, start, end in elements:
        kind = name.lower().replace("concluding statement", "conclusion")
        if kind in KINDS:
            kinds[(start <= middles) & (middles < end)] = KINDS.index(kind)
    return kinds


def load(corpora: Path, stages: CachedStages) -> list[Labelled]:
    studied = [rated for rated in study_set(corpora) if rated.corpus == "persuade"]
    encoded = {rated.key for rated in studied}
    reserved = encoded - {rated.key for rated in first_per_prompt(studied, TRAINING_PER_PROMPT)}
    options = {"dtype": {"essay_id_comp": str}, "index_col": "essay_id_comp"}
    originals = pd.read_csv(corpora / "persuade/essays.csv.gz", **options).full_text
    table = pd.read_csv(corpora / "persuade/elements.csv.gz", **options)
    elements = defaultdict(list)
    for key, *element in table[["discourse_type", "discourse_start", "discourse_end"]].itertuples():
        elements[key].append(tuple(element))

    def surface(rated: Rated) -> tuple[list[list[str]], Vectors, Vectors]:
        proper = EssayProper.of(rated.text)
        sentences = read_sentences(mark_sentences(stages.parser.nlp.make_doc(plain(proper.text))))
        # Filling in placeholders moves characters but not words, so labels travel by word.
        places = [word.span() for word in _WORD.finditer(rated.text)]
        kept = [not overlaps(*place, proper.set_aside) for place in places]
        openings = [proper.origins[sentence.start][0] for sentence in sentences[1:]]
        rows = np.searchsorted(openings, [start for start, _ in places], side="right")
        words = np.zeros((len(sentences), len(KINDS) + 1), np.float32)
        np.add.at(words, (rows, _word_kinds(originals[rated.key], elements[rated.key])), kept)
        return [cues_in(sentence.text) for sentence in sentences], layout(sentences), words

    def label(rated: Rated) -> Labelled:
        text = EssayProper.of(rated.text).text
        encodings = meanings(read(stages, text)) if rated.key in encoded else None
        found = stages.remember(stage_name(__name__, "parser"), rated.text, lambda: surface(rated))
        return Labelled(rated.key, rated.prompt_name, *found, encodings, rated.key in reserved)

    return list(map(label, persuade(corpora)))


def common_cues(essays: Sequence[Labelled]) -> list[str]:
    """Ranked by use under a middling prompt, so that no topic's own words get in."""
    uses: dict[str, Counter[str]] = defaultdict(Counter)
    for essay in essays:
        uses[essay.prompt].update({cue for cues in essay.cues for cue in cues})
    counts = pd.DataFrame(
        {prompt: dict(found.most_common(40_000)) for prompt, found in uses.items()}
    )
    return list(counts.fillna(0).quantile(0.4, axis=1).sort_index().nlargest(_CUE_COUNT).index)
