"""Measure how well the relevance score follows ASAP's marks for prompt adherence."""

from itertools import groupby
from statistics import fmean

from lab.command import corpora_parser
from lab.corpora import asap, kept_for_measuring
from lab.measuring import product
from lab.metrics import pearson
from lab.publishing import publish
from scoring.text.words import count_words


def main() -> None:
    kept = kept_for_measuring(asap(corpora_parser(__doc__).parse_args().corpora))
    rated = sorted((e for e in kept if "prompt_adherence" in e.marks), key=lambda e: e.prompt_name)
    figures = {}
    for name, group in groupby(rated, lambda essay: essay.prompt_name):
        essays = list(group)
        marks = [essay.marks["prompt_adherence"] for essay in essays]
        found = product.score([(essay.text, essay.task) for essay in essays])
        scores = [feedback.relevance.score if feedback.relevance else 0 for feedback in found]
        lengths = [count_words(essay.text) for essay in essays]
        figures[name.upper()] = pearson(marks, scores), pearson(marks, lengths)
    means = map(fmean, zip(*figures.values(), strict=True))
    rows = [*([name, *pair] for name, pair in figures.items()), ["Mean", *means]]
    publish("adherence", ["Prompt", "Relevance score", "Length alone"], rows)


if __name__ == "__main__":
    main()
