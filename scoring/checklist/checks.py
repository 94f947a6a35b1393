"""The checklist of one essay: a check for each kind of demand."""

from collections.abc import Callable

from scoring.checklist import coverage, ingredients, interpreting, sourcing, stance
from scoring.checklist.response import Result, Submission
from scoring.feedback import Checked, Demand
from scoring.text.document import spans_of

_MOST_PASSAGES = 6
CHECKS: dict[str, Callable[[Submission, Demand], Result]] = {
    "quotations": sourcing.quotations,
    "citations": sourcing.citations,
    "references": sourcing.references,
    "title": sourcing.title,
    "sources": sourcing.sources,
    "reading": sourcing.reading,
    "analysis": interpreting.analysis,
    "position": stance.position,
    "counterargument": stance.counterargument,
    "evidence": stance.evidence,
    "introduction": stance.introduction,
    "conclusion": stance.conclusion,
    "part": coverage.part,
    "subject": coverage.subject,
    "similarities": coverage.similarities,
    "differences": coverage.differences,
    "terms": coverage.terms,
    "dialogue": ingredients.dialogue,
    "senses": ingredients.senses,
    "figures": ingredients.figures,
    "reflection": ingredients.reflection,
    "data": ingredients.data,
    "reasoning": ingredients.reasoning,
    "errors": ingredients.errors,
    "paragraphs": ingredients.paragraphs,
}


def check(response: Submission) -> tuple[Checked, ...]:
    """One item for each demand, in order. What no check fits is left unsure, for the teacher."""
    return tuple(_checked(response, demand) for demand in response.asked.demands)


def _checked(response: Submission, demand: Demand) -> Checked:
    can_check = demand.kind in CHECKS and response.essay.sentences
    met, passages = CHECKS[demand.kind](response, demand) if can_check else Result(None)
    if met and len(passages) < demand.count > 1:  # it is there, but perhaps not often enough
        met = None
    spans = sorted(set(spans_of(passages)), key=lambda span: (span.start, span.end))
    return Checked(
        demand=demand.text, kind=demand.kind, met=met, spans=tuple(spans[:_MOST_PASSAGES])
    )
