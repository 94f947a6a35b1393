"""The data that the trait model is built from, and how it is divided."""

import random
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd

from lab.cache import CachedStages
from lab.corpora import TRAINING_PER_PROMPT, first_per_prompt, shuffled, study_set
from lab.gaming.tricks import Trick, plant_errors, shuffle_sentences
from lab.traits.additive import Design, principal_directions
from lab.traits.table import feature_table

_CONTRASTS_PER_PROMPT = 8


@dataclass(frozen=True)
class Study:
    table: pd.DataFrame
    # A few PERSUADE essays as written, with errors planted, and with their sentences shuffled.
    originals: pd.DataFrame
    with_errors: pd.DataFrame
    disordered: pd.DataFrame
    design: Design

    def without(self, prompts: list[str]) -> "Study":
        tables = (self.table, self.originals, self.with_errors, self.disordered)
        table, originals, with_errors, disordered = (t[~t.prompt.isin(prompts)] for t in tables)
        return Study(table, originals, with_errors, disordered, self.design)


def load_study(corpora: Path, stages: CachedStages) -> Study:
    essays = study_set(corpora)
    table = feature_table(stages, essays)
    # Design choices were made looking at the first essays of each prompt; figures use the others.
    table["is_reserved"] = table.groupby("prompt").cumcount() >= TRAINING_PER_PROMPT
    chosen = shuffled(
        first_per_prompt([e for e in essays if e.corpus == "persuade"], _CONTRASTS_PER_PROMPT)
    )

    def tampered(trick: Trick) -> pd.DataFrame:
        rng = random.Random(0)
        return feature_table(
            stages, [replace(e, key="", text=trick(e, [], rng), stand_ins=()) for e in chosen]
        )

    # The directions need no marks, and come from essays that no figure is measured on.
    unmeasured = (table.prompt == "ellipse train") | (
        (table.corpus == "persuade") & ~table.is_reserved
    )
    return Study(
        table,
        feature_table(stages, chosen),
        tampered(plant_errors),
        tampered(shuffle_sentences),
        Design(principal_directions(table[unmeasured])),
    )
