"""Measure how far a heading, citations or a way of typing moves an essay's score."""

import random
from statistics import fmean

from lab.command import corpora_parser
from lab.dresses import DRESSES
from lab.measuring import product
from lab.publishing import publish

_PER_PROMPT, _CLOSE = 15, 0.1


def main() -> None:
    essays = product.unseen_arguments(corpora_parser(__doc__).parse_args().corpora, _PER_PROMPT)
    rng = random.Random(0)
    jobs = [
        (text, essay.task)
        for essay in essays
        for text in (essay.text, *(dress(essay.text, rng) for dress in DRESSES.values()))
    ]
    scores, step = list(map(product.overall, product.score(jobs))), len(DRESSES) + 1
    rows = []
    for place, name in enumerate(DRESSES, 1):
        pairs = [(a, b) for a, b in zip(scores[::step], scores[place::step], strict=True) if a]
        moves = [abs(b - a) for a, b in pairs if b]
        close = fmean(b is not None and abs(b - a) <= _CLOSE for a, b in pairs)
        rows.append(
            [name, len(pairs), f"{close:.1%}", f"{max(moves):.2f}", len(pairs) - len(moves)]
        )
    publish("dressed", ["Added", "Essays", "Within 0.1", "Largest move", "Lost a score"], rows)


if __name__ == "__main__":
    main()
