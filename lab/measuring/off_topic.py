"""Measure the off-topic verdict on prompts and essays that relevance never learned from."""

import random
from statistics import fmean

import pandas as pd

from lab.command import corpora_parser
from lab.corpora import fill_placeholders
from lab.measuring import product
from lab.publishing import publish
from scoring.feedback import Task

# ELLIPSE gives only a prompt's name, so these one-line wordings are model-written.
_PROMPTS = {
    "Impact of technology": "Has technology that limits human contact been good or bad for people?",
    "Individuality": "Is being yourself in a world that would change you a great accomplishment?",
    "Internships and shadowing": "Should students do internships or shadow adults at their jobs?",
    "Praising student work": "Does self-esteem come from being praised or from achievement?",
    "Honesty": "Is it always best to be honest and tell the truth?",
    "Benefits of a problem": "Do you agree that a problem is a chance to do your best?",
    "Learning from the experience of others": "Is it better to learn from others' experience?",
}
_OTHERS_EACH = 40
_VERDICTS = {"Off topic": "off_topic", "Partly": "partly", "Unsure": "unsure"}


def main() -> None:
    table = pd.read_csv(corpora_parser(__doc__).parse_args().corpora / "ellipse/essays.csv.gz")
    texts = {
        name: [fill_placeholders(text)[0] for text in table.full_text[table.prompt == name]]
        for name in _PROMPTS
    }
    rng = random.Random(0)
    own, others = [], []
    for name, prompt in _PROMPTS.items():
        elsewhere = [text for other in _PROMPTS if other != name for text in texts[other]]
        own += [(text, Task(prompt=prompt)) for text in texts[name]]
        others += [(text, Task(prompt=prompt)) for text in rng.sample(elsewhere, _OTHERS_EACH)]
    verdicts = [
        found.relevance and found.relevance.verdict for found in product.score(own + others)
    ]
    groups = {"For that prompt": verdicts[: len(own)], "For another": verdicts[len(own) :]}
    publish(
        "off-topic",
        ["Essays written", "Essays", *_VERDICTS],
        (
            [name, len(given), *(f"{fmean(g == v for g in given):.1%}" for v in _VERDICTS.values())]
            for name, given in groups.items()
        ),
    )


if __name__ == "__main__":
    main()
