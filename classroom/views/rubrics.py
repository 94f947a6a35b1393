"""A draft's rubric as it is shown: the teacher's grid, and the student's lines."""

from collections.abc import Sequence
from dataclasses import dataclass

from classroom.exporting.contents import RubricLine
from classroom.marking import measures
from classroom.marking.drafting import calibrated, level_at, rows_of, total_points
from classroom.marking.linking import DEMAND, ELEMENTS, KEY_POINTS, OVERALL, is_about_language
from classroom.marking.markbook import Work
from classroom.scales import Mark
from classroom.schemes import Criterion, Level, MarkedRow, MarkScheme
from classroom.storage.records import Edits, Rubric
from classroom.views.notes import CHECK_THE_FACTS
from scoring.advice.steps import STEPS
from scoring.feedback import TRAITS, Feedback, Note, Reason, Span

_MOST_REASONS = 2  # of the losses, and of the gains
_LONGEST_AIM = 30  # words


@dataclass(frozen=True)
class GridRow:
    criterion: Criterion
    marked: MarkedRow
    is_own: bool  # the teacher chose the level
    drafted: Level | None
    reasons: list[str]
    passages: list[Span]

    @property
    def keys(self) -> list[int]:
        """For each level, counting up from the lowest, which is 0 if it earns nothing."""
        levels = self.criterion.levels
        return [len(levels) - place - (levels[-1].points == 0) for place in range(len(levels))]


def grid_rows(work: Work, feedback: Feedback | None) -> list[GridRow]:
    scheme, drafted = work.rubric.scheme, work.scores.levels if work.scores else {}
    return [
        GridRow(
            criterion,
            marked,
            is_own=criterion.level(work.edits.levels.get(criterion.name)) is not None,
            drafted=criterion.level(drafted.get(criterion.name)),
            reasons=_reasons(criterion, work, feedback),
            passages=_passages(criterion, work, feedback) if feedback else [],
        )
        for criterion, marked in zip(scheme.criteria if scheme else (), work.rows, strict=True)
    ]


def rubric_lines(work: Work, edits: Edits) -> tuple[RubricLine, ...]:
    """Never with the reasons, which can name the teacher's key points."""
    scheme = work.rubric.scheme
    if scheme is None:
        return ()
    lines = []
    rows = rows_of(scheme, work.scores.levels if work.scores else {}, edits)
    for criterion, row in zip(scheme.criteria, rows, strict=True):
        if level := criterion.level(row.level):
            points = f"{row.points:g} of {criterion.most:g}"
            is_a_number = level.name.split()[-1] == f"{row.points:g}"
            name, words = "" if is_a_number else level.name, level.descriptor
            lines.append(
                RubricLine(criterion=row.criterion, level=name, points=points, words=words)
            )
        elif "overall" not in edits.marks:
            lines.append(RubricLine(criterion=row.criterion, level="Not marked yet"))
    return tuple(lines)


def in_rubric_terms(
    steps: Sequence[Note], work: Work, edits: Edits, *, may_quote: bool
) -> list[str]:
    """Each of the model's steps under the row that it bears on, with what the next level asks."""
    scheme, worded = work.rubric.scheme, []
    if scheme is None or len(scheme.criteria) == 1:
        return [step.message for step in steps]
    rows = rows_of(scheme, work.scores.levels if work.scores else {}, edits)
    unquoted = {row.criterion: row.level for row in rows if may_quote}
    for step in steps:
        criterion = _row_for_step(scheme, step)
        if criterion is None:
            worded.append(step.message)
            continue
        names, aim = [level.name for level in criterion.levels], ""
        # A descriptor of the right answer would give it away.
        if (level := unquoted.pop(criterion.name, None)) and KEY_POINTS not in criterion.links:
            # Below the best two of four, descriptors tell of faults and are nothing to aim for.
            place = min(max(0, names.index(level) - 1), (len(names) - 2) // 2)
            aim = criterion.levels[place].descriptor
        aim = f" Aim for: “{aim}”" if 0 < len(aim.split()) <= _LONGEST_AIM else ""
        worded.append(f"{criterion.name}: {step.message}{aim}")
    return worded


def _row_for_step(scheme: MarkScheme, note: Note) -> Criterion | None:
    """One that is linked to the step's element or demand, or else one that leads with its trait."""
    step = STEPS.get(note.kind)
    if step is None:
        return None
    exact = {*step.elements, *(DEMAND + kind for kind in step.demands)}
    if note.kind == CHECK_THE_FACTS:
        exact.add(KEY_POINTS)
    closest = [c for c in scheme.criteria if exact & set(c.links)]
    broad = [
        c for c in scheme.criteria if step.trait in c.links and not set(c.links) & set(ELEMENTS)
    ]
    return next(iter(closest + broad), None)


def total_of(work: Work) -> Mark | None:
    return total_points(work.rubric, work.rows)


def lightens_language(rubric: Rubric) -> bool:
    """Whether the rows do not simply add up to the total."""
    criteria = rubric.scheme.criteria if rubric.scheme else ()
    return rubric.language_share < 1 and any(map(is_about_language, criteria))


def _reasons(criterion: Criterion, work: Work, feedback: Feedback | None) -> list[str]:
    scores = work.scores and work.edits.overrule(work.scores)
    if not criterion.links:
        return ["You mark this row yourself. Marginote does not guess at it."]
    if scores is None or scores.overall is None or feedback is None:
        return ["This essay has no scores to draft a level from."]
    found = sorted(measures.findings(criterion, scores), key=lambda each: each.score is None)
    said = [finding.said for finding in found]
    weighty = _weightiest(criterion, feedback)
    for verb, sign in (("lost", -1), ("gained", 1)):
        moves = [f"{r.label} ({r.points:+.1f})" for r in weighty if sign * r.points > 0]
        if moves:
            said.append(f"It {verb} most by: {'; '.join(moves).replace('(-', '(−')}.")
    measured, drafted = measures.standing(criterion, scores), scores.levels.get(criterion.name)
    if measured is None or drafted is None:
        return [*said, "That is too little to draft a level from, so this row is yours to mark."]
    if (plain := level_at(criterion, measured)).name != drafted:
        moved = calibrated(criterion, scores, work.standards) or measured
        by_standard = level_at(criterion, moved).name == drafted or not work.carried_levels
        cause = "other essays" if by_standard else "this student’s earlier draft"
        said.append(f"Your marks on {cause} moved the draft from “{plain.name}”.")
    return said


def _weightiest(criterion: Criterion, feedback: Feedback) -> list[Reason]:
    scores = [feedback.traits.get(link) for link in criterion.links if link in TRAITS]
    scores += [feedback.overall] * (OVERALL in criterion.links)
    reasons = [r for score in scores if score for r in score.reasons if abs(r.points) >= 0.05]
    by_weight = {r.label: r for r in sorted(reasons, key=lambda reason: abs(reason.points))}
    ranked = sorted(by_weight.values(), key=lambda reason: -abs(reason.points))
    # Content starts from the foot of the scale, so its gains outweigh whatever went wrong.
    losses = [reason for reason in ranked if reason.points < 0][:_MOST_REASONS]
    return losses + [reason for reason in ranked if reason.points > 0][:_MOST_REASONS]


def _passages(criterion: Criterion, work: Work, feedback: Feedback) -> list[Span]:
    """Those that the row is about, or else those behind its scores' weightiest reasons."""
    spans: list[Span] = [e for e in feedback.elements if e.kind in criterion.links]
    if work.scores:
        spans += [s for item in measures.demands_under(criterion, work.scores) for s in item.spans]
        points = measures.key_points_in(work.scores) if KEY_POINTS in criterion.links else []
        spans += [point.evidence for point in points if point.evidence]
    if "conventions" in criterion.links:
        spans += work.edits.keep(feedback.corrections)
    spans = spans or [span for reason in _weightiest(criterion, feedback) for span in reason.spans]
    return [Span(start=start, end=end) for start, end in sorted({(s.start, s.end) for s in spans})]
