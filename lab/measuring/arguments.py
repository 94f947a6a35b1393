"""Measure the argument map, and count which reasons weigh most, on prompts left out."""

from collections import Counter
from statistics import fmean

from lab.command import corpora_parser
from lab.measuring import product
from lab.measuring.agreement import measured_arguments
from lab.publishing import publish
from lab.reader.annotations import annotated, quality_f1, word_f1
from scoring.feedback import TRAITS
from scoring.reader.heads import KINDS, QUALITIES
from scoring.wording import TRAIT_NAMES


def main() -> None:
    corpora = corpora_parser(__doc__).parse_args().corpora
    essays = measured_arguments(corpora)
    results = product.score([(essay.text, essay.task) for essay in essays])
    truths = annotated(corpora, essays)
    mapped = [(truth, result.elements) for truth, result in zip(truths, results, strict=True)]

    rows: list[list[object]] = []
    kinds = word_f1(mapped)
    for column, (kind, f1) in enumerate(zip(KINDS, kinds, strict=True)):
        said = [t for t, result in zip(truths, results, strict=True) if kind in result.missing]
        rightly = f"{fmean(column not in truth.kinds for truth in said):.0%}" if said else "–"
        rows.append([kind.capitalize(), f1, len(said), rightly])
    header = ["Kind", "F1", f"Said missing, of {len(essays)}", "Rightly"]
    publish("argument", header, [*rows, ["Macro F1", fmean(kinds), "", ""]])

    qualities = quality_f1(mapped)
    names = [quality.capitalize() for quality in QUALITIES]
    publish("element-quality", [*names, "Macro F1"], [[*qualities, fmean(qualities)]])

    scored = [result.traits for result in results if result.traits]
    rows = []
    for trait in TRAITS:
        largest = [traits[trait].reasons[0] for traits in scored]
        ((commonest, count),) = Counter(reason.label for reason in largest).most_common(1)
        pointing = fmean(bool(reason.spans) for reason in largest)
        rows.append(
            [TRAIT_NAMES[trait], f"{pointing:.0%}", f"{commonest}, {count / len(scored):.0%}"]
        )
    publish("largest-reasons", ["Trait", "Points at the text", "Most often it is"], rows)


if __name__ == "__main__":
    main()
