"""Measure the off-topic verdict on prompts and essays that relevance never learned from."""

import random
from collections import defaultdict

import pandas as pd

from lab.command import corpora_parser
from lab.corpora import fill_placeholders
from lab.measuring import product
from lab.publishing import publish
from scoring.feedback import Task

# These one-line wordings are model-written.
_ELLIPSE_PROMPTS = {
    "Impact of technology": "Has technology that limits human contact been good or bad for people?",
    "Individuality": "Is being yourself in a world that would change you a great accomplishment?",
    "Internships and shadowing": "Should students do internships or shadow adults at their jobs?",
    "Praising student work": "Does self-esteem come from being praised or from achievement?",
    "Honesty": "Is it always best to be honest and tell the truth?",
    "Benefits of a problem": "Do you agree that a problem is a chance to do your best?",
    "Learning from the experience of others": "Is it better to learn from others' experience?",
}
_PERSUADE_PROMPTS = {
    "Driverless cars": "Are driverless cars a good idea?",
    "Grades for extracurricular activities": "Should students need a B average to play sports?",
    "Phones and driving": "Should drivers be allowed to use their phones?",
}
_OTHERS_EACH = {"ELLIPSE": 20, "PERSUADE": 50}
_PERSUADE_EACH = 50
_VERDICTS = {"Off topic": "off_topic", "Partly": "partly", "Unsure": "unsure"}


def _verdicts(
    corpus: str, prompts: dict[str, str], texts: dict[str, list[str]]
) -> dict[str, list[str]]:
    rng = random.Random(0)
    own, others = [], []
    for name, prompt in prompts.items():
        elsewhere = [text for other in texts if other != name for text in texts[other]]
        task = Task(prompt=prompt)
        own += [(text, task) for text in texts[name]]
        others += [(text, task) for text in rng.sample(elsewhere, _OTHERS_EACH[corpus])]
    found = (feedback.relevance for feedback in product.score(own + others))
    verdicts: list[str] = [relevance.verdict if relevance else "" for relevance in found]
    return {"for that prompt": verdicts[: len(own)], "for another": verdicts[len(own) :]}


def main() -> None:
    corpora = corpora_parser(__doc__).parse_args().corpora
    table = pd.read_csv(corpora / "ellipse/essays.csv.gz")
    learners = {
        name: [fill_placeholders(text)[0] for text in table.full_text[table.prompt == name]]
        for name in _ELLIPSE_PROMPTS
    }
    arguments = defaultdict(list)
    for essay in product.unseen_arguments(corpora, _PERSUADE_EACH):
        arguments[essay.prompt_name].append(essay.text)
    first = _verdicts("PERSUADE", _PERSUADE_PROMPTS, arguments)
    second = _verdicts("ELLIPSE", _ELLIPSE_PROMPTS, learners)
    both = {name: first[name] + second[name] for name in first}
    publish(
        "off-topic",
        ["Written", "Essays", *_VERDICTS],
        (
            [f"{corpus}, {name}", len(given)]
            + [f"{given.count(verdict) / len(given):.1%}" for verdict in _VERDICTS.values()]
            for corpus, groups in {"PERSUADE": first, "ELLIPSE": second, "All": both}.items()
            for name, given in groups.items()
        ),
    )


if __name__ == "__main__":
    main()
