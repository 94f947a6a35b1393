"""Fit the relevance verdict on essays paired with their own and with other prompts."""

import json

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from tqdm import tqdm

from lab.cache import CachedStages
from lab.command import corpora_parser
from lab.corpora import Rated, asap, first_per_prompt, persuade
from scoring.analysis import read
from scoring.borrowing import find_borrowed
from scoring.essay import Essay
from scoring.relevance.parts import Comparer
from scoring.relevance.verdict import MODEL_FILE, RelevanceModel, can_rule_out

_WRONGLY_OFF_TOPIC, _WRONGLY_PARTLY = 0.005, 0.03


def pairs(essays: list[Rated]) -> pd.DataFrame:
    stages = CachedStages()
    comparer = Comparer(stages)
    tasks = {rated.prompt_name: rated.task for rated in essays}
    judged = {
        name: can_rule_out(task, len(comparer.gist_of_text(task.prompt).keywords))
        for name, task in tasks.items()
    }
    rows = []
    for rated in tqdm(essays, mininterval=30):
        document = read(stages, rated.text)
        gist = comparer.gist_of_essay(
            Essay.of(document, (), find_borrowed(document.plain, rated.task))
        )
        rows += [
            {"written_for": rated.prompt_name, "prompt": name, "parts": comparer.parts(gist, task)}
            for name, task in tasks.items()
            if judged[name]
        ]
    stages.close()
    return pd.DataFrame(rows).assign(own=lambda table: table.written_for == table.prompt)


def fit(table: pd.DataFrame) -> RelevanceModel:
    inputs = [[parts["prompt_similarity"], parts["prompt_keywords"]] for parts in table.parts]
    logistic = LogisticRegression(class_weight="balanced").fit(inputs, table.own)
    similarity, keywords = logistic.coef_[0]
    model = RelevanceModel(
        bias=logistic.intercept_[0], similarity=similarity, keywords=keywords,
        off_topic_below=0, on_topic_from=0,
    )  # fmt: skip
    own = table[table.own].parts.map(model.score)
    off_topic, partly = np.quantile(own, [_WRONGLY_OFF_TOPIC, _WRONGLY_PARTLY])
    return model.model_copy(update={"off_topic_below": off_topic, "on_topic_from": partly})


def left_out_figures(table: pd.DataFrame) -> dict[str, float]:
    verdicts = pd.Series("", index=table.index)
    for prompt, rows in table.groupby("prompt"):
        model = fit(table[(table.prompt != prompt) & (table.written_for != prompt)])
        verdicts[rows.index] = [
            model.judge(parts, can_rule_out=True).verdict for parts in rows.parts
        ]
    return {
        "prompts": table.prompt.nunique(),
        "own essays": int(table.own.sum()),
        "own essays called off topic": (verdicts[table.own] == "off_topic").mean(),
        "own essays called partly on topic": (verdicts[table.own] == "partly").mean(),
        "other essays called off topic": (verdicts[~table.own] == "off_topic").mean(),
        "other essays called partly on topic": (verdicts[~table.own] == "partly").mean(),
    }


def main() -> None:
    parser = corpora_parser(__doc__)
    parser.add_argument("--per-prompt", type=int, default=100)
    options = parser.parse_args()
    essays = [*persuade(options.corpora), *asap(options.corpora)]
    table = pairs(first_per_prompt(essays, options.per_prompt))
    MODEL_FILE.write_text(fit(table).model_dump_json(indent=1) + "\n", "utf-8")
    print(json.dumps(left_out_figures(table), indent=1))


if __name__ == "__main__":
    main()
