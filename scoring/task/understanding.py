"""The one reading of a task that every stage shares."""

from dataclasses import dataclass
from functools import lru_cache

from scoring.feedback import Demand, Task, TextType
from scoring.task.cues import is_a_lab
from scoring.task.demands import demands_of, read_demand
from scoring.task.length import expected_words, implies_a_length
from scoring.task.openness import leaves_the_subject_open
from scoring.task.readings import is_from_documents, mentions_a_reading, names_a_work
from scoring.task.text_type import asks_for_a_claim, calls_for_a_side, type_asked_for, weighs_facts
from scoring.text.folding import fold
from scoring.text.words import plain

_FEWEST_TERMS, _FEWEST_WITHOUT_THE_READING = 2, 6
_LONGEST_SHORT_ANSWER = 150
_LONGEST_INSTRUCTIONS = 4000  # characters; the rest of a longer prompt is a pasted reading


@dataclass(frozen=True)
class Understanding:
    text_type: TextType | None  # None where any type will do
    has_reading: bool  # one was given, or the prompt speaks of "the article"
    is_open: bool  # a true answer can be about nearly anything
    fewest_terms: int  # a prompt with fewer subject words cannot show an essay to be off topic
    expected_words: int
    states_length: bool  # the prompt gives one, or asks for a whole piece such as an essay
    makes_a_case: bool  # so it gets an argument map
    is_opinion: bool  # an argument in which either side may be taken
    is_lab: bool  # the conclusion of an experiment
    from_documents: bool  # a case or an explanation drawn from a historian's sources
    demands: tuple[Demand, ...]  # each with its kind

    @property
    def parts(self) -> tuple[str, ...]:
        """The parts of the question, where it has more than one."""
        return tuple(d.text for d in self.demands if d.kind in ("part", "subject"))

    @property
    def form(self) -> str:
        """The type of text, or "lab" or "documents", which have advice of their own."""
        if self.is_lab:
            return "lab"
        if self.from_documents:
            return "documents"
        return "narrative" if self.is_story else self.text_type or "any"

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
    """The teacher's word on the type of text, its length and its demands stands over the prompt's.

    >>> understand(Task(prompt="Should school start later?")).text_type
    'argument'
    """
    prompt = _instructions(task.prompt)
    wording, has_source = fold(prompt), bool(task.source.strip())
    is_about_a_text = mentions_a_reading(wording) or names_a_work(wording)
    chosen = task.text_type or type_asked_for(wording, is_about_a_text=is_about_a_text)
    text_type = None if chosen == "any" else chosen
    fewest = _FEWEST_WITHOUT_THE_READING if is_about_a_text else _FEWEST_TERMS
    has_reading = has_source or mentions_a_reading(wording)
    words = expected_words(task, wording, text_type, has_reading)
    is_short = words <= _LONGEST_SHORT_ANSWER
    # [Do you agree that sound needs movement?], with a model answer, has one right side.
    is_a_quiz = is_short and bool(task.model_answer.strip()) and not calls_for_a_side(wording)
    return Understanding(
        text_type,
        has_reading=has_reading,
        is_open=leaves_the_subject_open(wording, text_type, has_source=has_source),
        fewest_terms=0 if has_source or task.model_answer.strip() else fewest,
        expected_words=words,
        states_length=implies_a_length(wording),
        makes_a_case=text_type in ("argument", "analysis")
        or (text_type in ("explanation", "comparison") and asks_for_a_claim(wording)),
        is_opinion=text_type == "argument" and not (is_a_quiz or weighs_facts(wording)),
        is_lab=is_a_lab(wording),
        from_documents=text_type in ("argument", "explanation")
        and (is_from_documents(wording) or (has_source and weighs_facts(wording))),
        demands=_demands(task, prompt, text_type, is_short),
    )


def _instructions(prompt: str) -> str:
    """Orders stand before a pasted reading or after it."""
    half = _LONGEST_INSTRUCTIONS // 2
    is_long = len(prompt) > _LONGEST_INSTRUCTIONS
    return plain(f"{prompt[:half]}\n{prompt[-half:]}" if is_long else prompt).strip()


def _demands(
    task: Task, prompt: str, text_type: TextType | None, is_short: bool
) -> tuple[Demand, ...]:
    if task.demands is not None:
        return tuple(demand if demand.kind else read_demand(demand.text) for demand in task.demands)
    # The items are worded in English, for the student to read.
    return demands_of(prompt, text_type, is_short=is_short) if task.language == "en" else ()
