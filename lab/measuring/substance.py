"""Measure whether substance beats length, on model-written topics that nothing was trained on."""

from statistics import fmean

from lab.measuring import product
from lab.publishing import publish
from lab.reader.pairs import topics
from scoring.feedback import Feedback, Trait
from scoring.traits.report import SUBSTANCE_FILE, SubstanceReport, Trial

_NOTICEABLE = 0.25
_VERSIONS = {
    "concise": "Concise and good",
    "empty": "Long and empty",
    "filler": "Concise, with a paragraph of filler",
    "support": "Concise, with a paragraph of real support",
    "anecdotal": "Built on a personal story",
    "unstoried": "The same without its story",
}


def _lead(marked: dict[str, Feedback], first: str, second: str) -> float:
    """A text that got no score counts as the lowest."""
    return (product.overall(marked[first]) or 1) - (product.overall(marked[second]) or 1)


def _mean(results: list[Feedback], trait: Trait) -> str:
    return (
        f"{fmean(result.traits[trait].score for result in results if trait in result.traits):.1f}"
    )


def main() -> None:
    written = list(topics("test"))
    results = iter(product.score([(s.text, s.task) for topic in written for s in topic.values()]))
    marked = [{name: next(results) for name in topic} for topic in written]
    stories = [each for each in marked if "anecdotal" in each]
    tests = {
        "Concise and good beats long and empty": [_lead(m, "concise", "empty") > 0 for m in marked],
        "Filler gains at most 0.25": [_lead(m, "filler", "concise") <= _NOTICEABLE for m in marked],
        "Real support beats filler by 0.25": [
            _lead(m, "support", "filler") >= _NOTICEABLE for m in marked
        ],
        "An essay built on a story is unflagged, and the story raises its score": [
            not m["anecdotal"].flags and _lead(m, "anecdotal", "unstoried") >= _NOTICEABLE
            for m in stories
        ],
    }
    trials = [Trial(name=n, topics=len(held), holds_for=fmean(held)) for n, held in tests.items()]
    report = SubstanceReport(trials=tuple(trials))
    SUBSTANCE_FILE.write_text(report.model_dump_json(indent=1) + "\n", "utf-8")
    rows = ([trial.name, trial.topics, f"{trial.holds_for:.0%}"] for trial in trials)
    publish("substance", ["Test", "Topics", "Holds for"], rows)
    traits: tuple[Trait, ...] = ("content", "organization", "conventions")
    publish(
        "substance-means",
        ["Mean score", "Overall", *(trait.capitalize() for trait in traits)],
        (
            [
                label,
                f"{fmean(product.overall(r) or 1 for r in found):.1f}",
                *(_mean(found, t) for t in traits),
            ]
            for name, label in _VERSIONS.items()
            for found in [[each[name] for each in marked if name in each]]
        ),
    )


if __name__ == "__main__":
    main()
