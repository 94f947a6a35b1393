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

_LIMITS = {
    "least_for_first": (0.5, 0.55, 0.6),
    "least_when_tidy": (0.7, 0.75, 0.8, 0.85),
    "least_for_more": (0.45,),
}
_CLASSROOM_WEIGHT = 3
# Strict, since native speakers' longer sentences draw about twice the marks.
_LEAST_PRECISION, _MOST_CLEAN_MARKED = 0.695, 0.025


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
        Policy(weights=weights, bias=bias, **dict(zip(_LIMITS, limits, strict=True)))
        for limits in product(*_LIMITS.values())
    ]

    def merit(policy: Policy) -> tuple[bool, float]:
        tally = tally_for(bench, policy)
        precision, _, f_half = tally.figures()
        # The most advanced writers come last, and are the nearest thing here to native speakers.
        marked = fmean(tally.marked_clean[-len(tally.marked_clean) // 2 :])
        print(*policy.model_dump(include=set(_LIMITS)).values(), tally.figures(), f"{marked:.1%}")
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
