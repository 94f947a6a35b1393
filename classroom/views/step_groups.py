"""Students who share a next step, each group with a lesson built on the class's own sentences."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from classroom.exporting.lesson_sheets import LessonSheet
from classroom.importing.names import name_parts
from classroom.marking.markbook import Markbook, Work
from classroom.people.roster import Pupil, list_classes, list_pupils
from classroom.views import notes
from classroom.views.excerpts import excerpts
from classroom.views.insights import quotable, sentences
from scoring.advice.steps import STEPS
from scoring.correction.apply import corrected_text
from scoring.feedback import Feedback, Note, Span
from scoring.task.understanding import understand
from scoring.text.words import WORD

_SENTENCES, _EXAMPLES = 4, 2
_FEWEST_WORDS, _MOST_CHARACTERS = 4, 280
_GROUNDS = ("checklist", "relevance", "traits")
_EVERYDAY = 5.3  # on the Zipf scale, above nearly every first name


@dataclass(frozen=True)
class StepGroup:
    kind: str
    pupils: list[Pupil]
    sheet: LessonSheet


@dataclass(frozen=True)
class StepGroups:
    groups: list[StepGroup]  # the largest first
    alone: list[tuple[Pupil, str]]  # with the name of a step that nobody else has first


def step_groups(teacher: int, book: Markbook) -> StepGroups:
    """By the steps as the teacher left them. Nobody is in two groups."""
    works = {work.id: work for work in book.latest if work.scores and not work.needs_care}
    whole = excerpts(works)
    for key, excerpt in whole.items():  # with what a step rests on, which the teacher may overrule
        whole[key] = excerpt.model_copy(update={n: getattr(works[key].scores, n) for n in _GROUNDS})
    steps = {
        key: {s.kind: s for s in notes.next_steps(whole[key], work.edits) if s.kind in STEPS}
        for key, work in works.items()
        if key in whole
    }
    members = _by_shared_step({key: list(own) for key, own in steps.items() if own})
    names_somebody = _name_finder(teacher, book)
    may_quote = {work.id for work in quotable(book)}
    form = understand(book.assignment.task).form
    groups, alone = [], []
    for kind, keys in sorted(members.items(), key=lambda group: (-len(group[1]), group[0])):
        step = STEPS[kind]
        if len(keys) == 1:
            alone.append((works[keys[0]].pupil, step.name))
            continue
        # From the whole class, so that a small group cannot tell whose each sentence is.
        writers = [key for key in may_quote if kind in steps.get(key, ())]
        offered = [
            _passages(works[key], whole[key], steps[key][kind], names_somebody) for key in writers
        ]
        sheet = LessonSheet(
            title=step.name,
            teaching=step.lesson,
            examples=step.examples_for(form)[:_EXAMPLES],
            practice=step.practice,
            sentences=_chosen(offered, names_somebody),
        )
        groups.append(StepGroup(kind, [works[key].pupil for key in keys], sheet))
    return StepGroups(groups, alone)


def _by_shared_step(kinds: Mapping[int, Sequence[str]]) -> dict[str, list[int]]:
    """By the first step. One who is alone in that joins others by a later step, if they can."""
    firsts = Counter(own[0] for own in kinds.values())
    left = Counter(kind for own in kinds.values() if firsts[own[0]] == 1 for kind in own)
    chosen = {
        key: next((kind for kind in own if firsts[kind] > 1 or left[kind] > 1), own[0])
        for key, own in kinds.items()
    }
    sizes, members = Counter(chosen.values()), defaultdict(list)
    for key, kind in chosen.items():
        members[kind if sizes[kind] > 1 else kinds[key][0]].append(key)
    return members


def _passages(
    work: Work, feedback: Feedback, step: Note, names_somebody: Callable[[str], bool]
) -> Iterator[str]:
    """Whole sentences: those that the step points at, or that hold the errors it is about.

    Their other errors are put right, so that nobody is known by their spelling or teased for it.
    """
    patterns, spans = STEPS[step.kind].patterns, sentences(feedback.text)
    fixes = work.edits.keep(feedback.corrections)
    errors: list[Span] = [fix for fix in fixes if fix.pattern in patterns]
    for place in errors or [step]:
        around = [
            s for s in spans if s.start < max(place.end, place.start + 1) and place.start < s.end
        ]
        fitting = [s for s in around if s.end - around[0].start <= _MOST_CHARACTERS]
        if fitting and not any(a.start <= fitting[0].start < a.end for a in feedback.set_aside):
            start, end = fitting[0].start, fitting[-1].end
            others = [f for f in fixes if start <= f.start <= f.end <= end and f not in errors]
            if not names_somebody(feedback.text[start:end]):  # as typed, since a fix may hide one
                yield " ".join(corrected_text(feedback.text[:end], others)[start:].split())


def _chosen(
    offered: Sequence[Iterator[str]], names_somebody: Callable[[str], bool]
) -> tuple[str, ...]:
    """One from each writer before a second from any, in an order that says nothing of whose."""
    chosen: set[str] = set()
    for turn in zip_longest(*offered, fillvalue=""):
        for text in sorted(turn, key=lambda text: (abs(len(text) - _MOST_CHARACTERS / 3), text)):
            if len(text.split()) >= _FEWEST_WORDS and not names_somebody(text):
                chosen.add(text)
            if len(chosen) == _SENTENCES:
                return tuple(sorted(chosen))
    return tuple(sorted(chosen))


def _name_finder(teacher: int, book: Markbook) -> Callable[[str], bool]:
    """Anybody in any of the teacher's classes, unless the task itself uses that word."""
    task, pupils = book.assignment.task, list_pupils(teacher, list_classes(teacher))
    names = {part for p in pupils if p.named for part in name_parts(p.name) if len(part) > 1}
    names -= set(WORD.findall(f"{task.prompt} {task.source}".casefold()))

    def names_somebody(text: str) -> bool:
        words = (word.removesuffix("'s") for word in WORD.findall(text.replace("’", "'")))
        return any(
            set(name_parts(word)) & names and not (word.islower() and _is_everyday(word))
            for word in words
        )

    return names_somebody


def _is_everyday(word: str) -> bool:
    """Such as "will" and "may", which are names only with a capital."""
    from wordfreq import zipf_frequency  # slow to import

    return zipf_frequency(word, "en") >= _EVERYDAY
