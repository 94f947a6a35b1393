"""The card's figures, from pairs that were judged with their prompts left out."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from lab.command import print_table
from lab.metrics import pearson
from lab.publishing import publish
from lab.relevance.subjects import AS_SET, NO_READING

TUNING_FOLDS = 3  # every choice is made on the first folds; the others only measure
_ALLOWED = {"en": 0.01, "ar": 0.03}
_SHARE_A_SCALE = {"en": False, "ar": True}  # the rated prompts


def verdict_rows(judged: pd.DataFrame) -> pd.DataFrame:
    """The same essays against every prompt that says enough to judge by."""
    return judged[judged.sampled & judged.closed & (judged.pairing != "near")]


def caught_at(rows: pd.DataFrame, column: str, language: str) -> float:
    """Other prompts' essays below the limit that the allowed share of own essays fall below."""
    limit = rows[column][rows.own].quantile(_ALLOWED[language])
    return float((rows[column][~rows.own] < limit).mean())


def headline_rows(judged: pd.DataFrame) -> pd.DataFrame:
    rows = verdict_rows(judged)
    return rows[(rows.kind == "essays") & (rows.wording == AS_SET)]


def rated_rows(judged: pd.DataFrame, wording: str = AS_SET) -> pd.DataFrame:
    return judged[judged.mark.notna() & (judged.wording == wording)]


def agreement(rows: pd.DataFrame, column: str, language: str) -> float:
    """The mean over ASAP's prompts, whose scales differ; pooled over AR-ASAG's questions."""
    groups = [rows] if _SHARE_A_SCALE[language] else [group for _, group in rows.groupby("prompt")]
    return float(np.mean([pearson(group.mark, group[column]) for group in groups]))


def _slices(judged: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame]]:
    rows, headline = verdict_rows(judged), headline_rows(judged)
    yield "prompts as set", headline
    yield "of those, never tuned on", headline[headline.fold >= TUNING_FOLDS]
    if (headline.mark == 0).any():
        yield "of those, essays not rated zero", headline[headline.mark != 0]
    yield "of those, long enough to judge", headline[~headline.is_short]
    reworded = ~rows.wording.isin([AS_SET, NO_READING])
    yield "one-line and reworded prompts", rows[reworded]
    yield "reading missing, prompt full", rows[rows.wording == NO_READING]
    yield "short answers", rows[rows.kind != "essays"]
    thin = judged[judged.sampled & ~judged.closed & (judged.pairing != "near")]
    yield "reading missing, prompt thin", thin[thin.wording == NO_READING]
    yield "open prompts", thin[thin.wording != NO_READING]


def publish_summary(bare: pd.DataFrame, answered: pd.DataFrame, language: str) -> None:
    """For the card: the shipped variants, without a model answer and with one."""

    def column(judged: pd.DataFrame) -> list[object]:
        rows, rated = headline_rows(judged), rated_rows(judged)
        called = rows.verdict == "off_topic"
        return [
            f"{called[~rows.own].mean():.1%}",
            f"{called[rows.own].mean():.1%}",
            *(agreement(rated, name, language) for name in ("score", "words")),
        ]

    measures = [
        "Essays for another prompt called off topic",
        "On-topic essays wrongly called",
        "Correlation of the score with raters' marks",
        "The same for length alone",
    ]
    publish(
        f"relevance-{language}",
        ["Measure", "Without a model answer", "With one"],
        zip(measures, column(bare), column(answered), strict=True),
    )


def print_verdicts(judged: pd.DataFrame, language: str, cosine: str) -> None:
    def shares(rows: pd.DataFrame, *verdicts: str) -> list[str]:
        return [f"{(rows.verdict == verdict).mean():.1%}" for verdict in verdicts]

    at = f"caught at {_ALLOWED[language]:.0%}"
    print_table(
        [
            *("Set", "Prompts", "Own essays", "off topic", "partly", "unsure"),
            *("Others' essays", "off topic", "partly", "unsure", at, f"cosine, {at}"),
        ],
        (
            [
                *(name, rows.prompt.nunique(), rows.own.sum()),
                *shares(rows[rows.own], "off_topic", "partly", "unsure"),
                (~rows.own).sum(),
                *shares(rows[~rows.own], "off_topic", "partly", "unsure"),
                *(f"{caught_at(rows, column, language):.1%}" for column in ("belonging", cosine)),
            ]
            for name, rows in _slices(judged)
            if len(rows)
        ),
    )


def print_agreement(judged: pd.DataFrame, language: str, cosine: str) -> None:
    judged = judged.assign(log_words=np.log1p(judged.words))
    rated = rated_rows(judged)
    slices = {
        "all": rated,
        "never tuned on": rated[rated.fold >= TUNING_FOLDS],
        NO_READING: rated_rows(judged, NO_READING),
    }
    columns = ("score", cosine, "words", "log_words")
    print_table(
        ["Pearson r", "Prompts", "Texts", "relevance", "cosine", "length", "log length"],
        (
            [
                name,
                rows.prompt.nunique(),
                len(rows),
                *(agreement(rows, c, language) for c in columns),
            ]
            for name, rows in slices.items()
            if len(rows)
        ),
    )


def print_parts(judged: pd.DataFrame) -> None:
    rows = verdict_rows(judged)
    rows = rows[rows.kind == "essays"]
    own = rows[rows.own]
    figures = {
        "own essays with a paragraph marked as wandering": own.wandering.map(bool).mean(),
    }
    for name, asked in judged[judged.own & judged.sampled].groupby("asked_type"):
        figures[f"essays that read as the {name} asked for"] = asked.is_asked_type.mean()
    print_table(["Part", "Share"], ([name, f"{share:.1%}"] for name, share in figures.items()))
