"""The essay with its sure corrections made."""

from collections.abc import Callable, Sequence

from scoring.feedback import Correction


def corrected_text(text: str, corrections: Sequence[Correction]) -> str:
    return _rewrite(text, corrections, lambda correction: correction.replacement or "")


def tagged_text(text: str, corrections: Sequence[Correction]) -> str:
    """The form that GAPS reads: "I saw <corr> M: the </corr> dog"."""

    def tag(correction: Correction) -> str:
        words = correction.replacement or text[correction.start : correction.end]
        before = "" if text[: correction.start][-1:].strip() == "" else " "
        after = " " if text[correction.end :][:1].isalnum() else ""
        return f"{before}<corr> {correction.operation}: {words.strip()} </corr>{after}"

    return _rewrite(text, corrections, tag)


def _rewrite(
    text: str, corrections: Sequence[Correction], render: Callable[[Correction], str]
) -> str:
    pieces, position = [], 0
    for correction in corrections:
        if correction.replacement is not None:
            pieces += [text[position : correction.start], render(correction)]
            position = correction.end
    return "".join([*pieces, text[position:]])
