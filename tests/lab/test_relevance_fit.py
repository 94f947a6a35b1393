import numpy as np
import pandas as pd

from lab.relevance import fit
from lab.relevance.arabic_rules import choose, judged_matches
from lab.relevance.pairs import FOLDS, Pairs
from scoring.correction.languagetool import RuleMatch
from scoring.relevance.features import FEATURE_NAMES
from scoring.relevance.wandering import LinkedParagraph


def made_up_pairs(count=600):
    rng = np.random.default_rng(0)
    own, fold = np.arange(count) % 2 == 0, np.arange(count) % FOLDS
    names = FEATURE_NAMES["prompt_features"]
    features = rng.normal(size=(count, len(names)))
    features[:, names.index("similarity")] += 8 * own
    marks = 0.5 + 0.1 * features[:, names.index("words")]
    table = pd.DataFrame(
        {
            "prompt": fold.astype(str),
            "fold": fold,
            "essay_fold": np.where(own, fold, (fold + 1) % FOLDS),
            "own": own,
            "pairing": np.where(own, "own", "other"),
            "mark": np.where(own, marks, np.nan),
            "paragraphs": [[LinkedParagraph(0, 1, 0.1, 0.5)]] * count,
        }
    ).assign(kind="essays", wording="as set", is_brief=False, is_short=False)
    table = table.assign(is_read=True, sampled=True, closed=True, decidable=True)
    blocks = {name: np.zeros((count, len(columns))) for name, columns in FEATURE_NAMES.items()}
    return Pairs(
        table, blocks | {"essay": rng.normal(size=(count, 4)), "prompt_features": features}
    )


def test_the_served_networks_learn_both_questions():
    judged = fit.judge_left_out(made_up_pairs(), 3, "en", folds=1)
    own = judged[judged.own]
    assert (judged[~judged.own].verdict == "off_topic").mean() > 0.8
    assert (own.verdict == "on_topic").mean() > 0.8
    assert np.corrcoef(own.mark, own.fullness)[0, 1] > 0.9


def test_a_left_out_prompt_and_its_essays_teach_nothing():
    pairs = made_up_pairs()
    left_out = (pairs.table.fold == 0) | (pairs.table.essay_fold == 0)
    spoiled = pairs.table.assign(own=pairs.table.own ^ left_out, mark=pairs.table.mark + left_out)
    scores = [
        fit.judge_left_out(Pairs(table, pairs.blocks), 3, "en", folds=1).score
        for table in (pairs.table, spoiled)
    ]
    assert scores[0].equals(scores[1])


def test_an_arabic_rule_is_kept_only_if_the_corrector_agrees():
    def match(start, end, suggestion, rule):
        return RuleMatch(start, end, (suggestion,), rule, "", "", "")

    matches = [
        match(0, 4, "كتبت", "RIGHT"),
        match(5, 9, "قصر", "HALF"),
        match(10, 14, "س", "WRONG"),
    ]
    rows = list(judged_matches("كتبط قصصص جيدة", "كتبت قصة جيدة", matches))
    rules = choose(pd.DataFrame(rows * 10))
    assert (rules.fixes, rules.faults) == (("RIGHT",), ("HALF",))
