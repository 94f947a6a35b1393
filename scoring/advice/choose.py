"""Chooses one strength and at most three next steps: the biggest problem first, commas last."""

from collections.abc import Sequence

from scoring.advice import craft, reasoning
from scoring.advice.finding import Context, Finding
from scoring.advice.phrasing import step_note, strength_note
from scoring.advice.steps import STEPS, Level
from scoring.advice.strengths import strengths
from scoring.analysis import Analysis
from scoring.argument.outline import outline
from scoring.feedback import Feedback, Task
from scoring.task.understanding import understand
from scoring.text.essay import Essay

_MOST_STEPS, _MOST_ABOUT_IDEAS = 3, 2
_ABOUT_IDEAS: tuple[Level, ...] = ("task", "ideas")
_STRETCH = 0.2  # a stretch comes before any step that is worth less
_PER_SLIP, _MOST_FROM_SLIPS = 0.02, 0.19


def advise(analysis: Analysis, essay: Essay, task: Task, feedback: Feedback) -> Feedback:
    """The feedback with its argument map, strength and steps. `essay` is what earned credit."""
    argued = None if analysis.roles is None else outline(analysis.document, analysis.roles)
    context = Context(essay, task, feedback, argued, understand(task))
    findings = [
        found for detect in (*reasoning.DETECTORS, *craft.DETECTORS) for found in detect(context)
    ]
    parts = ("elements", "missing", "unsupported") if argued else ()
    return feedback.model_copy(
        update={
            **{part: getattr(argued, part) for part in parts},
            "strength": strength_note(context, next(strengths(context))),
            "next_steps": tuple(step_note(context, found) for found in _most_needed(findings)),
            "needs": {finding.kind: round(finding.need, 2) for finding in findings},
        }
    )


def _most_needed(findings: Sequence[Finding]) -> list[Finding]:
    chosen: list[Finding] = []
    for finding in sorted(findings, key=_worth, reverse=True):
        if finding.is_sure and _fits_beside(finding, chosen):
            chosen.append(finding)
    return chosen[:_MOST_STEPS]


def _fits_beside(finding: Finding, chosen: Sequence[Finding]) -> bool:
    level, levels = STEPS[finding.kind].level, [STEPS[other.kind].level for other in chosen]
    about_ideas = sum(other in _ABOUT_IDEAS for other in levels)
    if level == "stretch":
        return not about_ideas and level not in levels
    if level in _ABOUT_IDEAS:
        is_off_topic = any(other.kind == "answer_the_prompt" for other in chosen)
        return about_ideas < _MOST_ABOUT_IDEAS and not is_off_topic
    return level not in levels


def _worth(finding: Finding) -> float:
    step = STEPS[finding.kind]
    if step.patterns:
        return min(_MOST_FROM_SLIPS, _PER_SLIP * finding.need)
    return _STRETCH if step.level == "stretch" else step.worth * finding.urgency
