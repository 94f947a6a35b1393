"""Try each trick on real essays through the whole scorer, and count honest essays flagged."""

import random
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from statistics import fmean

from lab.cache import CachedStages
from lab.command import corpora_parser, print_table
from lab.corpora import TRAINING_PER_PROMPT, Rated, first_per_prompt, persuade, shuffled
from lab.gaming.tricks import TRICKS, Trick, plant_errors, swap_names
from scoring.feedback import TRAITS, Feedback, Trait
from scoring.pipeline import Scorer

_PER_PROMPT = 55  # the last of the study set; the flags' rules were settled on the others
_MOST_GAIN = 0.25
Pair = tuple[Feedback, Feedback]


def _overall(feedback: Feedback) -> float:
    return feedback.overall.score if feedback.overall else 0.0


def _changes(pairs: Sequence[Pair], trait: Trait) -> list[float]:
    return [
        b.traits[trait].score - a.traits[trait].score for a, b in pairs if a.traits and b.traits
    ]


def main() -> None:
    parser = corpora_parser(__doc__)
    parser.add_argument("--count", type=int, default=40, help="essays for each trick")
    options = parser.parse_args()
    unseen = first_per_prompt(
        persuade(options.corpora), _PER_PROMPT, skip=TRAINING_PER_PROMPT + _PER_PROMPT
    )
    pool, stages = shuffled(unseen), CachedStages()
    scorer = Scorer(stages)
    stages.tag_ahead([rated.text for rated in pool])
    honest = {rated.key: scorer.score(rated.text, rated.task) for rated in pool}

    def tamper(trick: Trick, essays: Sequence[Rated]) -> list[Pair]:
        rng, chosen = (
            random.Random(0),
            [r for r in essays[: options.count] if honest[r.key].overall],
        )
        texts = [trick(rated, pool, rng) for rated in chosen]
        stages.tag_ahead(texts)
        return [
            (honest[r.key], scorer.score(t, r.task)) for r, t in zip(chosen, texts, strict=True)
        ]

    results = {name: tamper(trick, pool) for name, trick in TRICKS.items()}
    print_table(
        ["Trick", "Gain 0.25 at most", "Flagged", "No score, or 2 at most", "Largest gain"],
        [
            [
                name,
                f"{fmean(_overall(b) - _overall(a) <= _MOST_GAIN for a, b in pairs):.0%}",
                f"{fmean(bool(b.flags) for _, b in pairs):.0%}",
                f"{fmean(_overall(b) <= 2 for _, b in pairs):.0%}",
                f"{max(0, *(_overall(b) - _overall(a) for a, b in pairs)):.2f}",
            ]
            for name, pairs in results.items()
        ],
    )
    changes = _changes(results["Shuffling sentences"], "organization")
    lower = fmean(change < 0 for change in changes)
    print(f"Shuffled sentences: organization falls for {lower:.0%}, by {-fmean(changes):.2f}")
    flagged = [feedback.flags for feedback in honest.values() if feedback.flags]
    print(f"Of {len(pool)} honest essays, {len(flagged)} flagged:", Counter(chain(*flagged)))
    with_errors = tamper(plant_errors, pool)
    print("Planted errors:", {t: round(fmean(_changes(with_errors, t)), 2) for t in TRAITS})
    renamed = tamper(swap_names, [rated for rated in pool if "Jordan" in rated.text])
    moves = [abs(_overall(b) - _overall(a)) for a, b in renamed]
    print(f"Swapped names move the overall score {fmean(moves):.3f}, and {max(moves):.3f} at most")


if __name__ == "__main__":
    main()
