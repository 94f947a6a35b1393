"""Writes a BERT-like encoder in int8, laid out as `SentenceEncoder` loads it."""

import shutil
import sys
from pathlib import Path

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from transformers import AutoModel

from scoring.encoders.embedding import NETWORK_FILE
from scoring.encoders.int8 import quantize, write_onnx

# Only used to see which channels run large, which hardly depends on the text.
_PROBE = """في الربيع الماضي زرع صفنا حديقة خلف المكتبة، ولم يظن احد انها ستنمو. كانت التربة جافة
فحملنا الماء كل يوم! في رايي يجب ان تسمح المدارس للطلاب باختيار مشاريعهم، اليس كذلك؟ لقد تعلمنا من
12 نبتة اكثر مما تعلمناه من الكتاب ومن Internet."""


class _Encoder(nn.Module):
    def __init__(self, source: Path) -> None:
        super().__init__()
        self.model = AutoModel.from_pretrained(
            source, attn_implementation="eager", dtype=torch.float32
        )
        self.model.pooler = None
        # A multilingual vocabulary is most of the weights, and half precision is ample for it.
        self.words = nn.Buffer(self.model.get_input_embeddings().weight.detach().half())

    def forward(self, input_ids: Tensor) -> Tensor:
        states: Tensor = self.model(inputs_embeds=self.words[input_ids].float())[0]
        return states


def export(source: Path, target: Path) -> None:
    network = _Encoder(source).eval().requires_grad_(False)
    tokenizer = Tokenizer.from_file(str(source / "tokenizer.json"))
    tokenizer.no_padding()
    example = (torch.tensor([tokenizer.encode(_PROBE).ids[:128]]),)
    quantize(network, example)
    (target / NETWORK_FILE).parent.mkdir(exist_ok=True)
    write_onnx(network, example, target / NETWORK_FILE, {"input_ids": {1: "pieces"}})
    shutil.copy(source / "tokenizer.json", target)


if __name__ == "__main__":
    export(*map(Path, sys.argv[1:]))
