"""Ship the trained tagger, and fit which edits to keep on W&I sentences that it never saw."""

from collections.abc import Iterator, Sequence
from itertools import product
from statistics import fmean

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from lab.cache import CachedStages
from lab.command import corpora_parser
from lab.corrector.bench import Bench, EditTally, character_edits
from lab.corrector.examples import applied, write_and_improve
from lab.corrector.written import written
from scoring.analysis import read_and_check
from scoring.correction.policy import POLICY_FILE, Policy, evidence
from scoring.correction.proposal import Proposal

_FOR_FIRST, _FOR_MORE = (0.55, 0.6, 0.65, 0.675, 0.7), (0.35, 0.4, 0.45)
_CLASSROOM_WEIGHT = 3
# Stricter than the goals of 0.63 and 7%: native speakers' longer sentences draw twice the marks.
_LEAST_PRECISION, _MOST_CLEAN_MARKED = 0.66, 0.04


def judged(bench: Bench) -> Iterator[tuple[Proposal, bool]]:
    """Right means that it does what one of the annotator's edits does, or two in a row."""
    for page in bench.pages:
        for proposal in bench.proposals[page.text]:
            for example, edits in bench.sentences(page, character_edits([proposal])):
                ours = applied(example.words, edits)
                if ours != list(example.words):
                    runs = (
                        example.edits[i : i + n] for i in range(len(example.edits)) for n in (1, 2)
                    )
                    yield proposal, any(applied(example.words, run) == ours for run in runs)


def judged_in_class(stages: CachedStages) -> Iterator[tuple[Proposal, bool]]:
    """Exam scripts seldom hold a native speaker's errors, and annotators often rewrite instead."""
    for sentence in (*written("tuning-errors"), *written("tuning-sound")):
        text = sentence.text
        for edit in stages.corrector.propose(*read_and_check(stages, text), ()):
            ours = f"{text[: edit.start]}{edit.replacement}{text[edit.end :]}"
            yield edit, ours in sentence.fixed


def fit_policy(bench: Bench, in_class: Sequence[tuple[Proposal, bool]]) -> Policy:
    examples = [*judged(bench), *list(in_class) * _CLASSROOM_WEIGHT]
    proposals, right = zip(*(pair for pair in examples if not pair[0].pattern), strict=True)
    vectorizer = DictVectorizer(sparse=False)
    logistic = LogisticRegression(max_iter=1000).fit(
        vectorizer.fit_transform(map(evidence, proposals)), right
    )
    weights = dict(zip(vectorizer.feature_names_, logistic.coef_[0].round(4).tolist(), strict=True))
    bias = round(logistic.intercept_[0], 4)
    options = [
        Policy(weights=weights, bias=bias, least_for_first=first, least_for_more=more)
        for first, more in product(_FOR_FIRST, _FOR_MORE)
    ]

    def merit(policy: Policy) -> tuple[bool, float]:
        tally = tally_for(bench, policy)
        precision, _, f_half = tally.figures()
        # The most advanced writers come last, and are the nearest thing here to native speakers.
        marked = fmean(tally.marked_clean[-len(tally.marked_clean) // 2 :])
        print(policy.least_for_first, policy.least_for_more, tally.figures(), f"{marked:.1%}")
        return precision >= _LEAST_PRECISION and marked <= _MOST_CLEAN_MARKED, f_half

    return max(options, key=merit)


def tally_for(bench: Bench, policy: Policy) -> EditTally:
    return bench.tally(lambda page: character_edits(policy.choose(bench.proposals[page.text])))


def main() -> None:
    options = corpora_parser(__doc__).parse_args()
    stages = CachedStages()
    bench = Bench(stages, write_and_improve(options.corpora)[1])
    policy = fit_policy(bench, list(judged_in_class(stages)))
    POLICY_FILE.write_text(policy.model_dump_json(indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main()
