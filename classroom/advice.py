"""What went well and what to work on: the teacher's words, else the model's, else the scores'."""

import tomllib
from collections import Counter

from classroom.values import Edits, Rubric
from scoring.feedback import Feedback, Note
from scoring.locations import ASSETS
from scoring.wording import CATEGORY_NAMES

_WORDS = tomllib.loads((ASSETS / "app" / "advice.toml").read_text("utf-8"))
_SOLID, _NOTHING_TO_FIX, _A_PATTERN = 3.0, 5.5, 2


def went_well(feedback: Feedback, rubric: Rubric, edits: Edits) -> str:
    if edits.went_well is not None:
        return edits.went_well
    if feedback.strength:
        return feedback.strength.message
    scores = _trait_scores(feedback, rubric, edits)
    if len(scores) < 2 or feedback.flags:
        return ""
    best = max(scores, key=scores.__getitem__)
    return str(_WORDS["strong" if scores[best] >= _SOLID else "start"][best])


def next_steps(feedback: Feedback, rubric: Rubric, edits: Edits) -> list[Note]:
    if edits.steps is not None:
        return list(edits.steps)
    if feedback.next_steps:
        return list(feedback.next_steps)
    messages = [_WORDS["flags"][flag] for flag in feedback.flags if flag in _WORDS["flags"]]
    kinds = Counter(correction.category for correction in edits.keep(feedback.corrections))
    proofreading = [
        _WORDS["errors"].format(kind=CATEGORY_NAMES[kind].lower(), count=count)
        for kind, count in kinds.most_common(1)
        if count >= _A_PATTERN
    ]
    scores = _trait_scores(feedback, rubric, edits)
    if proofreading:
        scores.pop("conventions", None)
    if scores and min(scores.values()) < _NOTHING_TO_FIX:
        messages.append(_WORDS["work_on"][min(scores, key=scores.__getitem__)])
    messages += proofreading
    return [Note(start=0, end=0, message=message) for message in messages[:3]]


def _trait_scores(feedback: Feedback, rubric: Rubric, edits: Edits) -> dict[str, float]:
    return {
        trait: (edits.marks.get(trait) or feedback.traits[trait]).score
        for trait in rubric.traits
        if trait in feedback.traits
    }
