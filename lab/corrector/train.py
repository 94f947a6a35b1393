"""Train the edit tagger. Run it again to resume from the last checkpoint."""

import json
import random
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import torch
from safetensors.torch import save_file
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence
from tqdm import tqdm

from lab.command import corpora_parser, work_folder
from lab.corrector.examples import CorrectedSentence, fce, write_and_improve
from lab.corrector.slips import with_slips
from lab.corrector.tagging import tags_for
from lab.freshness import code_fingerprint
from scoring.downloads.hub import ROBERTA
from scoring.downloads.tagger import ADAPTER
from scoring.encoders.tagger.labels import (
    ACTIONS,
    CASES,
    NO_INSERTION,
    RARE_INSERTION,
    encode,
)
from scoring.encoders.tagger.network import TaggerNetwork

_PIECES_PER_BATCH = 900
_LEARNING_RATE = 7e-4
_WARM_UP_STEPS = 100
_IGNORED = -100
_LONGEST = 100
_PAD = 1


def curriculum(corpora: Path) -> list[list[CorrectedSentence]]:
    """Faulty sentences and planted slips first; plain W&I last, to restore the true error rate."""
    rng = random.Random(0)
    essays, exams = write_and_improve(corpora)[0], fce(corpora)
    return [
        [example for example in with_slips(essays + exams, 0.15, rng) if example.edits],
        [*with_slips(essays, 0.08, rng), *(e for e in with_slips(exams, 0.08, rng) if e.edits)],
        list(with_slips(essays, 0.03, rng)),
    ]


def vocabulary(tokenizer: Tokenizer, examples: Sequence[CorrectedSentence]) -> dict[str, list[str]]:
    tags = [tags_for(example) for example in examples]
    inserted = Counter(word for tag in tags for word in tag.gaps if word)
    replaced = Counter(word for tag in tags for word in tag.replacements if word)
    # "Ġ" is how RoBERTa's vocabulary spells a leading space.
    whole_words = {piece[1:] for piece in tokenizer.get_vocab() if re.fullmatch("Ġ[a-z]+", piece)}
    return {
        "replacements": sorted(whole_words | {w for w, count in replaced.items() if count >= 5}),
        "insertions": [NO_INSERTION, RARE_INSERTION, *(w for w, _ in inserted.most_common(100))],
    }


class Batcher:
    def __init__(self, tokenizer: Tokenizer, words: dict[str, list[str]]) -> None:
        self._tokenizer = tokenizer
        self._replacements = {word: index for index, word in enumerate(words["replacements"])}
        self._insertions = {word: index for index, word in enumerate(words["insertions"])}

    def group(
        self, examples: Sequence[CorrectedSentence], rng: random.Random
    ) -> list[list[CorrectedSentence]]:
        """Shuffled batches of sentences of one length, so that nothing is spent on padding."""
        sized = [(len(encode(self._tokenizer, e.words)[0]), rng.random(), e) for e in examples]
        batches: list[list[CorrectedSentence]] = [[]]
        for size, _, example in sorted(sized, key=lambda row: row[:2]):
            if size <= _LONGEST:
                if (len(batches[-1]) + 1) * size > _PIECES_PER_BATCH:
                    batches.append([])
                batches[-1].append(example)
        rng.shuffle(batches)
        return batches

    def tensors(self, batch: Sequence[CorrectedSentence]) -> list[Tensor]:
        rows = []
        for example in batch:
            tags = tags_for(example)
            rows.append(
                (
                    *encode(self._tokenizer, example.words),
                    [ACTIONS.index(action) if action else _IGNORED for action in tags.actions],
                    [CASES.index(case) for case in tags.cases],
                    [self._insertions.get(w, self._insertions[RARE_INSERTION]) for w in tags.gaps],
                    [self._replacements.get(word or "", _IGNORED) for word in tags.replacements],
                )
            )
        fillers = (_PAD, 0, _IGNORED, _IGNORED, _IGNORED, _IGNORED)
        return [
            pad_sequence([torch.tensor(row) for row in column], True, filler)
            for column, filler in zip(zip(*rows, strict=True), fillers, strict=True)
        ]


def batch_loss(network: TaggerNetwork, tensors: Sequence[Tensor]) -> Tensor:
    ids, positions, actions, cases, gaps, replacements = tensors
    *logits, queries, _ = network(ids, positions, ids != _PAD)
    replaced = replacements != _IGNORED
    word_logits = queries[replaced] @ network.word_vectors.T + network.word_bias
    loss = cross_entropy(word_logits, replacements[replaced], reduction="sum") / 2
    for head, labels in zip(logits, (actions, cases, gaps), strict=True):
        loss = loss + cross_entropy(head.flatten(0, 1), labels.flatten(), reduction="sum")
    return loss / _PIECES_PER_BATCH


def train(corpora: Path, folder: Path) -> None:
    torch.manual_seed(0)
    encoder = ROBERTA.fetch()
    tokenizer = Tokenizer.from_file(str(encoder / "tokenizer.json"))
    stages = curriculum(corpora)
    words = vocabulary(tokenizer, stages[0])
    batcher, rng = Batcher(tokenizer, words), random.Random(0)
    batches = [batch for stage in stages for batch in batcher.group(stage, rng)]

    network = TaggerNetwork(encoder, **words).train()
    for parameter in network.encoder.parameters():
        if not parameter.requires_grad:
            parameter.data = parameter.data.bfloat16()
    for head in (network.action, network.case, network.gap[-1]):
        head.get_parameter("bias").data[0] = 5.0  # most words are right
    weights = network.trained_weights()
    optimizer = torch.optim.AdamW(weights.values(), betas=(0.9, 0.98), fused=True)

    checkpoint, done = folder / "checkpoint.pt", 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["weights"], strict=False)
        optimizer.load_state_dict(saved["optimizer"])
        done = saved["done"]

    progress = tqdm(batches[done:], initial=done, total=len(batches), mininterval=60)
    smoothed = 0.0
    for step, batch in enumerate(progress, done + 1):
        share = min(step / _WARM_UP_STEPS, 1.0, 1.3 * (1 - step / len(batches)))
        optimizer.param_groups[0]["lr"] = _LEARNING_RATE * share
        loss = batch_loss(network, batcher.tensors(batch))
        loss.backward()
        torch.nn.utils.clip_grad_norm_(weights.values(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        smoothed += (loss.item() - smoothed) / min(step - done, 50)
        progress.set_postfix(loss=f"{smoothed:.3f}", refresh=False)
        if step % 50 == 0 or step == len(batches):
            state = {"weights": weights, "optimizer": optimizer.state_dict(), "done": step}
            torch.save(state, folder / "checkpoint.part")
            (folder / "checkpoint.part").replace(checkpoint)
    halved = {name: value.detach().half() for name, value in weights.items()}
    save_file(halved, ADAPTER / "adapter.safetensors")
    (ADAPTER / "vocabulary.json").write_text(json.dumps(words), "utf-8")


if __name__ == "__main__":
    run = work_folder(f"tagger/{code_fingerprint('lab.corrector.train')}-{ROBERTA.folder_name}")
    train(corpora_parser(__doc__).parse_args().corpora, run)
