"""The classifier in torch, for training and for the one-time export to ONNX."""

import shutil
import sys
from pathlib import Path

import torch
from peft import LoraConfig, inject_adapter_in_model
from safetensors.torch import load_file
from torch import Tensor, nn
from transformers import AutoModel

from scoring.care.classifier import NETWORK_FILE, open_tokenizer
from scoring.encoders.adapters import merge_adapters
from scoring.encoders.int8 import quantize, write_onnx
from scoring.encoders.packed_bert import PackedBert
from scoring.encoders.packing import AXES, packed

_RANK, _FROZEN_LAYERS = 8, 3
# Only used to see which channels run large, which hardly depends on the text.
_PROBE = """I walked home with my brother after school, and we didn't talk much. "Why not?" Mom
asked. i think its becuase we were tired! مشيت مع أخي إلى البيت بعد المدرسة، ولم نتكلم."""


class DangerNetwork(nn.Module):
    """A frozen encoder with a low-rank adapter (LoRA), and one logit read from its mean state."""

    def __init__(self, source: Path) -> None:
        super().__init__()
        self.encoder = AutoModel.from_pretrained(
            source, add_pooling_layer=False, attn_implementation="eager", dtype=torch.float32
        )
        adapter = LoraConfig(
            r=_RANK,
            lora_alpha=2 * _RANK,
            target_modules=["query", "value", "dense"],
            layers_to_transform=list(range(_FROZEN_LAYERS, self.encoder.config.num_hidden_layers)),
        )
        inject_adapter_in_model(adapter, self.encoder)
        self.head = nn.Linear(self.encoder.config.hidden_size, 1)
        # The vocabulary is much of the weights, and half precision is ample for it.
        self.words = nn.Buffer(self.encoder.get_input_embeddings().weight.detach().half())

    def forward(self, ids: Tensor, mask: Tensor) -> Tensor:
        states = self.encoder(inputs_embeds=self.words[ids].float(), attention_mask=mask)[0].float()
        return self.head((states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True))[:, 0]

    def trained_weights(self) -> dict[str, Tensor]:
        return {name: value for name, value in self.named_parameters() if value.requires_grad}


class _PackedDanger(nn.Module):
    """Gives each piece's logit. A text's is their mean."""

    def __init__(self, network: DangerNetwork) -> None:
        super().__init__()
        self.encoder, self.head = PackedBert(network.encoder, network.words), network.head

    def forward(self, ids: Tensor, places: Tensor, lengths: Tensor) -> Tensor:
        return self.head(self.encoder(ids, places, lengths))[..., 0]


def export(source: Path, adapter: Path, target: Path) -> None:
    network, weights = DangerNetwork(source), load_file(adapter)
    if weights.keys() != network.trained_weights().keys():
        raise ValueError(f"{adapter} was trained for another network.")
    network.load_state_dict(weights, strict=False)
    merge_adapters(network)
    danger = _PackedDanger(network.eval().requires_grad_(False)).eval()
    shutil.copy(source / "tokenizer.json", target)
    inputs = packed([open_tokenizer(target).encode(_PROBE).ids])
    example = tuple(map(torch.tensor, inputs.values()))
    quantize(danger, example)
    write_onnx(danger, example, target / NETWORK_FILE, AXES)


if __name__ == "__main__":
    export(*map(Path, sys.argv[1:]))
