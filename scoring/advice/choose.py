"""Chooses one strength and at most three next steps: ideas before commas."""

from typing import get_args

from scoring.advice import craft, reasoning
from scoring.advice.finding import Context, Finding
from scoring.advice.steps import STEPS, STRENGTHS, Level
from scoring.advice.strengths import strengths
from scoring.analysis import Analysis
from scoring.argument.outline import outline
from scoring.feedback import Feedback, Note, Task
from scoring.task.understanding import understand
from scoring.text.essay import Essay
from scoring.traits.overall import DEFAULT_WEIGHTS

_MOST_STEPS, _QUOTED_WORDS = 3, 9
_MOST_OF_A_LEVEL: dict[Level, int] = {"ideas": 2, "shape": 1, "style": 1, "slips": 1}
_PER_SLIP, _MOST_FROM_SLIPS = 0.015, 0.15


def advise(analysis: Analysis, essay: Essay, task: Task, feedback: Feedback) -> Feedback:
    """The feedback with its argument map, strength and steps. `essay` is what earned credit."""
    argued = None if analysis.roles is None else outline(analysis.document, analysis.roles)
    context = Context(essay, task, feedback, argued, understand(task))
    findings = [
        found for detect in (*reasoning.DETECTORS, *craft.DETECTORS) for found in detect(context)
    ]
    chosen: list[Finding] = []
    for finding in sorted(findings, key=lambda found: -_gain(found, feedback)):
        level = _level(finding)
        has_room = sum(_level(other) == level for other in chosen) < _MOST_OF_A_LEVEL[level]
        if (
            finding.is_sure
            and not STEPS[finding.kind].is_fallback
            and has_room
            and len(chosen) < _MOST_STEPS
        ):
            chosen.append(finding)
    if all(_level(finding) != "ideas" for finding in chosen):
        chosen = [*(f for f in findings if STEPS[f.kind].is_fallback and f.is_sure), *chosen][
            :_MOST_STEPS
        ]
    if "off_topic" in feedback.flags:  # no other idea is worth polishing yet
        chosen = [f for f in chosen if f.kind == "answer_the_prompt" or _level(f) != "ideas"]
    strength = next(strengths(context))
    parts = ("elements", "missing", "unsupported") if argued else ()
    return feedback.model_copy(
        update={
            **{part: getattr(argued, part) for part in parts},
            "strength": _note(context, strength, STRENGTHS[strength.kind]),
            "next_steps": tuple(
                _note(context, found, STEPS[found.kind].template(task.grade, task.prompt))
                for found in sorted(chosen, key=lambda found: get_args(Level).index(_level(found)))
            ),
            "needs": {finding.kind: round(finding.need, 2) for finding in findings},
        }
    )


def _level(finding: Finding) -> Level:
    return STEPS[finding.kind].level


def _gain(finding: Finding, feedback: Feedback) -> float:
    """Expected points on the overall score."""
    step = STEPS[finding.kind]
    if step.patterns:
        return min(_MOST_FROM_SLIPS, _PER_SLIP * finding.need)
    lost = sum(
        DEFAULT_WEIGHTS[trait] * max(0.0, -reason.points)
        for trait, score in feedback.traits.items()
        for reason in score.reasons
        if reason.feature in step.improves
    )
    return step.worth + step.reach * lost


def _note(context: Context, finding: Finding, template: str) -> Note:
    words = context.text_of(finding.passage).split()
    whole = len(words) <= _QUOTED_WORDS + 3
    quote = (
        " ".join(words).rstrip(".,")
        if whole
        else " ".join(words[:_QUOTED_WORDS]).rstrip(".,") + "…"
    )
    return Note(
        start=finding.passage.start,
        end=finding.passage.end,
        kind=finding.kind,
        message=template.format(quote=quote, words=finding.words, count=finding.count),
    )
