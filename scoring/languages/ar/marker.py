"""An Arabic essay in, feedback out. Relevance reads the folded text; corrections, the original."""

from scoring.correction.languagetool import RuleChecker
from scoring.correction.own_words import find_known_words
from scoring.correction.portions import check_in_portions
from scoring.correction.seams import clear_of_seams
from scoring.encoders.fingerprints import model_version
from scoring.feedback import Checked, Feedback, Relevance, Task
from scoring.gaming.flags import raise_flags
from scoring.languages.ar.corrections import TrustedRules, corrections
from scoring.languages.ar.encoder import trained_weights_folder
from scoring.languages.ar.vocabulary import ArabicVocabulary
from scoring.points.splitting import key_points_of
from scoring.relevance.comparer import Comparer, without_corrections
from scoring.relevance.judge import Judge
from scoring.task.understanding import understand
from scoring.text.folding import Folded, fold
from scoring.text.proper import EssayProper
from scoring.text.words import count_words, plain


def folded_task(task: Task) -> Task:
    texts = ("prompt", "model_answer", "source")
    return task.model_copy(update={name: fold(getattr(task, name)) for name in texts})


class ArabicMarker:
    def __init__(self, rules: RuleChecker) -> None:
        weights = trained_weights_folder()
        self._language = ArabicVocabulary()
        self._judge = Judge(Comparer(self._language), "ar", weights)
        self._trusted = TrustedRules.load()
        self._rules = rules

    def mark(self, essay: EssayProper, task: Task) -> Feedback:
        text = essay.text
        folded, set_task = Folded.of(text), folded_task(task)
        document = self._language.read(folded.text)
        analysis = without_corrections(document, set_task)
        points = {point.text: fold(point.text) for point in key_points_of(task)}
        mentions = self._judge.mentions(analysis, set_task, points) if points else ()
        relevance = self._judge.judge(analysis, set_task, mentions)
        borrowed = folded.in_original(analysis.borrowed)
        matches = check_in_portions(lambda portion: self._rules.check(portion, "ar"), plain(text))
        fixes = corrections(
            text, matches, self._trusted, (*borrowed, *find_known_words(text, task))
        )
        return Feedback(
            text=text,
            model_version=model_version(),
            word_count=count_words(text),
            relevance=_as_written(relevance, folded, task),
            corrections=clear_of_seams(fixes, text, essay.seams),
            borrowed=borrowed,
            checklist=tuple(  # for the teacher to tick
                Checked(demand=demand.text, kind=demand.kind, met=None)
                for demand in understand(task).demands
            ),
            flags=(
                *raise_flags(analysis, analysis.essay(), set_task, relevance),
                "language_not_scored",
            ),
        )


def _as_written(relevance: Relevance, essay: Folded, task: Task) -> Relevance:
    """With the essay's own offsets, and the teacher's and the student's own spelling."""
    prompt, moved = Folded.of(task.prompt), essay.in_original(relevance)
    ideas = tuple(
        idea.model_copy(update={"text": prompt.spelling_of(idea.text)})
        if idea.origin == "prompt"
        else idea
        for idea in moved.ideas
    )
    keywords = tuple(map(essay.spelling_of, relevance.keywords))
    return moved.model_copy(update={"ideas": ideas, "keywords": keywords})
