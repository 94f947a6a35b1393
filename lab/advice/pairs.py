"""On pairs that differ by one glaring fault: is it named, and is the good essay left alone?"""

from argparse import ArgumentParser
from collections import Counter, defaultdict

from lab.advice.texts import written
from lab.measuring.product import score
from lab.publishing import publish
from scoring.feedback import Feedback

_FAULTS = {
    "no_position": ("No position", "take_a_position"),
    "retelling": ("Retelling", "analyse_not_retell"),
    "half": ("Half the question", "answer_every_part"),
    "wrong_fact": ("A wrong fact", "check_the_facts"),
    "unfinished": ("Unfinished", "finish_the_essay"),
    "empty": ("Empty generalities", "be_specific"),
    "dropped_quotations": ("Dropped quotations", "explain_quote"),
}
_COLUMNS = ("Pairs", "Named", "Named first", "Good essay accused of it", "Of any of the seven")


def _kinds(feedback: Feedback) -> list[str]:
    return [step.kind for step in feedback.next_steps]


def main() -> None:
    ArgumentParser(description=__doc__).parse_args()
    entries = list(written("pairs"))
    jobs = [(text, task) for task, e in entries for text in (e["good"], *e["faulty"].values())]
    given = iter(map(_kinds, score(jobs)))
    glaring = {kind for _, kind in _FAULTS.values()}
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for _, entry in entries:
        good = next(given)
        for fault in entry["faulty"]:
            (name, kind), faulty = _FAULTS[fault], next(given)
            found = (True, kind in faulty, faulty[:1] == [kind], kind in good, glaring & set(good))
            for row in (name, "All"):
                counts[row].update(c for c, is_so in zip(_COLUMNS, found, strict=True) if is_so)
    rows = [*(name for name, _ in _FAULTS.values()), "All"]
    table = [(row, *(counts[row][column] for column in _COLUMNS)) for row in rows]
    publish("advice-pairs", ("Fault", *_COLUMNS), table)


if __name__ == "__main__":
    main()
