"""Keeps each costly stage's output on disk, keyed by its input, its code and its models."""

import hashlib
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar, cast

from diskcache import Cache
from spacy.tokens import Doc, DocBin

from lab.command import work_folder
from lab.freshness import stage_name
from scoring.correction.languagetool import RuleMatch
from scoring.correction.tagger_edits import tagger_words
from scoring.encoders import lean_imports  # noqa: F401
from scoring.feedback import Span
from scoring.reader.runtime import Perusal
from scoring.stages import Stages
from scoring.text.document import read_sentences
from scoring.text.words import plain
from scoring.vectors import Reading, Vectors

T = TypeVar("T")


class CachedStages(Stages):
    """Name each stage with `lab.freshness.stage_name`."""

    def __init__(self) -> None:
        super().__init__()
        self._cache = Cache(work_folder("stages"), eviction_policy="none")
        self._tagging = stage_name("scoring.encoders.tagger.runtime", "tagger")
        self._parsing = stage_name("scoring.encoders.parser", "parser")
        self._embedding = stage_name("scoring.encoders.embedding", "minilm")
        self._perusing = stage_name("scoring.reader.runtime", "reader")
        self.checking = stage_name("scoring.correction.portions", "languagetool")

    def check_models(self) -> None:
        """A stale model is no fault here, since these stages are used to retrain it."""

    def _key(self, stage: str, subject: object) -> str:
        return f"{stage} {hashlib.sha256(repr(subject).encode()).hexdigest()}"

    def knows(self, stage: str, subject: object) -> bool:
        return self._key(stage, subject) in self._cache

    def remember(self, stage: str, subject: object, compute: Callable[[], T]) -> T:
        key = self._key(stage, subject)
        found = self._cache.get(key)
        if found is None:
            found = self._cache[key] = compute()
        return cast(T, found)

    def tag(self, sentences: Sequence[Sequence[str]]) -> list[Reading]:
        tag = super().tag
        return self.remember(self._tagging, sentences, lambda: tag(sentences))

    def tag_ahead(self, texts: Sequence[str]) -> None:
        """Tags many texts together, which fills the batches and changes no result."""
        essays = [
            list(map(tagger_words, read_sentences(self.parse(plain(text))))) for text in texts
        ]
        missing = {
            key: essay
            for essay in essays
            if (key := self._key(self._tagging, essay)) not in self._cache
        }
        readings = iter(super().tag([words for essay in missing.values() for words in essay]))
        for key, essay in missing.items():
            self._cache[key] = [next(readings) for _ in essay]

    def parse(self, plain_text: str) -> Doc:
        parse = super().parse
        packed = self.remember(
            self._parsing, plain_text, lambda: DocBin(docs=[parse(plain_text)]).to_bytes()
        )
        return next(DocBin().from_bytes(packed).get_docs(self.parser.nlp.vocab))

    def embed(self, sentences: Sequence[str]) -> Vectors:
        embed = super().embed
        return self.remember(self._embedding, list(sentences), lambda: embed(sentences))

    def peruse(
        self, plain_text: str, prompt: str, not_own: Sequence[Span], names: Sequence[Span] = ()
    ) -> Perusal:
        subject = (plain_text, prompt, not_own, names)
        return self.remember(self._perusing, subject, partial(super().peruse, *subject))

    def check(self, plain_text: str) -> list[RuleMatch]:
        check = super().check
        return self.remember(self.checking, plain_text, lambda: check(plain_text))
