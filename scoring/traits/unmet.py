"""What it costs not to do the task. Rated essays nearly all do it, so this cannot be learned."""

from collections.abc import Mapping, Sequence

from scoring.feedback import LOWEST_SCORE, Checked, Reason, Score, Trait
from scoring.traits.overall import add_up, margin_of

# The share of its content, above the foot of the scale, that an essay loses. A demand that is about
# layout, such as a title, costs nothing.
_SHARES = {
    "analysis": 0.4,
    "subject": 0.45,
    "part": 0.3,
    "position": 0.3,
    "data": 0.2,
    "reasoning": 0.2,
    "quotations": 0.15,
    "reading": 0.15,
    "sources": 0.15,
    "counterargument": 0.1,
    "similarities": 0.1,
    "dialogue": 0.1,
    "senses": 0.05,
    "citations": 0.05,
    "errors": 0.05,
    "terms": 0.05,
}
_MOST_LOST = 0.6
_IN_KEY_POINTS = ("part", "subject", "data", "reasoning", "similarities")


def charge_unmet(
    traits: Mapping[Trait, Score], checklist: Sequence[Checked], *, has_key_points: bool = False
) -> dict[Trait, Score]:
    """Only what is surely unmet costs anything, and not if a missing key point already has."""
    unmet: dict[str, list[Checked]] = {}
    for item in checklist:
        is_paid_for = has_key_points and item.kind in _IN_KEY_POINTS
        if item.met is False and item.kind in _SHARES and not is_paid_for:
            unmet.setdefault(item.kind, []).append(item)
    if not unmet or "content" not in traits:
        return dict(traits)
    content = traits["content"]
    shares = {kind: _SHARES[kind] * len(items) for kind, items in unmet.items()}
    at_stake = (content.score - LOWEST_SCORE) * min(1, _MOST_LOST / sum(shares.values()))
    reasons = [_reason(kind, unmet[kind], -at_stake * share) for kind, share in shares.items()]
    charged = add_up(content.baseline, [*content.reasons, *reasons], margin_of(content))
    return {**traits, "content": charged}


def _reason(kind: str, items: Sequence[Checked], points: float) -> Reason:
    demands = "; ".join(item.demand.rstrip(".") for item in items)
    return Reason(
        feature=f"unmet_{kind}",
        points=points,
        label=f"Not done: {demands}",
        message=f"The task asks for this, and the essay does not do it: “{demands}”.",
        spans=tuple(span for item in items for span in item.spans),
    )
