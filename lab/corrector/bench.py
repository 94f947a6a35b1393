"""Runs the product's corrector over annotated sentences and scores it with ERRANT."""

from argparse import Namespace
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import errant
from errant.commands.compare_m2 import compareEdits, computeFScore, process_edits
from tqdm import tqdm

from lab.cache import CachedStages
from lab.corrector.examples import CharacterEdit, CorrectedSentence, WordEdit, applied, word_edits
from lab.freshness import stage_name
from scoring.analysis import read_and_check
from scoring.correction.proposal import Proposal
from scoring.encoders.tagger.labels import is_attached

_SENTENCES_A_PAGE = 20
# ERRANT's default: span-based correction.
_OPTIONS = Namespace(dt=False, ds=False, cse=False, single=False, multi=False, filt=[])


@dataclass(frozen=True)
class Page:
    """Some tokenised sentences, set as ordinary text again."""

    examples: Sequence[CorrectedSentence]
    text: str
    places: list[list[tuple[int, int]]]

    @classmethod
    def of(cls, examples: Sequence[CorrectedSentence]) -> "Page":
        text, places = "", []
        for example in examples:
            row, glued, quoting = [], True, False
            for word in example.words:
                quoting ^= word == '"'
                closes = is_attached(word) or word in ("-", "/") or (word == '"' and not quoting)
                text += word if glued or closes else f" {word}"
                row.append((len(text) - len(word), len(text)))
                glued = word in ("(", "-", "/", "$", "£") or (word == '"' and quoting)
            places.append(row)
            text += "\n\n"
        return cls(examples, text, places)


@dataclass
class EditTally:
    by_type: dict[str, Counter[str]]
    marked_clean: list[bool]  # for each sentence that has no error

    def figures(self, error_type: str = "all") -> tuple[float, float, float]:
        """Precision, recall and F0.5."""
        counts = self.by_type[error_type]
        return computeFScore(counts["tp"], counts["fp"], counts["fn"], 0.5)


class Bench:
    def __init__(self, stages: CachedStages, examples: Sequence[CorrectedSentence]) -> None:
        self._stages, self._stage = stages, stage_name(__name__, "parser")
        self._annotator = errant.load("en", stages.parser.nlp)
        self._annotate = cache(self._annotate_pair)
        self.pages = [
            Page.of(examples[start : start + _SENTENCES_A_PAGE])
            for start in range(0, len(examples), _SENTENCES_A_PAGE)
        ]

    @cached_property
    def proposals(self) -> dict[str, list[Proposal]]:
        """By page, before the policy has chosen among them."""
        stages = self._stages
        stages.tag_ahead([page.text for page in self.pages])
        return {
            page.text: stages.corrector.propose(*read_and_check(stages, page.text), ())
            for page in tqdm(self.pages, unit="page", mininterval=30)
        }

    def sentences(
        self, page: Page, edits: Sequence[CharacterEdit]
    ) -> Iterator[tuple[CorrectedSentence, tuple[WordEdit, ...]]]:
        for example, places in zip(page.examples, page.places, strict=True):
            yield example, word_edits(self._stages.parser.nlp, page.text, places, edits)

    def tally(self, correct: Callable[[Page], Sequence[CharacterEdit]]) -> EditTally:
        tally = EditTally(defaultdict(Counter), [])
        for page in self.pages:
            for example, edits in self.sentences(page, correct(page)):
                if not example.edits:
                    tally.marked_clean.append(bool(edits))
                ours = self._annotate(example.words, tuple(applied(example.words, edits)))
                gold = [[e.start, e.end, e.kind, " ".join(e.words or ()), 0] for e in example.edits]
                found, expected = (process_edits(rows, _OPTIONS)[0] for rows in (ours, gold))
                for kind, counts in compareEdits(found, expected)[3].items():
                    for name in ("all", kind[2:]):
                        tally.by_type[name].update(
                            dict(zip(("tp", "fp", "fn"), counts, strict=True))
                        )
        return tally

    def _annotate_pair(self, words: tuple[str, ...], fixed: tuple[str, ...]) -> list[list[object]]:
        def annotate() -> list[list[object]]:
            with self._stages.parser.nlp.select_pipes(disable="ner"):
                docs = [self._annotator.parse(" ".join(side)) for side in (words, fixed)]
            return [
                [e.o_start, e.o_end, e.type, e.c_str, 0] for e in self._annotator.annotate(*docs)
            ]

        return (
            [] if words == fixed else self._stages.remember(self._stage, (words, fixed), annotate)
        )


def character_edits(proposals: Sequence[Proposal]) -> list[CharacterEdit]:
    return [(proposal.start, proposal.end, proposal.replacement) for proposal in proposals]
