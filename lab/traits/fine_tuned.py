"""Fine-tune an encoder on PERSUADE, and set it beside the shipped design on held-out prompts."""

import random
from collections.abc import Sequence
from statistics import fmean

import numpy as np
import torch
from tqdm import tqdm
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from lab.command import corpora_parser, print_table
from lab.corpora import TRAINING_PER_PROMPT, Rated, first_per_prompt, study_set
from lab.metrics import pearson, qwk
from scoring.traits.report import REPORT_FILE, Report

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
    essays = [rated for rated in study_set(options.corpora) if rated.corpus == "persuade"]
    train = [rated for rated in essays if rated.prompt_name not in _HELD_OUT]
    held_out = [rated for rated in essays if rated.prompt_name in _HELD_OUT]
    test = first_per_prompt(held_out, len(essays), skip=TRAINING_PER_PROMPT)
    scores = np.clip(fine_tune(options.encoder, train, test, options.epochs), 1, 6)
    marks = np.array([rated.marks["overall"] for rated in test])
    # The shipped design's report is of the same essays, by a model that never saw their prompt.
    report = Report.model_validate_json(REPORT_FILE.read_bytes())
    shipped = {row.prompt: row.qwk for row in report.prompts}
    rows = []
    for prompt in _HELD_OUT:
        own = [rated.prompt_name == prompt for rated in test]
        tuned = (metric(marks[own], scores[own]) for metric in (qwk, pearson))
        rows.append([prompt, *tuned, shipped[prompt]])
    rows.append(["Mean", *map(fmean, list(zip(*rows, strict=True))[1:])])
    print_table(["Prompt", "Fine-tuned, QWK", "Fine-tuned, r", "Shipped design, QWK"], rows)


if __name__ == "__main__":
    main()
