"""What the papers' systems read besides the product's features, cached for each essay."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, TypeVar

import numpy as np
import pandas as pd
import spacy
import torch
from spacy.language import Language
from tqdm import tqdm
from transformers import AutoModel, AutoTokenizer

from lab.cache import CachedStages
from lab.freshness import stage_name
from scoring.correction.apply import tagged_text
from scoring.downloads.spacy_model import pipeline_in, spacy_part
from scoring.text.sentences import mark_sentences
from scoring.text.words import plain
from scoring.vectors import Vectors

T = TypeVar("T")
DISTILBERT = "distilbert/distilbert-base-uncased"
_MARKER = re.compile(r"(<corr> [MRU]:|</corr>)")
_WORD_VECTORS = spacy_part(
    "spaCy's word vectors",
    "en_core_web_md",
    "7f17980c348cfb26040533a7f94aa228740375c5645256b1861a52a546f14a6c",
)


def with_distilbert(stages: CachedStages, table: pd.DataFrame) -> pd.DataFrame:
    return table.assign(distilbert=_each(stages, "distilbert 1", table.text, _max_pooled))


def with_word_ids(stages: CachedStages, table: pd.DataFrame) -> tuple[pd.DataFrame, Vectors]:
    """Lemmas and punctuation, as rows of the vectors. Row 0 is padding, and 1 an unknown word."""

    def lemmas(text: str) -> list[str]:
        return [t.lemma_.lower() for t in stages.parse(plain(text)) if t.is_alpha or t.is_punct]

    essays = _each(stages, "lemmas 1", table.text, lemmas)
    vocabulary = spacy.vocab.Vocab().from_disk(pipeline_in(_WORD_VECTORS) / "vocab")
    known = sorted(filter(vocabulary.has_vector, {word for essay in essays for word in essay}))
    rows = {word: row for row, word in enumerate(known, 2)}
    vectors = np.array([vocabulary.get_vector(word) for word in known], np.float32)
    ids = [[rows.get(word, 1) for word in essay] for essay in essays]
    return table.assign(word_ids=ids), np.pad(vectors, ((2, 0), (0, 0)))


def with_tags(stages: CachedStages, table: pd.DataFrame, prompts: dict[str, str]) -> pd.DataFrame:
    def tags(texts: Iterable[str]) -> list[list[list[str]]]:
        return _each(stages, "tags 1", texts, lambda text: penn_tags(stages.parser.nlp, text))

    return table.assign(
        tags=tags(table.text),
        corrected_tags=tags(map(tagged_text, table.text, table.corrections)),
        prompt_tags=tags(table.prompt.map(prompts)),
    )


def penn_tags(nlp: Language, text: str) -> list[list[str]]:
    """Each sentence's tags. A correction's markers are tokens of their own, unseen by spaCy."""
    bare, markers = "", []
    for index, piece in enumerate(_MARKER.split(plain(text))):
        if index % 2:
            markers.append((len(bare.rstrip()), piece))
        else:
            bare = bare.rstrip(" ") + piece if piece.startswith(" ") else bare + piece
    others = [name for name in nlp.pipe_names if name not in ("tok2vec", "tagger")]
    doc = nlp(mark_sentences(nlp.make_doc(bare)), disable=others)
    sentences: list[list[str]] = []
    for token in (token for token in doc if not token.is_space):
        while sentences and markers and markers[0][0] <= token.idx and markers[0][1] == "</corr>":
            sentences[-1].append(markers.pop(0)[1])
        if token.is_sent_start or not sentences:
            sentences.append([])
        while markers and markers[0][0] <= token.idx:
            sentences[-1].append(markers.pop(0)[1])
        sentences[-1].append(token.tag_)
    if sentences:
        sentences[-1] += [marker for _, marker in markers]
    return sentences


def _each(
    stages: CachedStages, stage: str, texts: Iterable[str], compute: Callable[[str], T]
) -> list[T]:
    name = f"{stage} {stage_name(__name__, 'tagger', 'policy', 'parser')}"

    def remembered(text: str) -> T:
        return stages.remember(name, text, lambda: compute(text))

    return [remembered(text) for text in tqdm(list(texts), stage, mininterval=30, delay=10)]


@cache
def _distilbert() -> tuple[Any, Any]:
    model = AutoModel.from_pretrained(DISTILBERT, dtype=torch.bfloat16)
    return AutoTokenizer.from_pretrained(DISTILBERT), model


@torch.no_grad()
def _max_pooled(text: str) -> Vectors:
    tokenizer, model = _distilbert()
    # Few distinct lengths let torch reuse its kernels.
    inputs = tokenizer(
        text, truncation=True, padding=True, pad_to_multiple_of=16, return_tensors="pt"
    )
    states = model(**inputs).last_hidden_state[inputs.attention_mask.bool()]
    return states.amax(dim=0).float().numpy()
