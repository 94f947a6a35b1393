"""What a sign of danger does to an essay's feedback. Cheap to import."""

from scoring.feedback import Feedback, Span

NEEDS_CARE = "needs_care"


def held(feedback: Feedback, care_passages: tuple[Span, ...]) -> Feedback:
    """Its scores stay, but nothing automatic is said to a student who may be in danger."""
    if not care_passages:
        return feedback
    return feedback.model_copy(
        update={
            "flags": tuple(dict.fromkeys((NEEDS_CARE, *feedback.flags))),
            "care_passages": care_passages,
            "strength": None,
            "next_steps": (),
        }
    )
