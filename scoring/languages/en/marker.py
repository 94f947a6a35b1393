"""An English essay in, feedback out."""

from scoring.advice.choose import advise
from scoring.analysis import analyse
from scoring.checklist.checks import check
from scoring.checklist.response import Submission
from scoring.encoders.fingerprints import model_version
from scoring.feedback import Checked, Feedback, Score, Task, Trait
from scoring.gaming.credit import give_credit
from scoring.gaming.flags import raise_flags
from scoring.languages.en.vocabulary import EnglishVocabulary
from scoring.points.checker import PointChecker
from scoring.relevance.comparer import Comparer
from scoring.relevance.judge import Judge
from scoring.stages import Stages
from scoring.task.understanding import understand
from scoring.text.proper import EssayProper
from scoring.text.words import count_words
from scoring.traits.explain import apply_flags, score_traits
from scoring.traits.from_points import (
    is_scored_by_points,
    point_flags,
    short_content,
    with_key_points,
)
from scoring.traits.model import TraitModel
from scoring.traits.overall import DEFAULT_WEIGHTS, combine
from scoring.traits.unmet import charge_unmet

_UNSCORABLE = frozenset(["too_short", "incoherent"])


class EnglishMarker:
    def __init__(self, stages: Stages) -> None:
        self._stages = stages
        self._comparer = Comparer(EnglishVocabulary(stages))
        self._traits = TraitModel.load()
        self._relevance = Judge(self._comparer, "en")
        self._points = PointChecker(stages.encoder)

    def mark(self, essay: EssayProper, task: Task) -> Feedback:
        analysis = analyse(self._stages, essay.text, task, essay.seams)
        credit = give_credit(self._stages, analysis, task)
        points = self._points.check(analysis, task)
        relevance = self._relevance.judge(analysis, task, [point.idea for point in points])
        flags = (*raise_flags(analysis, credit.essay, task, relevance), *credit.flags)
        traits: dict[Trait, Score] = {}
        if is_scored_by_points(points, task):  # where one word can be a whole answer
            flags = tuple(flag for flag in flags if flag not in _UNSCORABLE)
            traits = {"content": short_content(points)}
        elif _UNSCORABLE.isdisjoint(flags):
            traits = with_key_points(score_traits(self._traits, credit.essay, task), points, task)
        checklist: tuple[Checked, ...] = ()
        if traits:
            embed = self._stages.embed
            checklist = check(
                Submission(analysis, credit.essay, task, relevance.ideas, essay, embed)
            )
            points_count = bool(points) and not understand(task).is_opinion
            traits = charge_unmet(traits, checklist, has_key_points=points_count)
            traits, flags = apply_flags(traits, flags), (*flags, *point_flags(points, task))
        feedback = Feedback(
            text=essay.text,
            model_version=model_version(),
            word_count=count_words(essay.text),
            overall=combine(traits, DEFAULT_WEIGHTS) if traits else None,
            traits=traits,
            relevance=relevance,
            corrections=analysis.corrections,
            borrowed=analysis.borrowed,
            checklist=checklist,
            flags=flags,
        )
        return advise(analysis, credit.essay, task, feedback) if traits else feedback
