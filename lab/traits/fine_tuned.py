"""Fine-tune an encoder on PERSUADE, and set it beside the shipped design on held-out prompts."""

import random
from collections.abc import Sequence
from statistics import fmean

import numpy as np
import torch
from tqdm import tqdm
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from lab.cache import CachedStages
from lab.command import corpora_parser, print_table
from lab.corpora import Rated, study_set
from lab.metrics import pearson, qwk
from lab.traits.joint import fit_traits, predict_traits
from lab.traits.study import load_study

_HELD_OUT = ["Driverless cars", "Grades for extracurricular activities", "Phones and driving"]
_BATCH, _WINDOW, _LEARNING_RATE = 8, 512, 1e-4


def fine_tune(
    encoder: str, train: Sequence[Rated], test: Sequence[Rated], epochs: int
) -> list[float]:
    torch.manual_seed(0)
    tokenizer = AutoTokenizer.from_pretrained(encoder)
    model = AutoModelForSequenceClassification.from_pretrained(
        encoder, num_labels=1, attention_probs_dropout_prob=0.0
    )
    centre = fmean(rated.marks["overall"] for rated in train)

    def score(batch: Sequence[Rated]) -> torch.Tensor:
        texts = [rated.text for rated in batch]
        inputs = tokenizer(
            texts, truncation=True, max_length=_WINDOW, padding=True, return_tensors="pt"
        )
        with torch.autocast("cpu", torch.bfloat16):
            scores: torch.Tensor = model(**inputs).logits[:, 0].float() + centre
        return scores

    rng, batches = random.Random(0), []
    for _ in range(epochs):
        order = rng.sample(train, len(train))
        batches += [order[start : start + _BATCH] for start in range(0, len(order), _BATCH)]
    optimizer = torch.optim.AdamW(model.train().parameters(), fused=True)
    for step, batch in enumerate(tqdm(batches, mininterval=30), 1):
        optimizer.param_groups[0]["lr"] = _LEARNING_RATE * min(step / 20, 1 - step / len(batches))
        marks = torch.tensor([rated.marks["overall"] for rated in batch])
        (score(batch) - marks).square().mean().backward()
        optimizer.step()
        optimizer.zero_grad()
    model.eval()
    with torch.no_grad():
        return [score([rated]).item() for rated in test]


def main() -> None:
    parser = corpora_parser(__doc__)
    parser.add_argument("--encoder", default="sentence-transformers/all-MiniLM-L6-v2")
    parser.add_argument("--epochs", type=int, default=1)
    options = parser.parse_args()
    study = load_study(options.corpora, CachedStages())
    essays = {
        rated.key: rated for rated in study_set(options.corpora) if rated.corpus == "persuade"
    }
    test = study.table[study.table.prompt.isin(_HELD_OUT) & study.table.is_reserved]
    train = [rated for rated in essays.values() if rated.prompt_name not in _HELD_OUT]
    test = test.assign(
        tuned=np.clip(
            fine_tune(options.encoder, train, [essays[key] for key in test.key], options.epochs),
            1,
            6,
        ),
        shipped=predict_traits(fit_traits(study.without(_HELD_OUT)), test).overall,
    )
    prompts = [rows for _, rows in test.groupby("prompt")]
    print_table(
        ["Model", "Mean QWK", "Mean r"],
        [
            [
                name,
                *(
                    fmean(metric(r.mark_overall, r[column]) for r in prompts)
                    for metric in (qwk, pearson)
                ),
            ]
            for name, column in (
                (f"Fine-tuned {options.encoder}", "tuned"),
                ("Shipped design", "shipped"),
            )
        ],
    )


if __name__ == "__main__":
    main()
