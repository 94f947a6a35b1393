"""The forms that the encoders are exported in say what the library's own forms say."""

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from transformers import AutoModel, BertConfig, ModernBertConfig, RobertaConfig

from scoring.encoders.embedding import open_session
from scoring.encoders.int8 import quantize, write_onnx
from scoring.encoders.packed_bert import PackedBert
from scoring.encoders.packing import AXES, packed, packs
from scoring.encoders.recent import Recent
from scoring.reader.banded import BandedEncoder

pytestmark = pytest.mark.filterwarnings("ignore")  # the exporter's, about tracing
TINY = {
    "vocab_size": 100,
    "hidden_size": 64,
    "intermediate_size": 128,
    "num_attention_heads": 2,
    "num_hidden_layers": 3,
    "initializer_range": 0.1,
}


def tiny(config):
    torch.manual_seed(0)
    return AutoModel.from_config(config).eval().requires_grad_(False)


def texts_of(*lengths):
    return [np.random.default_rng(length).integers(3, 100, length).tolist() for length in lengths]


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.lists(st.integers(1, 700), max_size=20))
def test_every_text_is_in_one_pack_and_in_order(lengths):
    texts = texts_of(*lengths)
    runs = [texts[pack] for pack in packs(texts)]
    assert all(runs)
    assert [text for run in runs for text in run] == texts


@pytest.mark.parametrize("config", [BertConfig, RobertaConfig])
def test_a_packed_text_reads_as_it_does_alone(config, tmp_path):
    model, texts = tiny(config(**TINY)), texts_of(30, 3, 17, 50)
    wanted = torch.cat([model(torch.tensor([ids]))[0] for ids in texts], 1).numpy()
    network = PackedBert(model, model.get_input_embeddings().weight).eval()
    example = tuple(map(torch.tensor, packed(texts[:1]).values()))
    quantize(network, example)
    write_onnx(network, example, tmp_path / "bert.onnx", AXES)

    session = open_session(tmp_path / "bert.onnx")
    [together] = session.run(None, packed(texts))
    alone = np.concatenate([session.run(None, packed([ids]))[0] for ids in texts], 1)
    assert np.array_equal(together, alone)
    assert np.abs(together - wanted).mean() < 0.02


def test_banded_attention_sees_what_the_librarys_mask_allows(tmp_path):
    model = tiny(ModernBertConfig(**TINY, pad_token_id=0))
    network, example = BandedEncoder(model).eval(), (torch.randn(1, 90, 64),)
    write_onnx(network, example, tmp_path / "banded.onnx", {"pieces": {1: "count"}})
    session = open_session(tmp_path / "banded.onnx")
    for count in (1, 64, 65, 129, 300):
        pieces = torch.randn(1, count, 64)
        [found] = session.run(None, {"pieces": pieces.numpy()})
        assert np.allclose(found, model(inputs_embeds=pieces)[0], atol=1e-4)


def test_only_new_questions_are_asked_and_old_ones_are_forgotten():
    asked = []
    recent = Recent(lambda new: asked.append(new) or map(str.upper, new), size=2)
    assert recent.answers(["a", "b", "a", "c"]) == ["A", "B", "A", "C"]
    assert recent.answers(["c", "a"]) == ["C", "A"]
    assert recent.answers([]) == []
    assert asked == [["a", "b", "c"], ["a"]]
