"""Judges each key point against the sentences that are likeliest to bear on it."""

import re
from collections.abc import Sequence

from scoring.analysis import Analysis
from scoring.encoders.embedding import SentenceEncoder
from scoring.feedback import Idea, KeyPoint, Span, Task
from scoring.points.alternatives import as_alternatives
from scoring.points.entailment import Chances, Pieces, entailment
from scoring.points.limits import PointLimits
from scoring.points.pairing import MOST_POINT_PIECES, MOST_STRETCH_PIECES
from scoring.points.passages import Stretch, likeliest, own_stretches
from scoring.points.splitting import key_points_of
from scoring.points.tally import JudgedPoint, Tally
from scoring.points.terms import bare_words, how_many_will_do, terms_in
from scoring.task.understanding import understand
from scoring.text.words import plain

_UNTOUCHED = Chances(made=0, missing=1, contradicted=0, partly=0)
_THE_SAME = Chances(made=1, missing=0, contradicted=0, partly=0)
_AMONG_GUESSES = Chances(made=0, missing=0, contradicted=0, partly=1)
_CLOSENESS_IN_PROOF = 6.0  # logits for a whole unit of cosine
_FIRST_SENTENCE_LEAD = 1.5  # logits; the network leans to whatever it reads first
_TOO_FAR_FOR_PART = 0.3  # a cosine; a sentence that makes part of a point is nearer to it
_UNRELATED = 0.1  # a cosine below which no sentence of an essay is worth reading for a point


class PointChecker:
    def __init__(self, encoder: SentenceEncoder) -> None:
        self._encoder = encoder
        self._limits = PointLimits.load()

    def check(self, analysis: Analysis, task: Task) -> tuple[JudgedPoint, ...]:
        if not (points := key_points_of(task)):
            return ()
        stretches = own_stretches(analysis, task)
        pieces = [entailment().pieces(s.text)[:MOST_STRETCH_PIECES] for s in stretches]
        judged = [self._judge(point, stretches, pieces, task) for point in points]
        judged = as_alternatives(judged, task.prompt)
        tally = Tally.of(judged)
        return tuple(each._replace(idea=tally.placed(each)) for each in judged)

    def _judge(
        self, point: KeyPoint, stretches: Sequence[Stretch], pieces: Sequence[Pieces], task: Task
    ) -> JudgedPoint:
        asked, wording = understand(task), plain(point.text)
        [target] = self._encoder.embed([wording])
        closeness = self._encoder.embed([stretch.text for stretch in stretches]) @ target
        if not stretches or (closeness.max() < _UNRELATED and not asked.is_short):
            return self._decide(point, _UNTOUCHED, None, task)
        if len(stretches) == 1 and (plainly := _by_wording(wording, stretches[0].text, task)):
            return self._decide(point, plainly, stretches[0].span, task)
        rows, whole = likeliest(stretches, pieces, closeness), entailment().pieces(wording)
        question = entailment().pieces(plain(task.prompt)) if asked.is_short else ()
        chances, pointing = entailment().judge(
            question, tuple(pieces[row] for row in rows), whole[:MOST_POINT_PIECES]
        )
        if len(whole) > MOST_POINT_PIECES:  # its end was not read, so it is not surely made
            chances = chances._replace(made=0, partly=chances.made + chances.partly)
        as_proof = _CLOSENESS_IN_PROOF * closeness[rows] + pointing
        as_proof[0] -= _FIRST_SENTENCE_LEAD
        proof = rows[as_proof.argmax()]
        if closeness[proof] < _TOO_FAR_FOR_PART:
            chances = chances._replace(missing=chances.missing + chances.partly, partly=0)
        if asked.is_short and _names_the_term(wording, stretches[proof].text):
            chances = chances._replace(missing=0, partly=chances.missing + chances.partly)
        return self._decide(point, chances, stretches[proof].span, task)

    def _decide(
        self, point: KeyPoint, chances: Chances, proof: Span | None, task: Task
    ) -> JudgedPoint:
        limits = self._limits if understand(task).is_short else self._limits.in_essays()
        status, is_opinion = limits.status(chances), understand(task).is_opinion
        if is_opinion and status == "contradicted":  # the other side is no error
            status = "missing"
        idea = Idea(
            origin="answer",
            text=point.text,
            status=status,
            covered_by=proof if status == "made" else None,
            evidence=None if status == "missing" else proof,
            is_for_student=status != "contradicted"
            or chances.contradicted >= self._limits.shown_to_student,
            is_needed=point.required or not is_opinion,
            required=point.required,
        )
        unsure = chances.made + chances.partly / 2
        return JudgedPoint(point, idea, unsure if status == "unsure" else float(status == "made"))


def _by_wording(point: str, answer: str, task: Task) -> Chances | None:
    """[42] for [42.], or [gases and solids] for [Solid]. Mere guessing waits for the teacher."""
    if _bare(point) == _bare(answer):
        return _THE_SAME
    listed, keys = terms_in(answer), [plain(each.text) for each in key_points_of(task)]
    if not any(_is_the_term(term, point) for term in listed):
        return None
    is_an_either = any(each.one_of for each in key_points_of(task))
    wanted = how_many_will_do(task.prompt, ", ".join(keys)) or (1 if is_an_either else len(keys))
    are_keys = all(any(_is_the_term(term, key) for key in keys) for term in listed)
    return _THE_SAME if are_keys or len(listed) <= wanted else _AMONG_GUESSES


def _is_the_term(given: str, term: str) -> bool:
    shorter, longer = sorted(
        (re.sub(r"^(?:an?|the) ", "", _bare(t)) for t in (given, term)), key=len
    )
    return longer == shorter or (len(shorter) > 2 and longer in (f"{shorter}s", f"{shorter}es"))


def _names_the_term(point: str, answer: str) -> bool:
    """That is no proof of being right, but the point is not surely missing."""
    return len(terms_in(point)) == 1 and set(bare_words(point)) <= set(bare_words(answer))


def _bare(text: str) -> str:
    return " ".join(text.casefold().split()).rstrip(".")
