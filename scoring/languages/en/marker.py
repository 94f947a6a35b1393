"""An English essay in, feedback out."""

from scoring.advice.choose import advise
from scoring.analysis import analyse
from scoring.encoders.fingerprints import model_version
from scoring.feedback import Feedback, Task
from scoring.gaming.credit import give_credit
from scoring.gaming.detectors import Detectors
from scoring.gaming.flags import raise_flags
from scoring.languages.en.vocabulary import EnglishVocabulary
from scoring.relevance.comparer import Comparer
from scoring.relevance.judge import Judge
from scoring.stages import Stages
from scoring.text.proper import EssayProper
from scoring.text.words import count_words
from scoring.traits.explain import apply_flags, score_traits
from scoring.traits.model import TraitModel
from scoring.traits.overall import DEFAULT_WEIGHTS, combine

_UNSCORABLE = frozenset(["too_short", "incoherent"])


class EnglishMarker:
    def __init__(self, stages: Stages) -> None:
        self._stages = stages
        self._comparer = Comparer(EnglishVocabulary(stages))
        self._traits = TraitModel.load()
        self._detectors = Detectors.load()
        self._relevance = Judge(self._comparer, "en")

    def mark(self, essay: EssayProper, task: Task) -> Feedback:
        analysis = analyse(self._stages, essay.text, task, essay.seams)
        prompt = self._comparer.gist_of_text(task.prompt)
        credit = give_credit(self._stages, self._detectors, analysis, task, prompt.meaning)
        relevance = self._relevance.judge(analysis, task)
        flags = (*raise_flags(analysis, credit.essay, task, relevance), *credit.flags)
        traits = {}
        if _UNSCORABLE.isdisjoint(flags):
            traits = apply_flags(score_traits(self._traits, credit.essay, task), flags)
        feedback = Feedback(
            text=essay.text,
            model_version=model_version(),
            word_count=count_words(essay.text),
            overall=combine(traits, DEFAULT_WEIGHTS) if traits else None,
            traits=traits,
            relevance=relevance,
            corrections=analysis.corrections,
            borrowed=analysis.borrowed,
            flags=flags,
        )
        return advise(analysis, credit.essay, task, feedback) if traits else feedback
