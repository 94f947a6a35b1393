"""From a criterion's standing on 1–6 to one of its levels, and from the levels to a total."""

from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean

from classroom.marking.linking import is_about_language
from classroom.marking.measures import standing
from classroom.scales import Mark, in_points
from classroom.schemes import Criterion, Level, MarkedRow, MarkScheme
from classroom.storage.records import Edits, Rubric
from classroom.storage.summary import Summary
from scoring.feedback import HIGHEST_SCORE, LOWEST_SCORE, Feedback
from scoring.traits.calibration import Calibration
from scoring.traits.overall import add_up

_NOTHING_THERE = 1.25
# Schools use four or five levels much as they use letters, so an even share would be too harsh.
# Four start where the default table's A, B and C do.
_STARTS = {4: (4.5, 3.25, 2.0, 0.5), 5: (4.75, 3.75, 2.75, 1.75, 0.5)}
_NO_EDITS, _AS_IT_IS = Edits(), Calibration()


def drafted_rows(scheme: MarkScheme, feedback: Feedback) -> tuple[MarkedRow, ...]:
    """For the command line, where there are no marks of the teacher's."""
    return rows_of(scheme, drafted_levels(scheme, Summary.of(feedback), {}, {}), _NO_EDITS)


def drafted_levels(
    scheme: MarkScheme,
    scores: Summary,
    standards: Mapping[str, Calibration],
    carried: Mapping[str, float],
) -> dict[str, str]:
    """The name of each level that can be drafted, by its criterion's."""
    drafted = {}
    for criterion in scheme.criteria:
        score = calibrated(criterion, scores, standards)
        if score is not None:
            drafted[criterion.name] = level_at(
                criterion, score + carried.get(criterion.name, 0)
            ).name
    return drafted


def calibrated(
    criterion: Criterion, scores: Summary | None, standards: Mapping[str, Calibration]
) -> float | None:
    """No standard, however kind, makes something of what is not there."""
    score = standing(criterion, scores)
    if score is None or score == LOWEST_SCORE:
        return score
    return score + standards.get(criterion.name, _AS_IT_IS).points_for(score)


def level_at(criterion: Criterion, score: float) -> Level:
    starts = zip(criterion.levels, _starts(criterion), strict=True)
    return next((level for level, start in starts if score >= start), criterion.levels[-1])


def score_meant(criterion: Criterion, level: Level, score: float) -> float:
    """What a teacher's level says of a score: nothing if it agrees, or else the level's middle."""
    if level_at(criterion, score) == level:
        return score
    edges, place = [HIGHEST_SCORE + 0.5, *_starts(criterion)], criterion.levels.index(level)
    return fmean(edges[place : place + 2])


def fit_standards(
    scheme: MarkScheme, marked: Sequence[tuple[Summary, Edits]]
) -> dict[str, Calibration]:
    """Each criterion has its own."""
    standards = {}
    for criterion in scheme.criteria:
        pairs = []
        for scores, edits in marked:
            level = criterion.level(edits.levels.get(criterion.name))
            if level and (score := standing(criterion, scores)) and score > LOWEST_SCORE:
                pairs.append((add_up(score, [], 0), score_meant(criterion, level, score)))
        standards[criterion.name] = Calibration.fit(pairs)
    return standards


def rows_of(scheme: MarkScheme, drafted: Mapping[str, str], edits: Edits) -> tuple[MarkedRow, ...]:
    """The teacher's level, or else the drafted one."""
    rows = []
    for criterion in scheme.criteria:
        name = criterion.name
        own, typed = criterion.level(edits.levels.get(name)), edits.points.get(name)
        if level := own or criterion.level(drafted.get(name)):
            points = typed if own and typed is not None and own.allows(typed) else level.points
            rows.append(MarkedRow(criterion=name, level=level.name, points=points))
        else:
            rows.append(MarkedRow(criterion=name))
    return tuple(rows)


def total_points(rubric: Rubric, rows: tuple[MarkedRow, ...]) -> Mark | None:
    """None until every row has a level. If language counts for less, the rest counts for more."""
    scheme, earned = rubric.scheme, [row.points for row in rows if row.points is not None]
    if scheme is None or len(earned) < len(scheme.criteria):
        return None
    shares = [rubric.language_share if is_about_language(c) else 1 for c in scheme.criteria]

    def added(points: Iterable[float]) -> float:
        return sum(share * each for share, each in zip(shares, points, strict=True))

    stretch = scheme.most / added(criterion.most for criterion in scheme.criteria)
    least = added(criterion.levels[-1].points for criterion in scheme.criteria)
    return in_points(round(stretch * added(earned), 2), round(scheme.most, 2), stretch * least)


def _starts(criterion: Criterion) -> list[float]:
    """The score at which each level starts. Six levels are the rounded score.

    Below three others, a level of no points is kept for work in which there is nothing to credit.
    """
    count = len(criterion.levels)
    has_zero = count > 3 and criterion.levels[-1].points == 0
    even = count - has_zero
    spread = [0.5 + HIGHEST_SCORE * step / even for step in reversed(range(even))]
    starts = list(_STARTS.get(even, spread))
    if has_zero:
        starts[-1:] = [min(_NOTHING_THERE, fmean(starts[-2:])), 0.5]
    return starts
