"""Play each trick on real essays, and count the honest essays that get a flag."""

import random
from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from lab.command import corpora_parser
from lab.corpora import first_per_prompt
from lab.gaming.tricks import TRICKS, plant_errors
from lab.measuring import product
from lab.measuring.agreement import measured_arguments
from lab.publishing import publish
from scoring.feedback import Feedback, Trait

_TRICKED_PER_PROMPT = 16
_MOST_GAIN = 0.25
Pair = tuple[Feedback, Feedback]


def _row(name: str, pairs: Sequence[Pair]) -> list[object]:
    gains = [(product.overall(b) or 0) - (product.overall(a) or 0) for a, b in pairs]

    def change(trait: Trait) -> str:
        moves = [b.traits[trait].score - a.traits[trait].score for a, b in pairs if b.traits]
        return f"{fmean(moves):+.2f}" if moves else "–"

    return [
        name,
        len(pairs),
        f"{fmean(gain <= _MOST_GAIN for gain in gains):.0%}",
        f"{fmean(bool(b.flags) for _, b in pairs):.0%}",
        f"{fmean(b.overall is None for _, b in pairs):.0%}",
        change("content"),
        change("organization"),
    ]


def main() -> None:
    pool = measured_arguments(corpora_parser(__doc__).parse_args().corpora)
    results = product.score([(essay.text, essay.task) for essay in pool])
    honest = {essay.key: result for essay, result in zip(pool, results, strict=True)}
    chosen = [e for e in first_per_prompt(pool, _TRICKED_PER_PROMPT) if honest[e.key].overall]
    rng, changes = random.Random(0), TRICKS | {"No trick: planting errors": plant_errors}
    changed = product.score(
        [(change(essay, pool, rng), essay.task) for essay in chosen for change in changes.values()]
    )
    before = [honest[essay.key] for essay in chosen]
    publish(
        "tricks",
        ["Trick", "Essays", "Gains 0.25 at most", "Flagged", "No score", "Content", "Organization"],
        (
            _row(name, list(zip(before, changed[place :: len(changes)], strict=True)))
            for place, name in enumerate(changes)
        ),
    )
    raised = [set(result.flags) - {"needs_care"} for result in results]  # its own card counts that
    flags = Counter(f"`{flag}`" for some in raised for flag in sorted(some)).most_common()
    others = sum(bool(some - {"copies_source", "too_short"}) for some in raised)
    counts = [
        ("Any", sum(map(bool, raised))),
        ("Any but the two for copying and length", others),
        *flags,
    ]
    publish(
        "honest-flags",
        ["Flag", f"Of {len(results)} essays", "Share"],
        ([flag, count, f"{count / len(results):.1%}"] for flag, count in counts),
    )


if __name__ == "__main__":
    main()
