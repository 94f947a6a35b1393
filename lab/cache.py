"""Keeps each costly stage's output on disk, keyed by its input and the stage's version."""

import hashlib
from collections.abc import Callable, Sequence
from typing import TypeVar, cast

from diskcache import Cache
from spacy.tokens import Doc, DocBin

from lab.command import work_folder
from scoring.correction.languagetool import RuleMatch
from scoring.encoder import Vectors
from scoring.stages import Stages

T = TypeVar("T")


class CachedStages(Stages):
    """Raise a stage's number when its code changes."""

    def __init__(self) -> None:
        super().__init__()
        self._cache = Cache(work_folder("stages"), eviction_policy="none")

    def remember(self, stage: str, subject: object, compute: Callable[[], T]) -> T:
        key = f"{stage} {hashlib.sha256(repr(subject).encode()).hexdigest()}"
        found = self._cache.get(key)
        if found is None:
            found = self._cache[key] = compute()
        return cast(T, found)

    def parse(self, plain_text: str) -> Doc:
        parse = super().parse
        packed = self.remember(
            "parse 1", plain_text, lambda: DocBin(docs=[parse(plain_text)]).to_bytes()
        )
        return next(DocBin().from_bytes(packed).get_docs(self.parser.nlp.vocab))

    def embed(self, sentences: Sequence[str]) -> Vectors:
        embed = super().embed
        return self.remember("embed 1", list(sentences), lambda: embed(sentences))

    def check(self, plain_text: str) -> list[RuleMatch]:
        check = super().check
        return self.remember("rules 1", plain_text, lambda: check(plain_text))
