import pytest
import torch
from transformers import RobertaConfig, RobertaForMaskedLM

from scoring.downloads.hub import ROBERTA
from scoring.encoders.tagger.changes import apply_changes, changes_between
from scoring.encoders.tagger.network import TaggerNetwork


@pytest.fixture(scope="module")
def network(tmp_path_factory):
    folder = tmp_path_factory.mktemp("encoder")
    sizes = {"hidden_size": 64, "intermediate_size": 64, "num_attention_heads": 2}
    RobertaForMaskedLM(RobertaConfig(num_hidden_layers=3, **sizes)).save_pretrained(folder)
    (folder / "tokenizer.json").write_bytes((ROBERTA.fetch() / "tokenizer.json").read_bytes())
    return lambda depth: TaggerNetwork(folder, ["cat", "dog"], ["", "<rare>", "the"], depth)


def test_four_bits_keep_most_of_what_training_changed(network):
    torch.manual_seed(0)
    shipped = network(3)
    trained = {n: w.data + torch.randn_like(w) for n, w in shipped.trained_weights().items()}
    apply_changes(shipped, changes_between(shipped, trained))
    for name, weight in shipped.trained_weights().items():
        assert (weight - trained[name]).square().mean().sqrt() < 0.12


def test_changes_for_another_depth_are_refused(network):
    deep = network(3)
    with pytest.raises(ValueError, match="another network"):
        apply_changes(network(2), changes_between(deep, deep.trained_weights()))
