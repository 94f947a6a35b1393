"""As much of a draft's feedback as a table of scores needs, kept apart so that it loads quickly."""

from typing import Self

from scoring.feedback import Assessment, Feedback, Reason, Score


class Summary(Assessment):
    @classmethod
    def of(cls, feedback: Feedback) -> Self:
        return cls(
            model_version=feedback.model_version,
            word_count=feedback.word_count,
            overall=_folded(feedback.overall) if feedback.overall else None,
            traits={trait: _folded(score) for trait, score in feedback.traits.items()},
            relevance=feedback.relevance,
            flags=feedback.flags,
            needs=feedback.needs,
        )


def _folded(score: Score) -> Score:
    """Errors and the scale's limit stay reasons, so that it adds up just as the whole one does."""
    kept = tuple(
        Reason(
            feature=r.feature,
            points=r.points,
            message="",
            label="",
            is_about_errors=r.is_about_errors,
        )
        for r in score.reasons
        if r.feature == "scale_limit" or r.is_about_errors
    )
    baseline = score.score - sum(reason.points for reason in kept)
    return score.model_copy(update={"baseline": baseline, "reasons": kept})
