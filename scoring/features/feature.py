"""How a feature is declared. The model, the explanation and the docs all read this."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Literal

from scoring.feedback import Span, Trait
from scoring.text.document import Sentence, Word
from scoring.text.essay import Essay

Passages = Sequence[Word] | Sequence[Sentence] | Sequence[Span]

ORDER: tuple[Trait, ...] = ("organization",)
LANGUAGE: tuple[Trait, ...] = ("word_choice", "sentence_fluency", "conventions")
PER_100 = "{:.1f} per 100 words"
SHARE = "{:.0%}"
COUNT = "{:.0f}"


@dataclass(frozen=True)
class Feature:
    name: str
    label: str  # in a teacher's words
    measure: Callable[[Essay], float]
    direction: Literal[-1, 0, 1] = 0  # more of it can only raise (1) or only lower (-1) a score
    traits: tuple[Trait, ...] = ()  # the scores it may move; with none, only the lab measures it
    unit: str = ""  # how its figure is shown; with none, the figure would tell a teacher nothing
    locate: Callable[[Essay], Passages] | None = None


def rate(
    name: str,
    label: str,
    find: Callable[[Essay], Passages],
    direction: Literal[-1, 0, 1],
    traits: tuple[Trait, ...],
) -> Feature:
    """How often something occurs per 100 words; the occurrences are its highlights."""
    return Feature(
        name,
        label,
        lambda e: e.per_100_words(len(find(e))),
        direction,
        traits,
        PER_100,
        locate=find,
    )


def sentence_share(
    name: str,
    label: str,
    test: Callable[[Sentence], bool],
    direction: Literal[-1, 0, 1],
    traits: tuple[Trait, ...],
) -> Feature:
    def find(essay: Essay) -> list[Sentence]:
        return list(filter(test, essay.sentences))

    def measure(essay: Essay) -> float:
        return ratio(len(find(essay)), len(essay.sentences))

    return Feature(name, label, measure, direction, traits, "{:.0%} of sentences", locate=find)


def count_and_rate(name: str, count: Callable[[Essay], float]) -> list[Feature]:
    """The pair of lab-only features that Lohmann et al. take for most things they count."""
    label = name.replace("_", " ").capitalize()
    return [
        Feature(f"{name}_count", label, count, unit=COUNT),
        Feature(f"{name}_rate", label, lambda e: e.per_100_words(count(e)), unit=PER_100),
    ]


def labelled(*labels: str) -> Callable[[Essay], float]:
    """Counts the tokens with any of these parts of speech, Penn tags or dependency labels."""
    return lambda essay: sum(essay.counts[label] for label in labels)


def ratio(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


def mean(values: Iterable[float]) -> float:
    listed = list(values)
    return fmean(listed) if listed else 0.0


def spread(values: Iterable[float]) -> float:
    listed = list(values)
    centre = mean(listed)
    return float(mean((value - centre) ** 2 for value in listed) ** 0.5)
