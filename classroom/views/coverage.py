"""What essays are about: how each stands on the key points, and the themes that a class shares."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from rapidfuzz import fuzz
from sqlalchemy import select

from classroom.exporting.contents import OutlineLine
from classroom.marking.markbook import Markbook, Work
from classroom.people.roster import Pupil
from classroom.storage.database import reading
from classroom.storage.tables import DraftRow
from scoring.feedback import Feedback, Idea, Note, Relevance, Span, Verdict
from scoring.text.folding import fold, stem
from scoring.text.words import WORD, opening_of
from scoring.wording import IDEA_NAMES

_QUOTE_LENGTH, _PROOF_LENGTH = 110, 320
_HEADINGS = {"answer": "Key points", "prompt": "The prompt’s ideas"}
_MOST_THEMES, _WORDS_A_THEME, _FEWEST_WRITERS = 8, 3, 2
_WRITERS_READ, _SHORTEST_ROOT = 30, 3
_SAME_WRITERS = 0.6  # Jaccard; keywords that the same students use are one theme


@dataclass(frozen=True)
class ShownIdea:
    number: int  # its place among the essay's ideas
    idea: Idea
    name: str
    quote: str
    remark: str


@dataclass(frozen=True)
class IdeaGrid:
    ideas: list[Idea]
    rows: list[tuple[Work, list[str]]]  # how each idea stands

    @property
    def totals(self) -> list[Counter[str]]:
        return [Counter(column) for column in zip(*(cells for _, cells in self.rows), strict=True)]


@dataclass(frozen=True)
class Theme:
    words: tuple[str, ...]
    pupils: list[Pupil]


def quote(text: str, span: Span, length: int = _QUOTE_LENGTH) -> str:
    return opening_of(text[span.start : span.end], length)


def standing(idea: Idea) -> str:
    """In the teacher's words. A match in wording alone is never called right."""
    if idea.status == "unsure" and idea.judged_by != "meaning":
        return IDEA_NAMES["mentioned"]
    if idea.status == "contradicted" and not idea.is_for_student:
        return IDEA_NAMES["doubted"]
    return IDEA_NAMES["spare" if idea.status == "missing" and not idea.is_needed else idea.status]


def idea_panels(feedback: Feedback) -> dict[str, list[ShownIdea]]:
    """For the teacher, by heading: key points before the prompt, and contradictions first."""
    ideas = feedback.relevance.ideas if feedback.relevance else ()
    panels: dict[str, list[ShownIdea]] = defaultdict(list)
    for number, idea in sorted(
        enumerate(ideas), key=lambda each: (each[1].origin, each[1].status != "contradicted")
    ):
        said = quote(feedback.text, idea.evidence, _PROOF_LENGTH) if idea.evidence else ""
        remark = "Required" if idea.required else ""
        panels[_HEADINGS[idea.origin]].append(ShownIdea(number, idea, standing(idea), said, remark))
    return dict(panels)


def idea_lines(
    feedback: Feedback,
    *,
    share_model_answer: bool,
    steps: Sequence[Note] | None = None,
    as_before_statuses: bool = False,
) -> tuple[OutlineLine, ...]:
    """For the student. A teacher who drops the step to check the facts drops its lines too."""
    relevance = feedback.relevance
    if relevance is None:
        return ()
    is_overruled = steps is not None and _asks_to_check(feedback.next_steps) > _asks_to_check(steps)
    lines, number = [], 0
    for idea in relevance.ideas:
        label = idea.text
        is_as_sent = as_before_statuses and not idea.judged_by
        if idea.origin == "answer" and not share_model_answer:
            number += 1
            label = f"Your teacher’s idea {number}" if is_as_sent else f"Key point {number}"
        if is_as_sent and relevance.verdict != "unsure":
            note = IDEA_NAMES["covered" if idea.evidence else "missing"]
        else:
            note = _for_student(idea, relevance.verdict, is_overruled)
        if note and (
            idea.is_needed or idea.status in ("made", "contradicted") or share_model_answer
        ):
            said = quote(feedback.text, idea.evidence) if idea.evidence else ""
            lines.append(OutlineLine(label=label, quote=said, note=note))
    lines += [
        OutlineLine(label="A paragraph that may wander", quote=quote(feedback.text, paragraph))
        for paragraph in relevance.wandering
        if relevance.verdict != "unsure"
    ]
    return tuple(lines)


def _asks_to_check(steps: Sequence[Note]) -> bool:
    return any(step.kind == "check_the_facts" for step in steps)


def _for_student(idea: Idea, verdict: Verdict, is_overruled: bool) -> str:
    """Empty where nothing can fairly be said."""
    if idea.judged_by != "meaning":
        return standing(idea) if verdict == "on_topic" else ""
    if idea.status == "contradicted":
        return IDEA_NAMES["check" if idea.is_to_check and not is_overruled else "unsure"]
    return standing(idea)


def idea_grid(book: Markbook) -> IdeaGrid:
    """The key points, or the prompt's ideas where there are none."""
    compared = [(work, found.ideas) for work, found in _compared(book) if found.ideas]
    every = {(idea.origin, idea.text): idea for _, own in compared for idea in own}
    ideas = {key: idea for key, idea in every.items() if idea.origin == "answer"} or every
    rows = []
    for work, own in compared:
        names = {(idea.origin, idea.text): standing(idea) for idea in own}
        rows.append((work, [names.get(key, IDEA_NAMES["unsure"]) for key in ideas]))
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
    found_themes = []
    for keys in (group[:_WORDS_A_THEME] for group in groups[:_MOST_THEMES]):
        pupils = [pupil for pupil in book.pupils if any(pupil in writers[key] for key in keys)]
        written = _words_in([book.drafts[pupil.id][-1].id for pupil in pupils[:_WRITERS_READ]])
        lemmas = (max(sorted(spellings[key]), key=spellings[key].__getitem__) for key in keys)
        words = dict.fromkeys(_as_written(lemma, written) for lemma in lemmas)
        found_themes.append(Theme(tuple(words), pupils))
    return found_themes


def _words_in(draft_ids: Sequence[int]) -> set[str]:
    with reading() as session:
        texts = session.scalars(select(DraftRow.text).where(DraftRow.id.in_(draft_ids)))
        return {word for text in texts for word in WORD.findall(text.casefold())}


def _as_written(lemma: str, written: set[str]) -> str:
    """A lemma can be another word altogether: the parser makes [taxis] of [taxes]."""
    root = lemma[: max(_SHORTEST_ROOT, len(lemma) - 2)]
    forms = sorted(word for word in written if word.startswith(root))
    return max(forms, key=lambda word: fuzz.ratio(word, lemma), default=lemma)


def _overlap(first: set[Pupil], second: set[Pupil]) -> float:
    return len(first & second) / len(first | second)


def _compared(book: Markbook) -> list[tuple[Work, Relevance]]:
    """By today's prompt, even for drafts that were released under an earlier one."""
    return [
        (work, found)
        for work in book.latest
        if work.model and not work.waiting and (found := work.edits.overrule(work.model).relevance)
    ]
