"""The reader, retrained on each of ASAP's cross-prompt splits alone. It resumes."""

from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.linear_model import Ridge

from lab.command import corpora_parser, work_folder
from lab.corpora import Rated, asap
from lab.papers.splits import NINE_TRAITS, Split, cross_prompt, run_blind
from lab.publishing import publish
from lab.reader.fit import fit, marks_and_length
from lab.reader.lessons import Lesson, Showing
from lab.reader.scripts import scripts_of
from lab.reader.syllabus import Syllabus
from lab.traits.additive import Array
from scoring.downloads.hub import MODERNBERT
from scoring.feedback import TRAITS
from scoring.reader.pieces import Cutter
from scoring.task.understanding import understand
from scoring.traits.overall import DEFAULT_WEIGHTS

_PASSES = 2


def _showings(corpora: Path, essays: list[Rated]) -> list[Showing]:
    """Lengths are expected as the prompts suggest, and not as the target's essays turn out."""
    syllabus = Syllabus(list(scripts_of(corpora, essays)), Cutter(MODERNBERT.fetch()))
    return [
        showing._replace(expected_words=understand(essay.task).expected_words, looseness=0.0)
        for essay, showing in zip(essays, syllabus.as_written(), strict=True)
    ]


def _table_of(essays: list[Rated]) -> pd.DataFrame:
    return pd.DataFrame(
        {"key": e.key, "prompt": e.prompt_name, **{f"mark_{n}": m for n, m in e.marks.items()}}
        for e in essays
    )


def _read_file(split: Split) -> Path:
    """What the split's reader makes of each essay that it did not train on."""
    return work_folder(f"papers-reader/{split.name}") / "read.npz"


def _scores(split: Split, *, normalise: bool) -> Array:
    """As in the product, essays that the reader did not train on set how its marks count."""
    saved = np.load(_read_file(split))
    read = pd.DataFrame(saved["read"], saved["rows"]).loc[[*split.dev.index, *split.test.index]]
    if normalise:
        prompts = pd.concat([split.dev.prompt, split.test.prompt])
        read = read.groupby(prompts).transform(lambda c: (c - c.mean()) / c.std())
    columns = []
    for shares in split.shares(split.dev).T:
        marked = pd.Series(shares, split.dev.index).dropna()
        by_prompt = marked.groupby(split.dev.prompt)
        seen = read.loc[marked.index]
        ridge = Ridge(30, positive=True).fit(
            seen - seen.groupby(split.dev.prompt).transform("mean"),
            marked - by_prompt.transform("mean"),
        )
        fitted = pd.Series(ridge.predict(seen), marked.index).groupby(split.dev.prompt)
        scores = ridge.predict(read.loc[split.test.index])
        standard = (scores - fitted.mean().mean()) / fitted.std().mean()
        columns.append(by_prompt.mean().mean() + by_prompt.std().mean() * standard)
    return np.column_stack(columns)


def _train(corpora: Path, essays: list[Rated], splits: list[Split]) -> None:
    if all(_read_file(split).exists() for split in splits):
        return
    shown, rng = _showings(corpora, essays), np.random.default_rng(0)
    weights = [DEFAULT_WEIGHTS[trait] for trait in TRAITS]
    for split in splits:
        taught = [row for _ in range(_PASSES) for row in rng.permutation(split.train.index)]
        lessons, file = [Lesson((shown[row],)) for row in taught], _read_file(split)
        if not file.exists():
            network, _ = fit(lessons, weights, MODERNBERT.fetch(), file.parent)
            rows = [*split.dev.index, *split.test.index]
            np.savez(file, rows=rows, read=marks_and_length(network, [shown[row] for row in rows]))


def main() -> None:
    corpora = corpora_parser(__doc__).parse_args().corpora
    essays = asap(corpora)
    splits = list(cross_prompt(_table_of(essays), corpora, NINE_TRAITS))
    _train(corpora, essays, splits)
    rows = []
    for name, normalise in {"Each essay alone": False, "Normalised in the target": True}.items():
        system = partial(_scores, normalise=normalise)
        means = pd.concat(run_blind(system, split) for split in splits).groupby("trait").qwk.mean()
        rows.append([name, *means[list(NINE_TRAITS)], means.mean()])
    names = [trait.replace("_", " ").capitalize() for trait in NINE_TRAITS]
    publish("reader-cross-prompt", ["QWK", *names, "Mean"], rows)


if __name__ == "__main__":
    main()
