"""Chooses one strength and at most three next steps: ideas before commas."""

from typing import NamedTuple

from scoring.advice import craft, reasoning
from scoring.advice.finding import Context, Finding
from scoring.advice.steps import STEPS, STRENGTHS
from scoring.advice.strengths import strengths
from scoring.analysis import Analysis
from scoring.argument.outline import outline
from scoring.feedback import Feedback, Note, Task
from scoring.task.understanding import understand
from scoring.text.essay import Essay
from scoring.traits.overall import DEFAULT_WEIGHTS

_MOST_STEPS, _QUOTED_WORDS = 3, 9
_IDEAS, _SHAPE, _STYLE, _SLIPS = range(4)
_MOST_OF_A_LEVEL = {_IDEAS: 2, _SHAPE: 1, _STYLE: 1, _SLIPS: 1}


class _Plan(NamedTuple):
    level: int
    reasons: tuple[str, ...]  # the reasons in the score that taking the step would improve
    reach: float  # the share of their lost points that one sitting can win back
    worth: float  # what it does for a reader, in points, whether or not the model sees it


_PLANS = {
    "answer_the_prompt": _Plan(_IDEAS, ("off_topic",), 1.0, 1.0),
    "own_words": _Plan(_IDEAS, ("words",), 0.5, 0.6),
    "support_claim": _Plan(_IDEAS, ("words", "ideas"), 0.25, 0.2),
    "develop_paragraph": _Plan(_IDEAS, ("words", "paragraphs"), 0.25, 0.1),
    "strengthen_reason": _Plan(_IDEAS, (), 0.0, 0.0),
    "why_it_matters": _Plan(_IDEAS, (), 0.0, 0.0),
    "real_example": _Plan(_IDEAS, ("ideas", "words"), 0.2, 0.12),
    "add_counterclaim": _Plan(_IDEAS, ("counterclaim", "rebuttal"), 1.0, 0.08),
    "answer_counterclaim": _Plan(_IDEAS, ("rebuttal",), 1.0, 0.18),
    "add_conclusion": _Plan(_IDEAS, ("conclusion", "closure"), 1.0, 0.2),
    "fuller_conclusion": _Plan(_IDEAS, ("closure", "words"), 0.15, 0.08),
    "add_lead": _Plan(_IDEAS, ("lead",), 1.0, 0.04),
    "use_the_reading": _Plan(_IDEAS, ("quotations", "words"), 0.15, 0.14),
    "explain_quote": _Plan(_IDEAS, ("words",), 0.1, 0.16),
    "show_feeling": _Plan(_IDEAS, ("ideas",), 0.2, 0.12),
    "add_dialogue": _Plan(_IDEAS, ("quotations",), 1.0, 0.12),
    "break_paragraphs": _Plan(_SHAPE, ("paragraphs",), 1.0, 0.12),
    "link_paragraph": _Plan(_SHAPE, ("flow", "linking_words"), 0.3, 0.05),
    "do_not_announce": _Plan(_SHAPE, (), 0.0, 0.07),
    "split_sentence": _Plan(
        _STYLE, ("long_sentences", "sentence_length", "strung_clauses"), 0.6, 0.08
    ),
    "vary_openers": _Plan(_STYLE, ("repeated_openers",), 0.6, 0.04),
    "join_sentences": _Plan(_STYLE, ("short_sentences", "complex_sentences"), 0.5, 0.04),
    "exact_words": _Plan(_STYLE, ("vague_words", "precise_words"), 0.3, 0.04),
}
_FALLBACKS = ("strengthen_reason", "why_it_matters")  # only when no other idea needs work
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
            and finding.kind not in _FALLBACKS
            and has_room
            and len(chosen) < _MOST_STEPS
        ):
            chosen.append(finding)
    if all(_level(finding) != _IDEAS for finding in chosen):
        chosen = [*(f for f in findings if f.kind in _FALLBACKS and f.is_sure), *chosen][
            :_MOST_STEPS
        ]
    if "off_topic" in feedback.flags:  # no other idea is worth polishing yet
        chosen = [f for f in chosen if f.kind == "answer_the_prompt" or _level(f) != _IDEAS]
    strength = next(strengths(context))
    parts = ("elements", "missing", "unsupported") if argued else ()
    return feedback.model_copy(
        update={
            **{part: getattr(argued, part) for part in parts},
            "strength": _note(context, strength, STRENGTHS[strength.kind]),
            "next_steps": tuple(
                _note(context, found, STEPS[found.kind].template(task.grade, task.prompt))
                for found in sorted(chosen, key=_level)
            ),
            "needs": {finding.kind: round(finding.need, 2) for finding in findings},
        }
    )


def _level(finding: Finding) -> int:
    return _PLANS[finding.kind].level if finding.kind in _PLANS else _SLIPS


def _gain(finding: Finding, feedback: Feedback) -> float:
    """Expected points on the overall score."""
    plan = _PLANS.get(finding.kind)
    if plan is None:
        return min(_MOST_FROM_SLIPS, _PER_SLIP * finding.need)
    lost = sum(
        DEFAULT_WEIGHTS[trait] * max(0.0, -reason.points)
        for trait, score in feedback.traits.items()
        for reason in score.reasons
        if reason.feature in plan.reasons
    )
    return plan.worth + plan.reach * lost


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
