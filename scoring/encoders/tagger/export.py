"""Makes the trained changes to the encoder, and writes the int8 model that serving loads."""

import json
import shutil
import sys
from pathlib import Path

import torch
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor, nn

from scoring.encoders.int8 import Int8Linear, quantize, write_onnx
from scoring.encoders.packed_bert import PackedBert
from scoring.encoders.packing import AXES, packed
from scoring.encoders.tagger.changes import apply_changes
from scoring.encoders.tagger.labels import encode
from scoring.encoders.tagger.network import TaggerNetwork

# Only used to see which channels run large, which hardly depends on the text.
_PROBE = """Last spring our class planted a garden behind the library , and nobody thought it would
grow . Because the soil were dry we has to carry water every day , their was no hose ! In my
opinion , schools should let students choose there own projects . Do n't you agree ? For example
Sam learned more from 12 tomato plants than from a textbook , which suprised his teacher ."""


class _PackedTagger(nn.Module):
    def __init__(self, network: TaggerNetwork) -> None:
        super().__init__()
        self.encoder = PackedBert(network.encoder, network.encoder.get_input_embeddings().weight)
        self.heads = network.heads

    def forward(self, ids: Tensor, places: Tensor, lengths: Tensor, positions: Tensor) -> Tensor:
        states = self.encoder(ids, places, lengths)
        return self.heads(states.index_select(1, positions))


def export(encoder: Path, trained: Path, target: Path) -> None:
    changes, vocabulary = load_file(trained), trained.with_name("vocabulary.json")
    words = json.loads(vocabulary.read_bytes())
    network = TaggerNetwork(encoder, **words, depth=int(changes.pop("depth")))
    apply_changes(network, changes)
    tagger = _PackedTagger(network.eval().requires_grad_(False)).eval()
    ids, positions = encode(Tokenizer.from_file(str(encoder / "tokenizer.json")), _PROBE.split())
    example = tuple(map(torch.tensor, [*packed([ids]).values(), positions]))
    quantize(tagger, example)

    write_onnx(tagger, example, target / "tagger.onnx", AXES | {"positions": {0: "marks"}})
    _export_word_chooser(network, tagger(*example)[3][0], target / "words.onnx")
    shutil.copy(encoder / "tokenizer.json", target)
    shutil.copy(vocabulary, target)


def _export_word_chooser(network: TaggerNetwork, queries: torch.Tensor, target: Path) -> None:
    """A model of its own, since only the few words that may be replaced need it."""
    words, width = network.heads.word_vectors.shape
    chooser = nn.Linear(width, words)
    chooser.load_state_dict({"weight": network.heads.word_vectors, "bias": network.heads.word_bias})
    chances = nn.Sequential(Int8Linear(chooser.requires_grad_(False), queries), nn.Softmax(dim=1))
    write_onnx(chances, (queries,), target, {"queries": {0: "words"}})


if __name__ == "__main__":
    export(*map(Path, sys.argv[1:]))
