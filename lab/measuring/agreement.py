"""Measure the scores against raters' marks, for the trait card and the About page."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import numpy as np
import pandas as pd
from sklearn.metrics import confusion_matrix

from lab.command import corpora_parser
from lab.corpora import Rated, asap, ellipse, kept_for_measuring, task_for_learners
from lab.measuring import comparisons, product
from lab.metrics import pearson, pearson_beyond
from lab.publishing import publish
from lab.reader.scripts import divided
from lab.traits.joint import ELLIPSE_MARKS
from scoring.feedback import HIGHEST_SCORE, LOWEST_SCORE, TRAITS
from scoring.text.words import count_words
from scoring.traits.report import REPORT_FILE, GroupGap, Report

_PER_PROMPT = 150
_MORE_LEARNERS = 150


def measured_arguments(corpora: Path) -> list[Rated]:
    """Past those that set the level of the scores."""
    return product.unseen_arguments(corpora, _PER_PROMPT, skip=_PER_PROMPT)


def scored(essays: Sequence[Rated]) -> pd.DataFrame:
    """A row an essay. One that got no score has NaN for it."""
    results = product.score([(essay.text, essay.task) for essay in essays])
    return pd.DataFrame(
        {
            "prompt": essay.prompt_name,
            "log_words": np.log(count_words(essay.text)),
            **essay.facts,
            **{f"mark_{name}": mark for name, mark in essay.marks.items()},
            **{trait: score.score for trait, score in result.traits.items()},
            **(
                result.overall.model_dump(include={"score", "low", "high"})
                if result.overall
                else {}
            ),
        }
        for essay, result in zip(essays, results, strict=True)
    )


def _by_length(corpora: Path, log_words: pd.Series) -> pd.Series:
    """Log length, given the centre and spread of the training essays' marks."""
    taught = [essay for essay in divided(corpora)[1] if essay.corpus == "persuade"]
    lengths = np.log([count_words(essay.text) for essay in taught])
    marks = np.array([essay.marks["overall"] for essay in taught])
    scores = marks.mean() + marks.std() * (log_words - lengths.mean()) / lengths.std()
    return scores.clip(LOWEST_SCORE, HIGHEST_SCORE)


def _gaps(corpora: Path, arguments: pd.DataFrame, learners: pd.DataFrame) -> list[GroupGap]:
    # A random sample holds too few English learners to measure, so more are scored beside it.
    measured = {essay.key for essay in measured_arguments(corpora)}
    rest = (e for e in product.unseen_arguments(corpora, 10_000) if e.key not in measured)
    more = scored([essay for essay in rest if essay.facts["english_learner"]][:_MORE_LEARNERS])
    both = pd.concat([arguments, more.dropna(subset="score")], ignore_index=True)
    both["group"] = np.where(both.english_learner, "English learners", "Other students")
    facts = {"gender": "Gender: ", "race_ethnicity": "", "SES": ""}
    return [
        *comparisons.group_gaps(learners, "Overall", learners.score, facts),
        *comparisons.group_gaps(
            both, "mark_overall", both.score, {"group": ""}, both[: len(arguments)]
        ),
    ]


def _publish_traits(corpora: Path, learners: pd.DataFrame) -> None:
    long = [essay for essay in asap(corpora) if essay.prompt_name in ("asap 1", "asap 2")]
    table = scored(kept_for_measuring(long))
    prompts = [rows for _, rows in table.dropna(subset=["score", "mark_content"]).groupby("prompt")]
    publish(
        "traits",
        ["Trait", "ASAP, r", "Length alone", "ELLIPSE, r", "Length alone there"],
        (
            [
                trait.replace("_", " ").capitalize(),
                *(fmean(pearson(p[f"mark_{trait}"], p[c]) for p in prompts) for c in columns),
                *(pearson(learners[mark], learners[c]) if mark else "–" for c in columns),
            ]
            for trait in TRAITS
            for columns, mark in [((trait, "log_words"), ELLIPSE_MARKS.get(trait))]
        ),
    )


def _publish_calibration(arguments: pd.DataFrame) -> None:
    harsh = arguments.assign(mark_overall=(arguments.mark_overall - 1).clip(lower=1))
    cases = {
        "The corpus's raters": (arguments, False),
        "The same, with one mark turned to the far end of the scale": (arguments, True),
        "A teacher who marks a point lower": (harsh, False),
    }
    publish(
        "calibration",
        ["Five marks at random, from", "Change in QWK on the other essays"],
        (
            [name, f"{comparisons.calibration_gain(rows, rows.score, one_odd_mark=odd):+.3f}"]
            for name, (rows, odd) in cases.items()
        ),
    )


def main() -> None:
    corpora = corpora_parser(__doc__).parse_args().corpora
    given = scored(measured_arguments(corpora))
    arguments = given.dropna(subset="score").reset_index(drop=True)
    tests = [essay for essay in ellipse(corpora) if essay.prompt_name == "ellipse test"]
    learners = scored([replace(e, task=task_for_learners()) for e in tests]).dropna(subset="score")
    marks = arguments.mark_overall
    report = Report(
        prompts=tuple(
            comparisons.by_prompt(
                arguments, arguments.score, _by_length(corpora, arguments.log_words)
            )
        ),
        counts=confusion_matrix(marks, arguments.score.round(), labels=range(1, 7)).tolist(),
        within_range=marks.between(arguments.low, arguments.high).mean(),
        beyond_length=pearson_beyond(marks, arguments.score, arguments.log_words),
        trait_correlations=comparisons.trait_correlations(learners, learners),
        gaps=tuple(_gaps(corpora, arguments, learners)),
    )
    REPORT_FILE.write_text(report.model_dump_json(indent=1) + "\n", "utf-8")

    means = fmean(p.qwk for p in report.prompts), fmean(p.length_only for p in report.prompts)
    publish(
        "agreement",
        ["Prompt", "Essays", "QWK", "Length alone"],
        [
            *([p.prompt, p.essays, p.qwk, p.length_only] for p in report.prompts),
            ["Mean", len(arguments), *means],
        ],
    )
    publish(
        "correlations",
        ["Correlation", "r"],
        [
            ["The overall score with the rater's mark", pearson(marks, arguments.score)],
            ["Length alone with the rater's mark", pearson(marks, arguments.log_words)],
            [
                "The overall score with the mark, once length is taken out of both",
                report.beyond_length,
            ],
            ["Content with organization", pearson(arguments.content, arguments.organization)],
        ],
    )
    publish(
        "closeness",
        ["Essays for which", "Share"],
        [
            ["The rounded score is the rater's mark", f"{report.share_within(0):.1%}"],
            ["It is within one point", f"{report.share_within(1):.1%}"],
            ["The rater's mark is inside the range shown", f"{report.within_range:.1%}"],
            ["No score was given, so they are left out above", f"{given.score.isna().mean():.1%}"],
        ],
    )
    publish(
        "fairness",
        ["Group", "Essays", "DSM", "95% margin"],
        [[gap.group, gap.essays, gap.gap, gap.margin] for gap in report.gaps],
    )
    _publish_traits(corpora, learners)
    _publish_calibration(arguments)


if __name__ == "__main__":
    main()
