"""Which models belong together.

Several models read another's output. After that one is retrained the shapes still match, so they
would score wrongly in silence. Each therefore records the fingerprints of what it was trained on.
"""

import json
import zlib
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from pathlib import Path

from scoring.downloads.entailment import ENTAILMENT_EXPORT
from scoring.downloads.hub import DEBERTA_NLI, MINILM, MODERNBERT, MULTILINGUAL_MINILM, ROBERTA
from scoring.downloads.languagetool import LANGUAGETOOL
from scoring.downloads.part import MissingPartError
from scoring.downloads.reader import EXPORT_VERSION as READER_EXPORT
from scoring.downloads.spacy_model import SPACY_MODEL
from scoring.downloads.tagger import EXPORT_VERSION
from scoring.locations import MODELS


class StaleModelError(MissingPartError):
    """Its message is one sentence."""


@dataclass(frozen=True)
class Trained:
    folder: str
    files: tuple[str, ...]
    reads: tuple[str, ...]
    served_as: str = ""  # anything else that changes its output


_PINNED = {
    "parser": SPACY_MODEL,
    "minilm": MINILM,
    "multilingual-minilm": MULTILINGUAL_MINILM,
    "modernbert": MODERNBERT,
    "roberta": ROBERTA,
    "deberta-nli": DEBERTA_NLI,
    "languagetool": LANGUAGETOOL,
}
# Each comes after all that it reads.
TRAINED = {
    "tagger": Trained(
        "corrector",
        ("changes.safetensors", "vocabulary.json"),
        ("roberta",),
        f"int8 {EXPORT_VERSION}",
    ),
    "policy": Trained(
        "corrector", ("policy.json", "sure-rules.txt"), ("tagger", "languagetool", "parser")
    ),
    "reader": Trained("reader", ("adapter.safetensors",), ("modernbert",), f"int8 {READER_EXPORT}"),
    "reader-limits": Trained("reader", ("limits.json",), ("reader",)),
    "detectors": Trained("reader", ("detectors.json",), ("reader", "minilm")),
    "traits": Trained(
        "traits", ("model.json",), ("tagger", "policy", "reader", "minilm", "parser")
    ),
    "points": Trained(
        "points",
        ("adapter.safetensors", "limits.json"),
        ("deberta-nli",),
        f"int8 {ENTAILMENT_EXPORT}",
    ),
    "relevance-en": Trained(
        "relevance", ("en.json", "en-topics.safetensors"), ("minilm", "parser")
    ),
    "relevance-ar": Trained(
        "relevance", ("ar.json", "ar-topics.safetensors"), ("multilingual-minilm",)
    ),
    "arabic-rules": Trained("relevance", ("ar-rules.json",), ("languagetool",)),
    "care-en": Trained(
        "care",
        ("en-sieve.safetensors", "en-adapter.safetensors", "en-limits.json"),
        ("minilm", "roberta"),
    ),
    "care-ar": Trained(
        "care",
        ("ar-sieve.safetensors", "ar-adapter.safetensors", "ar-limits.json"),
        ("multilingual-minilm",),
    ),
}


def fingerprint(name: str, models: Path = MODELS) -> str:
    """A download's pin, or a checksum of a trained model's files."""
    if name in _PINNED:
        return _PINNED[name].folder_name
    model = TRAINED[name]
    checksum = zlib.crc32(model.served_as.encode())
    for file in model.files:
        checksum = zlib.crc32((models / model.folder / file).read_bytes(), checksum)
    return f"{checksum:08x}"


def record(name: str, models: Path = MODELS) -> None:
    """For the lab, once it has trained a model on what is here now."""
    _write(name, _inputs(name, models), models)


def forget(name: str, models: Path = MODELS) -> None:
    """Makes a model stale, until it has been trained again."""
    _write(name, {}, models)


def changed_inputs(name: str, models: Path = MODELS) -> list[str]:
    recorded = _records(name, models).get(name, {})
    return [read for read, now in _inputs(name, models).items() if recorded.get(read) != now]


def refuse_stale_models(models: Path = MODELS) -> None:
    for name in TRAINED:
        if changed := changed_inputs(name, models):
            raise StaleModelError(
                f"The {name} model was trained on another version of {' and '.join(changed)}, so "
                "it would score wrongly: reinstall Marginote, or run “python -m lab.retrain”."
            )


@cache
def model_version() -> str:
    """The release and a fingerprint of the weights, so that retraining always changes it."""
    everything = " ".join(map(fingerprint, [*_PINNED, *TRAINED]))
    return f"{version('marginote')}+{zlib.crc32(everything.encode()):08x}"


def _inputs(name: str, models: Path) -> dict[str, str]:
    return {read: fingerprint(read, models) for read in TRAINED[name].reads}


def _write(name: str, inputs: dict[str, str], models: Path) -> None:
    records = _records(name, models) | {name: inputs}
    _record_file(name, models).write_text(json.dumps(records, indent=1) + "\n", "utf-8")


def _record_file(name: str, models: Path) -> Path:
    return models / TRAINED[name].folder / "trained-on.json"


def _records(name: str, models: Path) -> dict[str, dict[str, str]]:
    file = _record_file(name, models)
    return json.loads(file.read_bytes()) if file.exists() else {}
