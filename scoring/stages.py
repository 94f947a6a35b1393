"""The costly models, loaded once. The lab puts a disk cache in front of the same methods."""

from collections.abc import Sequence

from spacy.tokens import Doc

from scoring.correction.languagetool import RuleChecker, RuleMatch
from scoring.encoder import SentenceEncoder, Vectors
from scoring.parser import Parser


class Stages:
    def __init__(self) -> None:
        self._rules = RuleChecker()  # first, so that Java starts while the others load
        self.parser = Parser()
        self.encoder = SentenceEncoder()

    def parse(self, plain_text: str) -> Doc:
        return self.parser.parse(plain_text)

    def embed(self, sentences: Sequence[str]) -> Vectors:
        return self.encoder.embed(sentences)

    def check(self, plain_text: str) -> list[RuleMatch]:
        return self._rules.check(plain_text)

    def close(self) -> None:
        self._rules.close()
