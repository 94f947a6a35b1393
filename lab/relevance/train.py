"""Compare the six variants on left-out prompts, then fit and save the best of each kind."""

from collections.abc import Callable
from pathlib import Path

import pandas as pd

from lab.cache import CachedStages
from lab.command import corpora_parser, print_table
from lab.relevance import figures, subjects
from lab.relevance.fit import fit_head, has_answer, judge_left_out, wandering_limit
from lab.relevance.pairs import Pairer, Pairs
from lab.relevance.topics import fit_topics
from scoring.languages.ar.encoder import encoder_part, weights_folder
from scoring.languages.ar.vocabulary import ArabicVocabulary
from scoring.languages.en.vocabulary import EnglishVocabulary
from scoring.relevance.model import SHIPPED_WEIGHTS, VARIANTS, RelevanceModel
from scoring.relevance.terms import Vocabulary
from scoring.relevance.topics import Topics

# A language's vocabulary, a name for its cache entries, where its weights go, and its essays.
_Setup = tuple[Vocabulary, str, Path, Callable[[Path], list[subjects.Subject]]]
_SETUPS: dict[str, Callable[[CachedStages], _Setup]] = {
    "en": lambda stages: (EnglishVocabulary(stages), "en", SHIPPED_WEIGHTS, subjects.english),
    "ar": lambda _: (
        ArabicVocabulary(),
        encoder_part().folder_name,
        weights_folder(),
        subjects.arabic,
    ),
}


def _merits(judged: pd.DataFrame, language: str) -> tuple[float, float]:
    return (
        figures.caught_at(figures.headline_rows(judged), "belonging", language),
        figures.agreement(figures.rated_rows(judged), "score", language),
    )


def compare_and_fit(pairs: Pairs, language: str) -> RelevanceModel:
    judged = {variant: judge_left_out(pairs, variant, language) for variant in VARIANTS}
    tuning = {
        variant: sum(_merits(rows[rows.fold < figures.TUNING_FOLDS], language))
        for variant, rows in judged.items()
    }
    bare, answered = (
        max((v for v in VARIANTS if has_answer(v) == needs), key=lambda v: tuning[v])
        for needs in (False, True)
    )
    print_table(
        ["Variant", "Inputs", "Caught", "r"],
        ([v, ", ".join(VARIANTS[v]), *_merits(rows, language)] for v, rows in judged.items()),
    )
    for variant, cosine in ((bare, "cosine"), (answered, "answer_cosine")):
        print(f"Variant {variant}\n")
        figures.print_verdicts(judged[variant], language, cosine)
        figures.print_agreement(judged[variant], language, cosine)
    figures.print_parts(judged[bare])
    figures.publish_summary(judged[bare], judged[answered], language)
    return RelevanceModel(
        without_answer=fit_head(pairs, bare, language),
        with_answer=fit_head(pairs, answered, language),
        wanders_below=wandering_limit(pairs.table),
    )


def main() -> None:
    parser = corpora_parser(__doc__)
    parser.add_argument("--language", choices=_SETUPS, default="en")
    parser.add_argument("--keep-topics", action="store_true", help="reuse the saved topic model")
    options = parser.parse_args()
    code, stages = options.language, CachedStages()
    stages.close()  # relevance needs no grammar checker
    language, name, folder, read_subjects = _SETUPS[code](stages)
    folder.mkdir(parents=True, exist_ok=True)
    if not options.keep_topics:
        fit_topics(options.corpora, language.encoder).save(folder, code)
    pairer = Pairer(stages, language, name, Topics.load(folder, code))
    model = compare_and_fit(pairer.pairs(read_subjects(options.corpora)), code)
    (folder / f"{code}.json").write_text(model.model_dump_json() + "\n", "utf-8")


if __name__ == "__main__":
    main()
