"""Chooses a strength and up to three steps: the biggest problem first, and none in doubt."""

from collections.abc import Sequence

from scoring.advice import craft, duties, forms, reasoning, support
from scoring.advice.detail import about_generalities
from scoring.advice.finding import Context, Finding
from scoring.advice.finishing import about_the_ending
from scoring.advice.paragraphs import objections
from scoring.advice.phrasing import step_note, strength_note
from scoring.advice.steps import STEPS, Level
from scoring.advice.stories import about_a_story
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
    about_a_story,
    *support.DETECTORS,
    *reasoning.DETECTORS,
    to_go_further,
    *craft.DETECTORS,
)
_MOST_STEPS, _MOST_ABOUT_IDEAS = 3, 2
_ABOUT_IDEAS: tuple[Level, ...] = ("task", "ideas")
_GLARING, _URGENT, _STRETCH = 1.5, 0.95, 0.2  # on the scale of a step's worth
_PER_SLIP, _MOST_FROM_SLIPS = 0.02, 0.19
# Until one of these is mended, no other step about ideas can be judged.
_COME_ALONE = {"answer_the_prompt", "own_words", "finish_the_essay", "tell_one_story"}
_DEEPEN = {"say_more", "real_example", "explain_evidence", "say_it_once", "zoom_in", "add_senses"}
# Each of these says much the same as the others of its group, or makes them beside the point.
_ALTERNATIVES = (
    {*_DEEPEN, "use_the_reading", "complete_the_answer"},
    {*_DEEPEN, "explain_quote", "explain_why", "compare_directly"},
    {"analyse_not_retell", "explain_quote", "explain_why"},
    {"answer_every_part", "complete_the_answer", "compare_directly"},
    {"split_sentence", "sentence_breaks"},
)


def advise(analysis: Analysis, essay: Essay, task: Task, feedback: Feedback) -> Feedback:
    """The feedback with its argument map, strength and steps. `essay` is what earned credit."""
    ideas = feedback.relevance.ideas if feedback.relevance else ()
    context = Context(analysis, essay, task, ideas, feedback)
    if not essay.sentences:
        steps = tuple(step_note(context, found) for found in duties.with_nothing_own(context))
        return feedback.model_copy(update={"next_steps": steps})
    findings = [found for detect in _DETECTORS for found in detect(context)]
    chosen = _most_needed(findings)
    best = best_passage(context, chosen)
    return feedback.model_copy(
        update={
            **_argument_map(context),
            "strength": best and strength_note(context, best),
            "next_steps": tuple(step_note(context, found) for found in chosen),
            "needs": {finding.kind: round(finding.need, 2) for finding in findings},
        }
    )


def _argument_map(context: Context) -> dict[str, object]:
    """The other side is not called missing where a sentence's wording may raise it."""
    if not (outline := context.outline):
        return {}
    doubted = ("counterclaim", "rebuttal") if objections(context) else ()
    missing = tuple(kind for kind in outline.missing if kind not in doubted)
    return {"elements": outline.elements, "missing": missing, "unsupported": outline.unsupported}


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
        return not about_ideas and level not in levels and not any(f.is_urgent for f in chosen)
    if level not in _ABOUT_IDEAS:
        return level not in levels
    # Beside a glaring fault, only what the task itself demands is worth the student's attention.
    is_outweighed = chosen and _worth(chosen[0]) >= _GLARING
    is_needless = is_outweighed and (level == "ideas" or finding.kind in _DEEPEN)
    return about_ideas < _MOST_ABOUT_IDEAS and not (is_needless or kinds & _COME_ALONE)


def _worth(finding: Finding) -> float:
    step = STEPS[finding.kind]
    if finding.is_urgent:
        return _URGENT + bool(step.patterns) * _PER_SLIP
    if step.patterns:
        return min(_MOST_FROM_SLIPS, _PER_SLIP * finding.need) * finding.urgency
    return _STRETCH if step.level == "stretch" else step.worth * finding.urgency
