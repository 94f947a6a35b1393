"""Retrain the shipped design on ELLIPSE alone, and measure its six traits on the test essays."""

from statistics import fmean

import numpy as np

from lab.cache import CachedStages
from lab.command import corpora_parser
from lab.corpora import ELLIPSE_TRAITS, ellipse
from lab.metrics import qwk
from lab.publishing import publish
from lab.traits.additive import Design, Group, principal_directions
from lab.traits.learner import LENGTH_ONLY, SERVED, Learner
from lab.traits.table import feature_table


def main() -> None:
    table = feature_table(CachedStages(), ellipse(corpora_parser(__doc__).parse_args().corpora))
    train, test = (table[table.prompt == f"ellipse {name}"] for name in ("train", "test"))

    def agreement(learner: Learner, mark: str) -> float:
        scores = learner.scores([Group(train, train[mark].to_numpy())], test)
        return qwk(test[mark], np.clip(scores, 1, 5), 0.5)

    rows = []
    for name, learner in {
        "Shipped design": Learner(Design(principal_directions(train)), SERVED),
        "Its features alone": Learner(Design(None), SERVED),
        "Length only": LENGTH_ONLY,
    }.items():
        figures = [agreement(learner, f"mark_{trait.lower()}") for trait in ELLIPSE_TRAITS]
        rows.append([name, *figures, fmean(figures)])
    print(f"{len(train):,} training essays, {len(test):,} test essays")
    publish("ellipse-design", ["QWK", *ELLIPSE_TRAITS, "Mean"], rows)


if __name__ == "__main__":
    main()
