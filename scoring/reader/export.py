"""Merges the adapter into its encoder and writes the int8 model that serving loads."""

import json
import shutil
import sys
from pathlib import Path

import torch
from safetensors.torch import load_file

from scoring.encoders.adapters import merge_adapters
from scoring.encoders.int8 import quantize, write_onnx
from scoring.reader.banded import BandedEncoder
from scoring.reader.network import ReaderNetwork
from scoring.reader.pieces import Cutter

# Only used to see which channels run large, which hardly depends on the text.
_PROMPT = "Should every class keep a garden? Give your reasons."
_PROBE = """Last spring our class planted a garden behind the library, and nobody thought it would
grow. In my opinion, every class should have one.
First, it teaches science. Sam learned more from 12 tomato plants than from a textbook, becuase he
had to find out why they was dying. Our teacher said, "Look under the leaves!" Some people say that
it takes too much time, but we only used ten minutes a day.
So why not try it? Gardens are good for everyone and thats why i think so."""


def export(encoder: Path, adapter: Path, target: Path) -> None:
    network, weights = ReaderNetwork(encoder), load_file(adapter)
    if weights.keys() != network.trained_weights().keys():
        raise ValueError(f"{adapter} was trained for another network.")
    network.load_state_dict(weights, strict=False)
    merge_adapters(network.eval().requires_grad_(False))
    network.add_module("encoder", BandedEncoder(network.encoder))
    cutter = Cutter(encoder)
    probe = cutter.with_prompt(_PROMPT, cutter.cut(_PROBE, ()))
    example = (torch.tensor(probe.ids)[None], torch.tensor(probe.origins)[None])
    quantize(network, example, "encoder")
    axes = {"ids": {1: "pieces"}, "origins": {1: "pieces"}}
    write_onnx(network, example, target / "reader.onnx", axes)
    (target / "rates.json").write_text(json.dumps(network.rates.tolist()), "utf-8")
    shutil.copy(encoder / "tokenizer.json", target)


if __name__ == "__main__":
    export(*map(Path, sys.argv[1:]))
