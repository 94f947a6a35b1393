"""Count the labels on a sample that `lab.advice.sample` drew."""

import json
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from lab.publishing import publish
from scoring.feedback import Value

LABELS = Path(__file__).with_name("labels.jsonl")


class Label(Value):
    """labelling.md says what each means."""

    essay: str
    first: bool
    steps: tuple[Literal["right", "minor", "wrong"], ...]
    strength: bool | None


def row(name: str, labels: Sequence[Label]) -> tuple[str, ...]:
    shares = (
        [label.first for label in labels],
        [step == "wrong" for label in labels for step in label.steps],
        [label.strength for label in labels if label.strength is not None],
    )
    return (name, *(f"{sum(s)} of {len(s)} ({sum(s) / max(1, len(s)):.0%})" for s in shares))


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--labels", type=Path, default=LABELS, help="default: the committed ones")
    lines = parser.parse_args().labels.read_text("utf-8").splitlines()
    labels = [Label(**json.loads(line)) for line in lines if line.strip()]
    written = [label for label in labels if label.essay.startswith("written-")]
    rated = [label for label in labels if label not in written]
    publish(
        "advice-sample",
        ("Essays", "The first step is a teacher's", "Wrong steps", "Strengths specific and true"),
        [row("From the corpora", rated), row("Model-written", written), row("All", labels)],
    )


if __name__ == "__main__":
    main()
