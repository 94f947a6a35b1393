"""What a teacher's marks on some essays say about how they would mark the rest."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Self

from classroom.marking.drafting import fit_standards
from classroom.storage.records import Rubric
from classroom.storage.tables import DraftRow
from scoring.traits.calibration import Calibration, marked_pairs


@dataclass(frozen=True)
class Standards:
    overall: Calibration
    by_criterion: Mapping[str, Calibration]
    marked: int  # how many essays set them

    @classmethod
    def set_by(cls, drafts: Collection[DraftRow], rubric: Rubric, *, by_groups: bool) -> Self:
        """Where answers are marked by groups, a mark corrects a verdict and shows no standard.

        One wrong group given 0 would otherwise lower every right answer.
        """
        edited = [(d.edits.refund(d.brief), d.edits) for d in drafts if d.brief and d.edits]
        marks = (
            (scores, rubric.scale.restate(edits.marks["overall"]).score)
            for scores, edits in edited
            if "overall" in edits.marks and rubric.among(scores.traits) and not by_groups
        )
        pairs = marked_pairs(marks, rubric.weights)
        overall = Calibration.fit(pairs)
        if rubric.scheme is None:
            return cls(overall, {}, len(pairs))
        # A mark on a flagged essay answers the flag.
        levelled = [
            (edits.overrule(overall.apply(scores)), edits)
            for scores, edits in edited
            if edits.levels and not scores.flags
        ]
        return cls(overall, fit_standards(rubric.scheme, levelled), len(levelled))
