"""Keeps corrections away from the places where a citation was taken out."""

from collections.abc import Iterable, Sequence

from scoring.feedback import Correction


def clear_of_seams(
    corrections: Iterable[Correction], text: str, seams: Sequence[int]
) -> tuple[Correction, ...]:
    """["drowsy" (Doc. A).] is punctuated rightly, though without its citation it would not be."""
    everywhere = set(seams)
    after_quotations = {seam for seam in seams if text[seam - 1] in '"”'}
    return tuple(
        fix
        for fix in corrections
        if everywhere.isdisjoint(range(fix.start + 1, fix.end))
        and (
            fix.category != "punctuation"
            or after_quotations.isdisjoint(range(fix.start - 1, fix.end + 2))
        )
    )
