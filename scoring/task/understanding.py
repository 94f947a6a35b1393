"""The one reading of a task that every stage shares."""

from dataclasses import dataclass
from functools import lru_cache

from scoring.feedback import Task, TextType
from scoring.task.openness import leaves_the_subject_open
from scoring.task.readings import mentions_a_reading, names_a_work
from scoring.task.text_type import type_asked_for
from scoring.text.folding import fold

_FEWEST_TERMS, _FEWEST_WITHOUT_THE_READING = 2, 6
_USUAL_WORDS = 375  # the median of the rated school essays
_LONGEST_SHORT_ANSWER = 150


@dataclass(frozen=True)
class Understanding:
    text_type: TextType | None  # None where any type will do
    has_reading: bool  # one was given, or the prompt speaks of "the article"
    is_open: bool  # a true answer can be about nearly anything
    fewest_terms: int  # a prompt with fewer subject words cannot show an essay to be off topic
    expected_words: int

    @property
    def is_short(self) -> bool:
        return self.expected_words <= _LONGEST_SHORT_ANSWER

    @property
    def is_story(self) -> bool:
        return self.text_type in ("narrative", "dialogue")

    def can_rule_out(self, prompt_terms: int) -> bool:
        return not self.is_open and prompt_terms >= self.fewest_terms


@lru_cache(64)
def understand(task: Task) -> Understanding:
    """The teacher's word on the type of text stands over the prompt's.

    >>> understand(Task(prompt="Should school start later?")).text_type
    'argument'
    """
    wording, has_source = fold(task.prompt), bool(task.source.strip())
    is_about_a_text = mentions_a_reading(wording) or names_a_work(wording)
    chosen = task.text_type or type_asked_for(wording, is_about_a_text=is_about_a_text)
    text_type = None if chosen == "any" else chosen
    fewest = _FEWEST_WITHOUT_THE_READING if is_about_a_text else _FEWEST_TERMS
    return Understanding(
        text_type,
        has_reading=has_source or mentions_a_reading(wording),
        is_open=leaves_the_subject_open(wording, text_type, has_source=has_source),
        fewest_terms=0 if has_source or task.model_answer.strip() else fewest,
        expected_words=task.words or _USUAL_WORDS,
    )
