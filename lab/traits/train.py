"""Train the shipped trait model, set its ranges, and measure it on prompts left out."""

from dataclasses import replace
from statistics import fmean

import numpy as np
import pandas as pd
from sklearn.metrics import confusion_matrix

from lab.cache import CachedStages
from lab.command import corpora_parser, print_table
from lab.corpora import persuade as read_persuade
from lab.corpora import shuffled
from lab.metrics import pearson
from lab.traits import figures
from lab.traits.joint import ELLIPSE_MARKS, fit_traits, predict_left_out, predict_traits
from lab.traits.study import Study, load_study
from lab.traits.table import feature_table
from scoring.feedback import TRAITS, Trait
from scoring.gaming.flags import FEWEST_WORDS
from scoring.traits.model import MODEL_FILE, TraitModel
from scoring.traits.overall import DEFAULT_WEIGHTS, narrowing
from scoring.traits.report import REPORT_FILE, Report

_COVERAGE = 0.8
_MORE_LEARNERS = 100


def _length_only(study: Study) -> TraitModel:
    bare = replace(study, design=replace(study.design, projection=None))
    return fit_traits(bare, lambda feature, _: feature.name == "words")


def _margins(
    rows: pd.DataFrame, scores: pd.DataFrame, ellipse: pd.DataFrame, model: TraitModel
) -> tuple[dict[Trait, float], float]:
    """By the trait marks, then all scaled so that the overall range suits PERSUADE's marks."""
    asap, persuade = (rows[rows.corpus == name] for name in ("asap", "persuade"))
    linked = {}
    for trait in TRAITS:
        misses = [figures.linked_misses(asap, f"mark_{trait}", scores[trait])]
        if trait in ELLIPSE_MARKS:
            on_ellipse = predict_traits(model, ellipse)[trait]
            misses.append(figures.linked_misses(ellipse, ELLIPSE_MARKS[trait], on_ellipse))
        linked[trait] = fmean(each.quantile(_COVERAGE) for each in misses)
    overall = float((persuade.mark_overall - scores.overall).abs().quantile(_COVERAGE))
    blended = narrowing(DEFAULT_WEIGHTS) * sum(DEFAULT_WEIGHTS[t] * linked[t] for t in TRAITS)
    return {trait: round(linked[trait] * overall / blended, 3) for trait in TRAITS}, overall


def main() -> None:
    corpora, stages = corpora_parser(__doc__).parse_args().corpora, CachedStages()
    study = load_study(corpora, stages)
    # A random sample holds too few English learners to measure, so more are scored beside it.
    studied = set(study.table.key)
    others = [
        e
        for e in shuffled(read_persuade(corpora))
        if e.facts["english_learner"] and e.key not in studied
    ]
    extra = feature_table(stages, others[:_MORE_LEARNERS]).assign(is_reserved=True)
    scored = pd.concat([study.table, extra], ignore_index=True).query(f"words >= {FEWEST_WORDS}")
    table = scored[scored.key.isin(studied)]
    left_out = predict_left_out(study, scored)
    length_only = predict_left_out(study, table, _length_only)
    model, seen = fit_traits(study), table[table.prompt == "ellipse train"]
    margins, overall_margin = _margins(table[~table.is_reserved], left_out, seen, model)
    traits = {t: m.model_copy(update={"margin": margins[t]}) for t, m in model.traits.items()}
    MODEL_FILE.write_text(
        model.model_copy(update={"traits": traits}).model_dump_json() + "\n", "utf-8"
    )

    asap, persuade = (table[table.is_reserved & (table.corpus == c)] for c in ("asap", "persuade"))
    ellipse = table[table.prompt == "ellipse test"]
    ours, on_ellipse = left_out.overall[persuade.index], predict_traits(model, ellipse)
    learners = scored[scored.is_reserved & (scored.corpus == "persuade")].assign(
        group=lambda rows: np.where(rows.english_learner, "English learners", "Other students")
    )
    report = Report.model_validate(
        {
            "prompts": figures.by_prompt(persuade, ours, length_only.overall),
            "counts": confusion_matrix(
                persuade.mark_overall, ours.round(), labels=range(1, 7)
            ).tolist(),
            "within_range": ((persuade.mark_overall - ours).abs() <= overall_margin).mean(),
            "trait_correlations": figures.trait_correlations(ellipse, on_ellipse),
            "gaps": [
                *figures.group_gaps(
                    ellipse,
                    "Overall",
                    on_ellipse.overall,
                    {"gender": "Gender: ", "race_ethnicity": "", "SES": ""},
                ),
                *figures.group_gaps(
                    learners, "mark_overall", left_out.overall, {"group": ""}, persuade
                ),
            ],
        }
    )
    REPORT_FILE.write_text(report.model_dump_json(indent=1) + "\n", "utf-8")

    rows = [[p.prompt, p.essays, p.qwk, p.length_only] for p in report.prompts]
    means = fmean(p.qwk for p in report.prompts), fmean(p.length_only for p in report.prompts)
    print_table(
        ["PERSUADE prompt", "Essays", "QWK", "Length only"],
        [*rows, ["Mean", len(persuade), *means]],
    )
    print_table(
        ["Trait", "ASAP r", "Length only", "In range", "ELLIPSE r", "In range", "Margin"],
        [
            _trait_row(t, margins[t], asap, left_out[t], length_only[t], ellipse, on_ellipse[t])
            for t in TRAITS
        ],
    )
    print_table(
        ["Group", "Essays", "DSM", "±"], [[g.group, g.essays, g.gap, g.margin] for g in report.gaps]
    )
    print(f"Mean r with ELLIPSE's traits: {fmean(report.trait_correlations.values()):.3f}")
    print(f"Marks within the overall range of ±{overall_margin:.2f}: {report.within_range:.1%}")
    gain = figures.calibration_gain(persuade, ours, one_odd_mark=False)
    print(f"QWK gained from five marks: {gain:+.3f}")
    despite_one = figures.calibration_gain(persuade, ours, one_odd_mark=True)
    print(f"With one of them absurd: {despite_one:+.3f}")
    harsh = persuade.assign(mark_overall=(persuade.mark_overall - 1).clip(lower=1))
    for_harsh = figures.calibration_gain(harsh, ours, one_odd_mark=False)
    print(f"For a teacher who marks a point lower: {for_harsh:+.3f}")


def _trait_row(
    trait: Trait,
    margin: float,
    asap: pd.DataFrame,
    on_asap: pd.Series,
    by_length: pd.Series,
    ellipse: pd.DataFrame,
    on_ellipse: pd.Series,
) -> list[object]:
    mark = f"mark_{trait}"
    prompts = [rows for _, rows in asap.dropna(subset=mark).groupby("prompt")]
    row: list[object] = [
        trait,
        *(fmean(pearson(r[mark], s[r.index]) for r in prompts) for s in (on_asap, by_length)),
    ]
    row.append(f"{(figures.linked_misses(asap, mark, on_asap) <= margin).mean():.0%}")
    if trait not in ELLIPSE_MARKS:
        return [*row, "–", "–", margin]
    covered = (figures.linked_misses(ellipse, ELLIPSE_MARKS[trait], on_ellipse) <= margin).mean()
    return [*row, pearson(ellipse[ELLIPSE_MARKS[trait]], on_ellipse), f"{covered:.0%}", margin]


if __name__ == "__main__":
    main()
