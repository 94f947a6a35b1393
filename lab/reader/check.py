"""See how the reader's training is going, on spared essays for prompts that it trains on."""

import random

import numpy as np
import torch
from sklearn.metrics import f1_score

from lab.command import corpora_parser, print_table, work_folder
from lab.metrics import pearson
from lab.reader.network import MODERNBERT, ReaderNetwork
from lab.reader.pieces import load_tokenizer, pieces_of
from lab.reader.scripts import load
from lab.reader.train import CHECKPOINT, expected_pieces
from scoring.argument.roles import KINDS


@torch.inference_mode()
def main() -> None:
    parser = corpora_parser(__doc__)
    parser.add_argument("--count", type=int, default=200)
    options = parser.parse_args()
    taught, spared = load(options.corpora)
    arguments = random.Random(0).sample([s for s in spared if s.scale == "persuade"], options.count)
    saved = torch.load(work_folder("reader") / CHECKPOINT)
    network, tokenizer = ReaderNetwork(MODERNBERT.fetch()).eval(), load_tokenizer()
    network.load_state_dict(saved["weights"], strict=False)
    expected, scores, kinds = expected_pieces(taught)["persuade"], [], []
    for script in arguments:
        pieces = pieces_of(tokenizer, script)
        verdicts = network(pieces.ids, pieces.origins, expected)
        scores.append(float(verdicts.marks[0]))
        labels = pieces.labels([word.kind for word in script.words])
        kinds.append(torch.stack([labels, verdicts.kinds.argmax(1)])[:, labels >= 0])

    marks = [script.marks["overall"] for script in arguments]
    lengths = np.log([len(script.words) for script in arguments])
    beyond = (v - np.polyval(np.polyfit(lengths, v, 1), lengths) for v in (marks, scores))
    by_kind = f1_score(*torch.cat(kinds, 1), labels=range(len(KINDS)), average=None)
    print_table(
        [f"After {saved['done']} steps", "Figure"],
        [
            ["Correlation with the holistic mark", pearson(marks, scores)],
            ["The same for length alone", pearson(marks, lengths)],
            ["The same once length is taken out", pearson(*beyond)],
            *([f"F1, {kind}", float(f1)] for kind, f1 in zip(KINDS, by_kind, strict=True)),
            ["Macro F1", float(by_kind.mean())],
        ],
    )


if __name__ == "__main__":
    main()
