"""The few patterns of error that a student is taught, and each place to practice them."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Self

from pydantic import computed_field
from rapidfuzz.distance import Postfix, Prefix

from scoring.advice.patterns import Pattern, group_errors
from scoring.correction.apply import corrected_text
from scoring.feedback import Category, Correction, Value
from scoring.locations import ASSETS
from scoring.wording import WORD_MEANINGS

_LESSONS = tomllib.loads((ASSETS / "handback" / "lessons.toml").read_text("utf-8"))
_MOST_PLACES = 6  # a pattern that is marked everywhere buries the essay
_COUNTS = dict(enumerate(["two", "three", "four", "five", "six"], 2))
_REACH = 40  # characters
_WORD = r"[\w'’\u064b-\u0652]"
_SENTENCE_END = re.compile(r"[.!?؟]")
_JOINS = ("; ", ", and ", ", but ", ", so ", " because ", ". ")


class Exercise(Value):
    """One slip, with enough words around it to be fixed by itself."""

    correction: Correction
    wrong: str
    right: str  # empty where there is no sure fix
    accepted: tuple[str, ...]  # every form of it that is known to be right


class WorkedFix(Value):
    """The words that change, between those that stay."""

    lead: str
    wrong: str
    right: str
    tail: str

    @classmethod
    def of(cls, wrong: str, right: str) -> Self:
        old, new = re.findall(r"\s+|\S+", wrong), re.findall(r"\s+|\S+", right)
        # A word that is only added or taken out keeps a neighbor, so that neither side is blank.
        most = max(0, min(len(old), len(new)) - 1)
        start = min(Prefix.similarity(old, new), most)
        end = min(Postfix.similarity(old, new), most - start)
        lead, tail = "".join(old[:start]), "".join(old[len(old) - end :])
        wrong, right = ("".join(words[start : len(words) - end]) for words in (old, new))
        return cls(lead=lead, wrong=wrong, right=right, tail=tail)


class Lesson(Value):
    number: int
    name: str
    category: Category
    rule: str
    example: WorkedFix
    is_own: bool  # the example is the student's first slip, and not one of ours
    count: int  # in the whole essay
    exercises: tuple[Exercise, ...]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def task(self) -> str:
        marked = len(self.exercises)
        where = "the place" if marked == 1 else f"the {_COUNTS[marked]} places"
        unmarked = " Then look for more." * (self.count > marked)
        return f"Fix {where} marked {self.number} in your writing.{unmarked}"


def lessons_for(
    text: str, corrections: Sequence[Correction], language: str, *, most: int, with_answer: bool
) -> tuple[Lesson, ...]:
    """The commonest first. `with_answer` works one of the student's own slips as the example."""
    lessons = []
    for number, pattern in enumerate(group_errors(corrections)[:most], 1):
        exercises = tuple(_exercise(text, slip, corrections) for slip in _to_mark(pattern))
        key = Counter(each.correction.pattern for each in exercises).most_common(1)[0][0]
        category, known = exercises[0].correction.category, _LESSONS[language]
        rule, wrong, right = known.get(key) or known.get(category) or known["grammar"]
        own = next((e for e in exercises if e.right and e.correction.pattern == key), None)
        if own and with_answer:
            wrong, right = _worked(text, own.correction, corrections)
            meaning = WORD_MEANINGS.get((own.correction.replacement or "").casefold(), "")
            rule = f"{rule} {meaning}" if meaning and key == "sound_alike" else rule
        lessons.append(
            Lesson(
                number=number,
                name=pattern.name,
                category=category,
                rule=rule,
                example=WorkedFix.of(wrong, right),
                is_own=bool(own and with_answer),
                count=len(pattern.corrections),
                exercises=exercises,
            )
        )
    return tuple(lessons)


def _to_mark(pattern: Pattern) -> list[Correction]:
    """Those with a sure fix come first, since a student can be told when those are right."""
    chosen = sorted(pattern.corrections, key=lambda slip: slip.replacement is None)[:_MOST_PLACES]
    return sorted(chosen, key=lambda slip: slip.start)


def _around(text: str, slip: Correction, words: int) -> tuple[int, int]:
    """Whole words, and so many more on each side, within the paragraph."""
    gap = r"[^\w\n]{1,4}"
    reach = re.compile(rf"{_WORD}*(?:{gap}{_WORD}+){{0,{words}}}")
    before = reach.match(text[max(0, slip.start - _REACH) : slip.start][::-1])
    after = reach.match(text[slip.end : slip.end + _REACH])
    return slip.start - (before.end() if before else 0), slip.end + (after.end() if after else 0)


def _fixed(text: str, start: int, end: int, slips: Sequence[Correction]) -> str:
    inside = [
        slip.model_copy(update={"start": slip.start - start, "end": slip.end - start})
        for slip in slips
        if start <= slip.start and slip.end <= end
    ]
    return " ".join(corrected_text(text[start:end], inside).split())


def _worked(text: str, slip: Correction, every: Sequence[Correction]) -> tuple[str, str]:
    """The student's very words, stopping short of any other slip, so that the fix is all right."""
    start, end = _around(text, slip, 0)
    wide = _around(text, slip, 2)
    others = [other for other in every if wide[0] <= other.end and other.start <= wide[1]]
    others.remove(slip)
    for words in (1, 2):
        before, after = _around(text, slip, words)
        is_clean = not any(before < other.end <= slip.start for other in others)
        if is_clean and not _SENTENCE_END.search(text, before, start):
            start = before
        is_clean = not any(slip.end <= other.start < after for other in others)
        if is_clean and not _SENTENCE_END.search(text, end, after):
            end = after
    return _fixed(text, start, end, []), _fixed(text, start, end, [slip])


def _exercise(text: str, slip: Correction, every: Sequence[Correction]) -> Exercise:
    changes_a_word = slip.operation == "R" and slip.category != "punctuation"
    start, end = _around(text, slip, 0 if changes_a_word else 1)
    wrong = _fixed(text, start, end, [])
    if slip.replacement is None:
        return Exercise(correction=slip, wrong=wrong, right="", accepted=())
    right = _fixed(text, start, end, [slip])
    accepted = {right, _fixed(text, start, end, every)}
    if slip.pattern in ("run_on", "comma_splice"):
        accepted |= {joined for each in accepted for joined in _joined_otherwise(each)}
    return Exercise(
        correction=slip, wrong=wrong, right=right, accepted=tuple(sorted(accepted - {wrong}))
    )


def _joined_otherwise(fixed: str) -> Iterator[str]:
    """[rained. We] -> [rained; we] [rained, so we]"""
    if found := re.search(r"[.;] (\w+)", fixed):
        word = found[1]
        for join in _JOINS:
            cased = word[0].upper() if join == ". " or word == "I" else word[0].lower()
            yield fixed[: found.start()] + join + cased + fixed[found.start(1) + 1 :]
