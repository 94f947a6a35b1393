"""Measure the corrections on model-written classroom sentences that nothing was tuned on."""

from argparse import ArgumentParser
from collections import defaultdict

from lab.corrector.written import written
from lab.measuring import product
from lab.publishing import publish
from scoring.feedback import Task

_TASK = Task(prompt="Write about any topic.")


def main() -> None:
    ArgumentParser(description=__doc__).parse_args()
    for name, verdict, counts in (("errors", "Fixed", True), ("sound", "Marked", False)):
        sentences = written(f"measuring-{name}")
        results = product.score([(sentence.text, _TASK) for sentence in sentences])
        by_kind = defaultdict(list)
        for sentence, result in zip(sentences, results, strict=True):
            for kind in ("All", sentence.kind):
                by_kind[kind].append(sentence.is_met_by(result.corrections) == counts)
        publish(
            f"classroom-{name}",
            ["Kind", "Sentences", verdict, "Share"],
            [
                [kind, len(hits), sum(hits), f"{sum(hits) / len(hits):.1%}"]
                for kind, hits in by_kind.items()
            ],
        )


if __name__ == "__main__":
    main()
