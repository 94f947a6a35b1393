"""Encoders from huggingface.co, each pinned to a commit."""

from collections.abc import Collection, Mapping
from pathlib import Path

from scoring.downloads.part import Part


def hub_part(
    title: str, repository: str, commit: str, files: Collection[str], megabytes: int = 0
) -> Part:
    """`files` may map each name to its SHA-256."""
    pins = files if isinstance(files, Mapping) else {}

    def fill(folder: Path) -> None:
        from huggingface_hub import hf_hub_download

        for file in files:
            hf_hub_download(repository, file, revision=commit, local_dir=folder)

    name = f"{repository.split('/')[-1]}-{commit[:8]}"
    return Part(title, name, fill, pins=lambda _: pins, megabytes=megabytes)


MINILM = hub_part(
    "the sentence encoder (all-MiniLM-L6-v2)",
    "Xenova/all-MiniLM-L6-v2",
    "751bff37182d3f1213fa05d7196b954e230abad9",
    {
        "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
        "onnx/model_quantized.onnx": (
            "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1"
        ),
    },
    megabytes=24,
)
ENCODER_FILES = ["config.json", "tokenizer.json", "model.safetensors"]
MODERNBERT = hub_part(
    "the essay encoder (ModernBERT-base)",
    "answerdotai/ModernBERT-base",
    "8949b909ec900327062f0ebf497f51aef5e6f0c8",
    {
        "config.json": "1609d59e627c33eaed524b4f01e546d42e84190a079a5a5ded84b212c41c324f",
        "tokenizer.json": "9fd55248d51d33976b324fc11592e28071da7d41e0e9401dfb7082e30574b7b1",
        "model.safetensors": "340ac08b74eef0d7bdec2d7981a6a3d4249bf0e6aab60634b72ad02c2b8023a9",
    },
    megabytes=601,
)
MULTILINGUAL_MINILM = hub_part(
    "the Arabic sentence encoder (paraphrase-multilingual-MiniLM-L12-v2)",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    {
        "config.json": "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e",
        "tokenizer.json": "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
        "model.safetensors": "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
    },
    megabytes=480,
)
ROBERTA = hub_part(
    "the grammar encoder (roberta-base)",
    "FacebookAI/roberta-base",
    "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
    {
        "config.json": "ef0185e2aae6e06c5f105a285006952c340e20c7dbf43c86ec82601b13fc45e9",
        "tokenizer.json": "847bbeab6174d66a88898f729d52fa8d355fafe1bea101cf960dd404581df70e",
        "tokenizer_config.json": "994f46754c5bf4014f1aa92d34b1374319c3a6b3f702105cd5b742beaecd18ce",
        "model.safetensors": "5bde1d28afb363d0103324efeb5afc8b2b397fe5e04beabb9b1ef355255ade81",
    },
    megabytes=500,
)
DEBERTA_NLI = hub_part(
    "the entailment encoder (DeBERTa-v3-base-mnli-fever-anli)",
    "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli",
    "6f5cf0a2b59cabb106aca4c287eed12e357e90eb",
    {
        "config.json": "a6c616d6dabeacf90fd0e776c741d3f0f30a05533ccf0bd3b5b62e94cfaa8d57",
        "tokenizer.json": "05402ffae6dd382a8491b1d29bfc139bec5d332662e86a026f433ce54c25c202",
        "model.safetensors": "06d6fd89edd4f97816831626daafbdb0b029cf63bae8edc0bccab1d64e2e7707",
    },
    megabytes=378,
)
