"""Merges the adapter into its encoder and writes the int8 model that serving loads."""

import json
import shutil
import sys
from pathlib import Path

import torch
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import nn

from scoring.encoders.adapters import merge_adapters
from scoring.encoders.int8 import Int8Linear, quantize, write_onnx
from scoring.encoders.tagger.labels import encode
from scoring.encoders.tagger.network import TaggerNetwork

# Only used to see which channels run large, which hardly depends on the text.
_PROBE = """Last spring our class planted a garden behind the library , and nobody thought it would
grow . Because the soil were dry we has to carry water every day , their was no hose ! In my
opinion , schools should let students choose there own projects . Do n't you agree ? For example
Sam learned more from 12 tomato plants than from a textbook , which suprised his teacher ."""


def export(encoder: Path, adapter: Path, target: Path) -> None:
    network = TaggerNetwork(encoder, **json.loads((adapter / "vocabulary.json").read_bytes()))
    weights = load_file(adapter / "adapter.safetensors")
    if weights.keys() != network.trained_weights().keys():
        raise ValueError(f"The adapter in {adapter} was trained for another network.")
    network.load_state_dict(weights, strict=False)
    merge_adapters(network.eval())
    network.encoder.set_attn_implementation("eager")
    ids, positions = encode(Tokenizer.from_file(str(encoder / "tokenizer.json")), _PROBE.split())
    example = (torch.tensor([ids]), torch.tensor([positions]))
    quantize(network.eval().requires_grad_(False), example)

    axes = {"ids": {0: "batch", 1: "pieces"}, "positions": {0: "batch", 1: "marks"}}
    write_onnx(network, example, target / "tagger.onnx", axes)
    _export_word_chooser(network, network(*example)[3][0], target / "words.onnx")
    shutil.copy(encoder / "tokenizer.json", target)
    shutil.copy(adapter / "vocabulary.json", target)


def _export_word_chooser(network: TaggerNetwork, queries: torch.Tensor, target: Path) -> None:
    """A model of its own, since only the few words that may be replaced need it."""
    words, width = network.word_vectors.shape
    chooser = nn.Linear(width, words)
    chooser.load_state_dict({"weight": network.word_vectors, "bias": network.word_bias})
    chances = nn.Sequential(Int8Linear(chooser.requires_grad_(False), queries), nn.Softmax(dim=1))
    write_onnx(chances, (queries,), target, {"queries": {0: "words"}})


if __name__ == "__main__":
    export(*map(Path, sys.argv[1:]))
