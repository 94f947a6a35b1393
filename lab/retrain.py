"""Retrain every model whose inputs have changed, in order. Run it again to resume."""

import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from lab.command import corpora_parser
from scoring.encoders.fingerprints import TRAINED, changed_inputs, forget, record
from scoring.locations import MODELS

COMMANDS = {
    "tagger": ["lab.corrector.train"],
    "policy": ["lab.corrector.tune"],
    "reader": ["lab.reader.train"],
    "reader-limits": ["lab.reader.tune"],
    "detectors": ["lab.reader.detectors"],
    "traits": ["lab.traits.train"],
    "points": ["lab.points.train"],
    "relevance-en": ["lab.relevance.train", "--language", "en"],
    "relevance-ar": ["lab.relevance.train", "--language", "ar"],
    "arabic-rules": ["lab.relevance.arabic_rules"],
    "care-en": ["lab.care.train", "--language", "en"],
    "care-ar": ["lab.care.train", "--language", "ar"],
}


def retrain_stale(train: Callable[[str], object], models: Path = MODELS) -> None:
    """A model is recorded only once it is whole, and recording it makes its readers stale."""
    for name in TRAINED:
        if changed := changed_inputs(name, models):
            print(f"Training {name}, for {', '.join(changed)}.", flush=True)
            train(name)
            record(name, models)
    print("Every model belongs with the others.")


def main() -> None:
    parser = corpora_parser(__doc__)
    parser.add_argument(
        "--again",
        nargs="+",
        choices=TRAINED,
        default=[],
        help="count these as stale too, as after a change to their code or data",
    )
    options = parser.parse_args()
    for name in options.again:
        forget(name)
    retrain_stale(
        lambda name: subprocess.run(
            [sys.executable, "-m", *COMMANDS[name], "--corpora", options.corpora], check=True
        )
    )


if __name__ == "__main__":
    main()
