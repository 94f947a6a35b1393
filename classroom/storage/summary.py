"""As much of a draft's feedback as a table of scores needs, kept apart so that it loads quickly."""

from typing import Self

from pydantic import Field

from scoring.feedback import Assessment, ElementKind, Feedback, Quality, Reason, Score

UNMET = "unmet_"  # with a kind of demand, the reason for what it cost not to meet those
# The reasons for what key points cost, by their status, and for the cap without a required one.
POINT_COSTS = {"missing": "key_points_missing", "contradicted": "key_points_contradicted"}
REQUIRED = "required_point"
_LOOKED_FOR = {"scale_limit", REQUIRED, *POINT_COSTS.values()}


class Summary(Assessment):
    qualities: dict[ElementKind, tuple[Quality, ...]] = Field(default_factory=dict)
    missing: tuple[ElementKind, ...] = ()
    # Drafted under the teacher's rubric, by criterion. Stored only with a release.
    levels: dict[str, str] = Field(default_factory=dict)

    @classmethod
    def of(cls, feedback: Feedback) -> Self:
        qualities: dict[ElementKind, tuple[Quality, ...]] = {}
        for element in feedback.elements:
            if element.quality:
                qualities[element.kind] = (*qualities.get(element.kind, ()), element.quality)
        return cls(
            model_version=feedback.model_version,
            word_count=feedback.word_count,
            overall=_folded(feedback.overall) if feedback.overall else None,
            traits={trait: _folded(score) for trait, score in feedback.traits.items()},
            relevance=feedback.relevance,
            checklist=feedback.checklist,
            qualities=qualities,
            missing=feedback.missing,
            flags=feedback.flags,
            needs=feedback.needs,
        )


def _folded(score: Score) -> Score:
    """The reasons that later sums look for are kept, so it adds up just as the whole one does."""
    kept = tuple(
        Reason(
            feature=r.feature,
            points=r.points,
            message="",
            label="",
            is_about_errors=r.is_about_errors,
        )
        for r in score.reasons
        if r.feature in _LOOKED_FOR or r.is_about_errors or r.feature.startswith(UNMET)
    )
    baseline = score.score - sum(reason.points for reason in kept)
    return score.model_copy(update={"baseline": baseline, "reasons": kept})
