"""An Arabic essay in, feedback out. Relevance reads the folded text; corrections, the original."""

from scoring.arabic.corrections import TrustedRules, corrections
from scoring.arabic.encoder import trained_weights_folder
from scoring.arabic.language import Arabic
from scoring.correction.languagetool import RuleChecker
from scoring.encoders.fingerprints import model_version
from scoring.feedback import Feedback, Relevance, Task
from scoring.flags import raise_flags
from scoring.relevance.judge import Judge
from scoring.relevance.parts import Comparer, without_corrections
from scoring.text.folding import Folded, fold
from scoring.text.words import count_words, plain


def folded_task(task: Task) -> Task:
    texts = ("prompt", "model_answer", "source")
    return task.model_copy(update={name: fold(getattr(task, name)) for name in texts})


class ArabicScorer:
    def __init__(self, rules: RuleChecker) -> None:
        weights = trained_weights_folder()
        self._language = Arabic()
        self._judge = Judge(Comparer(self._language), "ar", weights)
        self._trusted = TrustedRules.load()
        self._rules = rules

    def score(self, text: str, task: Task) -> Feedback:
        folded, set_task = Folded.of(text), folded_task(task)
        document = self._language.read(folded.text)
        analysis = without_corrections(document, set_task)
        relevance = self._judge.judge(analysis, set_task)
        borrowed = tuple(map(folded.in_original, analysis.borrowed))
        matches = self._rules.check(plain(text), "ar")
        return Feedback(
            text=text,
            model_version=model_version(),
            word_count=count_words(text),
            relevance=_as_written(relevance, folded, task),
            corrections=tuple(corrections(text, matches, self._trusted, borrowed)),
            borrowed=borrowed,
            flags=(
                *raise_flags(analysis, analysis.essay(), set_task, relevance),
                "language_not_scored",
            ),
        )


def _as_written(relevance: Relevance, essay: Folded, task: Task) -> Relevance:
    """With the essay's own offsets, and the teacher's and the student's own spelling."""
    references = {"prompt": Folded.of(task.prompt), "answer": Folded.of(task.model_answer)}
    ideas = tuple(
        idea.model_copy(
            update={
                "text": references[idea.origin].spelling_of(idea.text),
                "covered_by": idea.covered_by and essay.in_original(idea.covered_by),
            }
        )
        for idea in relevance.ideas
    )
    return relevance.model_copy(
        update={
            "ideas": ideas,
            "wandering": tuple(map(essay.in_original, relevance.wandering)),
            "keywords": tuple(map(essay.spelling_of, relevance.keywords)),
        }
    )
