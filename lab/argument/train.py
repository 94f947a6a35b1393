"""Train the argument map on PERSUADE's elements, and measure it on prompts left out."""

import json
from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray

from lab.argument.examples import Labelled, common_cues, load
from lab.argument.network import Joint, Meaning, Wording, fit_labeller
from lab.cache import CachedStages
from lab.command import corpora_parser, left_out_roles_file
from lab.publishing import publish
from scoring.argument.outline import LIMITS_FILE, Limits, choose_roles
from scoring.argument.roles import CUES_FILE, KINDS, MODEL_FILE, cue_ids, numbered
from scoring.vectors import Vectors

_FOLDS, _POSITION_BINS = 3, 20
_SURE = 0.92  # how often "this is missing" must be right
_NO_LEANING = (0.0,) * (len(KINDS) + 2)
_LIMITS_TRIED = (0.4, 0.3, 0.2, 0.15, 0.1, 0.05, 0.02)


def fit(essays: Sequence[Labelled]) -> tuple[Joint, dict[str, int]]:
    torch.manual_seed(0)
    cues = numbered(common_cues(essays))
    worded = [(cue_ids(e.cues, cues), e.layout, e.words) for e in essays]
    encoded = [(e.meanings, e.layout, e.words) for e in essays if e.meanings is not None]
    sample = np.concatenate([meanings for meanings, *_ in encoded[:400]])
    wording = fit_labeller(Wording(len(cues)), worded, epochs=3, batch_size=32, rate=1e-2)
    meaning = fit_labeller(Meaning(sample), encoded, epochs=5, batch_size=12, rate=2e-3)
    return Joint(wording, meaning).eval(), cues


def word_f1(
    essays: Sequence[Labelled], chances: dict[str, Vectors], leanings: Sequence[float] = _NO_LEANING
) -> list[float]:
    words = np.concatenate([essay.words for essay in essays])
    chosen = np.concatenate([choose_roles(chances[essay.key], leanings) for essay in essays])
    return [
        float(
            2
            * words[chosen == kind, kind].sum()
            / (words[chosen == kind].sum() + words[:, kind].sum())
        )
        for kind in range(len(KINDS))
    ]


def _position_bins(essay: Labelled) -> NDArray[np.int64]:
    lengths = essay.words.sum(axis=1)
    middles = (np.cumsum(lengths) - lengths / 2) / (lengths.sum() + 1)
    return (middles * _POSITION_BINS).astype(np.int64)


def left_out(essays: Sequence[Labelled]) -> tuple[dict[str, Vectors], dict[str, Vectors]]:
    """Chances from the network, and from position alone, with each essay's prompt left out."""
    prompts = sorted({essay.prompt for essay in essays})
    ours, by_position = {}, {}
    for fold in range(_FOLDS):
        train = [essay for essay in essays if essay.prompt not in prompts[fold::_FOLDS]]
        network, cues = fit(train)
        usual = np.zeros((_POSITION_BINS, len(KINDS) + 1), np.float32)
        for essay in train:
            np.add.at(usual, _position_bins(essay), essay.words)
        for essay in essays:
            if essay.prompt in prompts[fold::_FOLDS] and essay.meanings is not None:
                ours[essay.key] = network.chances(
                    cue_ids(essay.cues, cues), essay.layout, essay.meanings
                )
                by_position[essay.key] = usual[_position_bins(essay)] / usual.sum(axis=0) ** 0.5
    return ours, by_position


def _said_missing(
    essays: Sequence[Labelled], chances: dict[str, Vectors], kind: int, limit: float
) -> list[bool]:
    """For each essay said to lack the kind, whether the annotator agrees."""
    return [not e.words[:, kind].any() for e in essays if chances[e.key][:, kind].max() < limit]


def _limits(essays: Sequence[Labelled], chances: dict[str, Vectors]) -> Limits:
    limits = {}
    for index, kind in enumerate(KINDS):
        for limit in _LIMITS_TRIED:
            right = _said_missing(essays, chances, index, limit)
            if len(right) >= 10 and np.mean(right) >= _SURE:
                limits[kind] = limit
                break
    leanings = list(_NO_LEANING)
    for index in 2 * list(reversed(range(len(leanings)))):
        tried = ([*leanings[:index], step / 4, *leanings[index + 1 :]] for step in range(-6, 7))
        leanings = max(tried, key=lambda option: sum(word_f1(essays, chances, option)))
    return Limits(missing_below=limits, leanings=tuple(leanings))


def main() -> None:
    essays = load(corpora_parser(__doc__).parse_args().corpora, CachedStages())
    chances, by_position = left_out(essays)
    network, cues = fit(essays)
    example, meanings = next((e, e.meanings) for e in essays if e.meanings is not None)
    network.export(MODEL_FILE, cue_ids(example.cues, cues), example.layout, meanings)
    CUES_FILE.write_text(json.dumps(list(cues)) + "\n", "utf-8")
    report(essays, chances, by_position)
    np.savez(left_out_roles_file(), allow_pickle=False, **chances)


def report(
    essays: Sequence[Labelled], chances: dict[str, Vectors], by_position: dict[str, Vectors]
) -> None:
    limits = _limits([e for e in essays if e.key in chances and not e.is_reserved], chances)
    LIMITS_FILE.write_text(limits.model_dump_json(indent=1) + "\n", "utf-8")

    reserved = [essay for essay in essays if essay.is_reserved]
    ours, baseline = word_f1(reserved, chances, limits.leanings), word_f1(reserved, by_position)
    rows: list[list[object]] = []
    for index, kind in enumerate(KINDS):
        right = _said_missing(reserved, chances, index, limits.missing_below.get(kind, 0.0))
        rows.append(
            [
                kind.capitalize(),
                ours[index],
                baseline[index],
                len(right),
                f"{np.mean(right):.0%}" if right else "–",
            ]
        )
    publish(
        "argument",
        ["Kind", "F1", "Position alone", f"Said missing, of {len(reserved)}", "Rightly"],
        [*rows, ["Macro F1", float(np.mean(ours)), float(np.mean(baseline)), "", ""]],
    )


if __name__ == "__main__":
    main()
