"""LoRA adapters on an encoder's upper layers, set up to train quickly on a CPU."""

from collections.abc import Sequence

from peft import LoraConfig, inject_adapter_in_model
from peft.tuners.lora import LoraLayer
from torch import nn


def add_adapters(encoder: nn.Module, linears: Sequence[str], layers: range, rank: int) -> None:
    """They stay in fp32 whatever the encoder's precision, so train a bf16 one under autocast."""
    config = LoraConfig(
        r=rank,
        lora_alpha=rank,
        target_modules=list(linears),
        layers_to_transform=list(layers),
        layers_pattern=["layer", "layers"],
    )
    inject_adapter_in_model(config, encoder)
    for module in encoder.modules():
        if isinstance(module, LoraLayer):
            module.lora_A.float()
            module.lora_B.float()
            module.cast_input_dtype_enabled = False  # autocast does it more cheaply


def merge_adapters(network: nn.Module) -> None:
    for name, module in list(network.named_modules()):
        if isinstance(module, LoraLayer):
            module.merge()
            network.set_submodule(name, module.get_base_layer())
