"""Makes the trained changes to the encoder, and writes the int8 model that serving loads."""

import json
import shutil
import sys
from pathlib import Path

import torch
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import nn

from scoring.encoders.int8 import Int8Linear, quantize, write_onnx
from scoring.encoders.tagger.changes import apply_changes
from scoring.encoders.tagger.labels import encode
from scoring.encoders.tagger.network import TaggerNetwork

# Only used to see which channels run large, which hardly depends on the text.
_PROBE = """Last spring our class planted a garden behind the library , and nobody thought it would
grow . Because the soil were dry we has to carry water every day , their was no hose ! In my
opinion , schools should let students choose there own projects . Do n't you agree ? For example
Sam learned more from 12 tomato plants than from a textbook , which suprised his teacher ."""


def export(encoder: Path, trained: Path, target: Path) -> None:
    changes, vocabulary = load_file(trained), trained.with_name("vocabulary.json")
    words = json.loads(vocabulary.read_bytes())
    network = TaggerNetwork(encoder, **words, depth=int(changes.pop("depth")))
    apply_changes(network, changes)
    network.encoder.set_attn_implementation("eager")
    ids, positions = encode(Tokenizer.from_file(str(encoder / "tokenizer.json")), _PROBE.split())
    example = (torch.tensor([ids]), torch.tensor([positions]))
    quantize(network.eval().requires_grad_(False), example)

    axes = {"ids": {0: "batch", 1: "pieces"}, "positions": {0: "batch", 1: "marks"}}
    write_onnx(network, example, target / "tagger.onnx", axes)
    _export_word_chooser(network, network(*example)[3][0], target / "words.onnx")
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
