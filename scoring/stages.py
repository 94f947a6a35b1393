"""The costly models, loaded once. The lab puts a disk cache in front of the same methods."""

from collections.abc import Sequence

from spacy.tokens import Doc
from threadpoolctl import threadpool_limits

from scoring.correction.corrector import Corrector
from scoring.correction.languagetool import RuleChecker, RuleMatch
from scoring.correction.portions import check_in_portions
from scoring.downloads.reader import reader_part
from scoring.downloads.tagger import tagger_part
from scoring.encoders.embedding import SentenceEncoder
from scoring.encoders.fingerprints import refuse_stale_models
from scoring.encoders.parser import Parser
from scoring.encoders.tagger.runtime import Tagger
from scoring.feedback import Span
from scoring.precedence import Precedence
from scoring.reader.runtime import Perusal, Reader
from scoring.vectors import Reading, Vectors


class Stages:
    def __init__(self, rules: RuleChecker | None = None) -> None:
        self.check_models()
        self.rules = rules or RuleChecker()  # first, so that Java starts while the others load
        threadpool_limits(1, "blas")  # the cores are better spent on one essay each
        self.precedence = Precedence()
        self.parser = Parser()
        self.encoder = SentenceEncoder()
        self._tagger = Tagger(tagger_part().fetch())
        self._reader = Reader(reader_part().fetch())
        self.corrector = Corrector(self.parser)

    def check_models(self) -> None:
        refuse_stale_models()

    def parse(self, plain_text: str) -> Doc:
        self.precedence.give_way()
        return self.parser.parse(plain_text)

    def embed(self, sentences: Sequence[str]) -> Vectors:
        return self.encoder.embed(sentences)

    def tag(self, sentences: Sequence[Sequence[str]]) -> list[Reading]:
        self.precedence.give_way()
        return self._tagger.read(sentences)

    def peruse(
        self, plain_text: str, prompt: str, not_own: Sequence[Span], names: Sequence[Span] = ()
    ) -> Perusal:
        self.precedence.give_way()
        return self._reader.peruse(plain_text, prompt, not_own, names)

    def check(self, plain_text: str) -> list[RuleMatch]:
        return check_in_portions(self.rules.check, plain_text)

    def close(self) -> None:
        self.rules.close()
