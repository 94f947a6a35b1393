"""Merges the adapter into its encoder and writes the int8 model that serving loads."""

import json
import shutil
import sys
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer

from scoring.correction.tagger.int8 import quantize
from scoring.correction.tagger.labels import encode
from scoring.correction.tagger.network import TaggerNetwork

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
    network.merge_updates()
    network.encoder.set_attn_implementation("eager")
    ids, positions = encode(Tokenizer.from_file(str(encoder / "tokenizer.json")), _PROBE.split())
    example = (torch.tensor([ids]), torch.tensor([positions]))
    quantize(network.eval().requires_grad_(False), example)

    torch.onnx.export(
        network,
        example,
        target / "tagger.onnx",
        input_names=["ids", "positions"],
        dynamic_axes={"ids": {0: "batch", 1: "pieces"}, "positions": {0: "batch", 1: "marks"}},
        dynamo=False,
    )
    words = {"vectors": network.word_vectors.half(), "bias": network.word_bias.detach()}
    save_file(words, target / "words.safetensors")
    shutil.copy(encoder / "tokenizer.json", target)
    shutil.copy(adapter / "vocabulary.json", target)


if __name__ == "__main__":
    export(*map(Path, sys.argv[1:]))
