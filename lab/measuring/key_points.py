"""Measure key points, and the scores that come of them, on questions that were not trained on."""

import tomllib
from collections.abc import Iterator, Sequence
from statistics import fmean, median

from lab.command import corpora_parser
from lab.measuring import product
from lab.points.labels import MEASURES, agreement
from lab.points.semeval import LABELS, ScienceAnswer, science_answers
from lab.points.written import CASES
from lab.publishing import publish
from scoring.feedback import Feedback, Idea, Task

_CORPORA = {"sciEntsBank": "SciEntsBank", "beetle": "Beetle"}
_CLEAR_LEAD = 0.5
_ESSAY_WORDS = 160


def _points(feedback: Feedback) -> list[Idea]:
    ideas = feedback.relevance.ideas if feedback.relevance else ()
    return [idea for idea in ideas if idea.origin == "answer"]


def _content(feedback: Feedback) -> float | None:
    return feedback.traits["content"].score if "content" in feedback.traits else None


def _median_content(found: Sequence[Feedback]) -> str:
    return f"{median(filter(None, map(_content, found))):.1f}"


def _science_column(answers: Sequence[ScienceAnswer]) -> Iterator[object]:
    found = product.score([(answer.text, answer.task) for answer in answers])
    truth = [answer.label for answer in answers]
    yield from agreement(truth, [*map(_points, found)])
    yield f"{fmean(_content(feedback) is not None for feedback in found):.1%}"
    for label in LABELS:
        yield _median_content([f for f, own in zip(found, truth, strict=True) if own == label])


def _written_column() -> Iterator[object]:
    cases = tomllib.loads((CASES / "measuring.toml").read_text("utf-8"))["case"]
    found = product.score(
        [
            (
                case["frame"].format(*case[side]),
                Task(prompt=case["prompt"], model_answer=case["answer"], words=_ESSAY_WORDS),
            )
            for case in cases
            for side in ("right", "wrong")
        ]
    )
    right, wrong = found[::2], found[1::2]
    leads = [
        (_content(good) or 0) - (_content(bad) or 6) for good, bad in zip(right, wrong, strict=True)
    ]
    yield len(cases)
    yield f"{fmean(lead >= _CLEAR_LEAD for lead in leads):.1%}"
    yield from map(_median_content, (right, wrong))
    for side in (right, wrong):
        statuses = [idea.status for feedback in side for idea in _points(feedback)]
        yield from (f"{statuses.count(s) / len(statuses):.1%}" for s in ("made", "contradicted"))


def main() -> None:
    answers = science_answers(corpora_parser(__doc__).parse_args().corpora)
    unseen = [answer for answer in answers if answer.split == "unseen_questions"]
    columns = ([*_science_column([a for a in unseen if a.corpus == name])] for name in _CORPORA)
    medians = (f"Median content of {label} answers" for label in LABELS)
    names = [*MEASURES, "Answers with a content score", *medians]
    publish("points-unseen", ["Measure", *_CORPORA.values()], zip(names, *columns, strict=True))
    names = [
        "Pairs",
        "The right one leads by half a point of content",
        "Median content of the right one",
        "Median content of the false one",
        "True points called made",
        "True points called contradicted",
        "False points called made",
        "False points called contradicted",
    ]
    publish("points-pairs", ["Measure", "Essays"], zip(names, _written_column(), strict=True))


if __name__ == "__main__":
    main()
