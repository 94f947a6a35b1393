"""An essay's relevance, whole: score, verdict, parts, ideas and wandering paragraphs."""

import threading
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from scoring.analysis import Analysis
from scoring.feedback import Idea, Relevance, Task, Wandering
from scoring.relevance.comparer import Comparer, TaskGists
from scoring.relevance.features import Match, blocks, is_asked_type, matches
from scoring.relevance.gist import Gist, rarity
from scoring.relevance.ideas import mentioned_point, prompt_ideas, unmentioned
from scoring.relevance.model import SHIPPED_WEIGHTS, RelevanceModel, VerdictLimits
from scoring.relevance.second_opinion import with_reader
from scoring.relevance.topics import Topics
from scoring.relevance.wandering import linked_paragraphs
from scoring.task.understanding import understand
from scoring.text.anecdotes import is_an_anecdote

UNSURE = Relevance(score=0.0, verdict="unsure", parts={})
_ROOM_FOR_A_STORY = 0.75  # log-odds; a story may answer a prompt without using its words
_KEYWORDS_KEPT, _EVERYDAY = 12, 1.2


class Judge:
    def __init__(self, comparer: Comparer, language: str, folder: Path = SHIPPED_WEIGHTS) -> None:
        self._comparer = comparer
        self._model = RelevanceModel.load(folder, language)
        self._topics = Topics.load(folder, language)
        self._lock = threading.Lock()

    def mentions(self, analysis: Analysis, task: Task, points: Mapping[str, str]) -> list[Idea]:
        """For a language with no entailment network. `points` are as typed, and as read."""
        essay = self._comparer.gist_of_essay(analysis, task)
        prompt = self._comparer.assignment(task).prompt
        return [
            mentioned_point(essay, typed, self._comparer.gist_of_text(read), prompt)
            for typed, read in points.items()
        ]

    def judge(self, analysis: Analysis, task: Task, points: Sequence[Idea] = ()) -> Relevance:
        with self._lock:  # or each thread would read a long source for itself
            assignment = self._comparer.assignment(task)
        gist = self._comparer.gist_of_essay(analysis, task)
        ideas = tuple(points)
        if assignment.prompt and not (points and understand(task).is_short):
            ideas = (*prompt_ideas(gist, assignment.prompt), *points)
        keywords = _own_keywords(gist, assignment)
        if not (gist.statements and assignment.references):
            unread = UNSURE.model_copy(update={"ideas": ideas, "keywords": keywords})
            # A number has no subject words, and may still be the answer.
            engaged = {"verdict": "on_topic", "score": _share_made(points)}
            return unread.model_copy(update=engaged) if _is_engaged(points, task) else unread

        found = matches(gist, assignment, self._topics)
        head = self._model.with_answer if assignment.answer else self._model.without_answer
        limits = head.limits(is_brief=assignment.is_brief)
        belonging, fullness = map(float, head.read(blocks(gist, assignment, found, self._topics)))
        if analysis.appraisal:
            belonging, fullness = with_reader(
                belonging, fullness, limits.off_topic_below, analysis.appraisal
            )
        belonging += _ROOM_FOR_A_STORY * ("narrative" in gist.text_types)
        belonging = max(belonging, _least_belonging(points, task, limits))
        parts = _parts(found)
        if any(point.judged_by == "meaning" and point.is_needed for point in points):
            parts["key_points"] = _share_made(points)
            fullness = (fullness + parts["key_points"]) / 2
        is_closed, is_short = assignment.can_rule_out, gist.words < assignment.fewest_words
        paragraphs = linked_paragraphs(gist, assignment) if is_closed else []
        words = [word for sentence in analysis.document.sentences for word in sentence.words]
        far = [p for p in paragraphs if p.link < self._model.wanders_below]
        wandering = [p for p in far if not is_an_anecdote(p.start, p.end, words)]
        score, verdict = limits.decide(
            belonging,
            fullness,
            sum(p.share for p in wandering),
            is_closed=is_closed,
            is_short=is_short,
        )
        if assignment.text_type:
            parts["text_type"] = float(is_asked_type(gist, assignment))
        return Relevance(
            score=score,
            verdict=verdict,
            parts=parts,
            ideas=tuple(map(unmentioned, ideas)) if verdict == "off_topic" else ideas,
            wandering=tuple(
                Wandering(start=p.start, end=p.end) for p in wandering if verdict != "off_topic"
            ),
            keywords=keywords,
        )


def _share_made(points: Sequence[Idea]) -> float:
    return min(1.0, sum(point.share for point in points if point.status == "made"))


def _is_engaged(points: Sequence[Idea], task: Task) -> bool:
    """A short answer that makes a key point, or gets it wrong, is about the question."""
    is_on_a_point = any(point.status in ("made", "contradicted") for point in points)
    return is_on_a_point and understand(task).is_short


def _least_belonging(points: Sequence[Idea], task: Task, limits: VerdictLimits) -> float:
    """In whatever words, an essay that makes one point is not off topic, and two put it on."""
    made = sum(point.status == "made" for point in points)
    if made > 1 or _is_engaged(points, task):
        return limits.on_topic_from
    return limits.off_topic_below if made else -np.inf


def _parts(found: dict[str, Match]) -> dict[str, float]:
    return {
        f"{name}_{part}": float(np.clip(value, 0, 1))
        for name, match in found.items()
        for part, value in {
            "topic": match.topic,
            "keywords": match.keywords,
            "similarity": match.similarity,
        }.items()
    }


def _own_keywords(essay: Gist, assignment: TaskGists) -> tuple[str, ...]:
    given = assignment.prompt.terms if assignment.prompt else {}
    ranked = sorted(essay.keywords, key=lambda t: -essay.keywords[t] * essay.weights[t.key])
    telling = (term for term in ranked if term.key not in given and rarity(term) > _EVERYDAY)
    return tuple(term.word for term in telling)[:_KEYWORDS_KEPT]
