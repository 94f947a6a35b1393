"""What essays are about: the ideas that each covers, and the themes that a class shares."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from textwrap import shorten

from classroom.exporting.contents import OutlineLine
from classroom.marking.markbook import Markbook, Work
from classroom.people.roster import Pupil
from scoring.feedback import Feedback, Idea, Relevance, Span
from scoring.text.folding import fold, stem

_QUOTE_LENGTH = 110
_MOST_THEMES, _WORDS_A_THEME, _FEWEST_WRITERS = 8, 3, 2
_SAME_WRITERS = 0.6  # Jaccard; keywords that the same students use are one theme


@dataclass(frozen=True)
class IdeaGrid:
    ideas: list[Idea]
    rows: list[tuple[Work, list[bool]]]

    @property
    def totals(self) -> list[int]:
        return [sum(column) for column in zip(*(cells for _, cells in self.rows), strict=True)]


@dataclass(frozen=True)
class Theme:
    words: tuple[str, ...]
    pupils: list[Pupil]


def quote(text: str, span: Span) -> str:
    return shorten(text[span.start : span.end], _QUOTE_LENGTH, placeholder="…")


def idea_lines(feedback: Feedback, *, share_model_answer: bool) -> tuple[OutlineLine, ...]:
    """For the student. Nothing is said where the model could not judge the essay."""
    relevance = feedback.relevance
    if relevance is None or relevance.verdict == "unsure":
        return ()
    lines, hidden = [], 0
    for idea in relevance.ideas:
        label = idea.text
        if idea.origin == "answer" and not share_model_answer:
            hidden += 1
            label = f"Your teacher’s idea {hidden}"
        if idea.evidence:
            said = quote(feedback.text, idea.evidence)
            lines.append(OutlineLine(label=label, quote=said, note="Covered"))
        else:
            lines.append(OutlineLine(label=label, note="Not found"))
    lines += [
        OutlineLine(label="A paragraph that may wander", quote=quote(feedback.text, paragraph))
        for paragraph in relevance.wandering
    ]
    return tuple(lines)


def idea_grid(book: Markbook) -> IdeaGrid:
    compared = [(work, found.ideas) for work, found in _compared(book) if found.ideas]
    ideas = {(idea.origin, idea.text): idea for _, own in compared for idea in own}
    rows = []
    for work, own in compared:
        covered = {(idea.origin, idea.text) for idea in own if idea.evidence}
        rows.append((work, [key in covered for key in ideas]))
    return IdeaGrid(list(ideas.values()), rows)


def themes(book: Markbook) -> list[Theme]:
    """Keywords that several students share. Nothing is random, and their order does not matter."""
    writers: dict[str, set[Pupil]] = defaultdict(set)
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    places = Counter[str]()  # low for a word that is near the top of its essays' keywords
    for work, found in _compared(book):
        for place, word in enumerate(() if work.needs_care else found.keywords):
            writers[key := stem(fold(word))].add(work.pupil)
            spellings[key][word] += 1
            places[key] += place
    groups: list[list[str]] = []
    for key in sorted(writers, key=lambda key: (-len(writers[key]), places[key], key)):
        if len(writers[key]) < _FEWEST_WRITERS:
            break
        alike = (g for g in groups if _overlap(writers[g[0]], writers[key]) >= _SAME_WRITERS)
        if group := next(alike, None):
            group.append(key)
        else:
            groups.append([key])
    return [
        Theme(
            tuple(max(sorted(spellings[k]), key=spellings[k].__getitem__) for k in keys),
            [pupil for pupil in book.pupils if any(pupil in writers[key] for key in keys)],
        )
        for keys in (group[:_WORDS_A_THEME] for group in groups[:_MOST_THEMES])
    ]


def _overlap(first: set[Pupil], second: set[Pupil]) -> float:
    return len(first & second) / len(first | second)


def _compared(book: Markbook) -> list[tuple[Work, Relevance]]:
    """By today's prompt, even for drafts that were released under an earlier one."""
    return [
        (work, work.model.relevance)
        for work in book.latest
        if work.model and work.model.relevance and not work.waiting
    ]
