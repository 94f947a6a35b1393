"""Chooses one strength and at most three next steps: the biggest problem first, commas last."""

from collections.abc import Sequence

from scoring.advice import craft, duties, forms, reasoning, support
from scoring.advice.detail import about_generalities
from scoring.advice.finding import Context, Finding
from scoring.advice.finishing import about_the_ending
from scoring.advice.phrasing import step_note, strength_note
from scoring.advice.steps import STEPS, Level
from scoring.advice.strengths import best_passage
from scoring.advice.stretches import to_go_further
from scoring.analysis import Analysis
from scoring.feedback import Feedback, Task
from scoring.text.essay import Essay

_DETECTORS = (
    *duties.DETECTORS,
    about_the_ending,
    about_generalities,
    *forms.DETECTORS,
    *support.DETECTORS,
    *reasoning.DETECTORS,
    to_go_further,
    *craft.DETECTORS,
)
_MOST_STEPS, _MOST_ABOUT_IDEAS = 3, 2
_ABOUT_IDEAS: tuple[Level, ...] = ("task", "ideas")
_STRETCH = 0.2  # a stretch comes before any step that is worth less
_PER_SLIP, _MOST_FROM_SLIPS = 0.02, 0.19
# Each of these says much the same as the others of its group, or makes them beside the point.
_ALTERNATIVES = (
    {"be_specific", "say_more", "support_claim", "develop_paragraph", "real_example"},
    {"analyse_not_retell", "explain_quote", "explain_evidence", "explain_why"},
    {"analyse_not_retell", "support_claim", "develop_paragraph", "say_more"},
    {"finish_the_essay", "add_conclusion", "fuller_conclusion", "say_what_changed", "say_more"},
    {"finish_the_essay", "develop_paragraph", "add_counterclaim"},
    {"answer_every_part", "complete_the_answer", "compare_directly"},
    {"zoom_in", "add_senses", "say_more"},
)


def advise(analysis: Analysis, essay: Essay, task: Task, feedback: Feedback) -> Feedback:
    """The feedback with its argument map, strength and steps. `essay` is what earned credit."""
    if not essay.sentences:
        return feedback
    ideas = feedback.relevance.ideas if feedback.relevance else ()
    context = Context(analysis, essay, task, ideas, feedback)
    findings = [found for detect in _DETECTORS for found in detect(context)]
    chosen = _most_needed(findings)
    best = best_passage(context, chosen)
    parts = ("elements", "missing", "unsupported") if context.outline else ()
    return feedback.model_copy(
        update={
            **{part: getattr(context.outline, part) for part in parts},
            "strength": best and strength_note(context, best),
            "next_steps": tuple(step_note(context, found) for found in chosen),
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
    kinds = {other.kind for other in chosen}
    if finding.kind in kinds or any(
        finding.kind in group and group & kinds for group in _ALTERNATIVES
    ):
        return False
    about_ideas = sum(other in _ABOUT_IDEAS for other in levels)
    if level == "stretch":
        return not about_ideas and level not in levels
    if level in _ABOUT_IDEAS:
        return about_ideas < _MOST_ABOUT_IDEAS and "answer_the_prompt" not in kinds
    return level not in levels


def _worth(finding: Finding) -> float:
    step = STEPS[finding.kind]
    if step.patterns:
        return min(_MOST_FROM_SLIPS, _PER_SLIP * finding.need)
    return _STRETCH if step.level == "stretch" else step.worth * finding.urgency
