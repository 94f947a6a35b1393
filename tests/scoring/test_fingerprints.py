import shutil

import pytest

from lab.retrain import COMMANDS, retrain_stale
from scoring.encoders.fingerprints import TRAINED, StaleModelError, forget, refuse_stale_models
from scoring.locations import MODELS


@pytest.fixture
def models(tmp_path):
    return shutil.copytree(MODELS, tmp_path / "models")


def rewrite(name, models):
    with (models / TRAINED[name].folder / TRAINED[name].files[0]).open("ab") as weights:
        weights.write(b" ")


def test_the_shipped_models_belong_together_and_each_can_be_retrained():
    refuse_stale_models()
    assert COMMANDS.keys() == TRAINED.keys()
    listed = {MODELS / model.folder / file for model in TRAINED.values() for file in model.files}
    others = {"README.md", "trained-on.json", "report.json", "substance.json"}
    assert listed == {path for path in MODELS.glob("*/*") if path.name not in others}


def test_a_model_is_refused_once_what_it_reads_has_changed(models):
    rewrite("policy", models)
    with pytest.raises(StaleModelError, match=r"traits model .* another version of policy"):
        refuse_stale_models(models)


def test_retraining_goes_in_order_and_resumes(models):
    trained = []

    def train(name):
        trained.append(name)
        if trained == ["tagger", "policy"]:
            raise KeyboardInterrupt
        rewrite(name, models)

    forget("tagger", models)
    with pytest.raises(KeyboardInterrupt):
        retrain_stale(train, models)
    retrain_stale(train, models)
    assert trained == ["tagger", "policy", "policy", "traits"]
    refuse_stale_models(models)
