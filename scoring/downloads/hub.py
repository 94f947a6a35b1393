"""Encoders from huggingface.co, each pinned to a commit."""

from pathlib import Path

from scoring.downloads.part import Part


def hub_part(title: str, repository: str, commit: str, files: list[str]) -> Part:
    def fill(folder: Path) -> None:
        from huggingface_hub import hf_hub_download

        for file in files:
            hf_hub_download(repository, file, revision=commit, local_dir=folder)

    return Part(title, f"{repository.split('/')[-1]}-{commit[:8]}", fill)


MINILM = hub_part(
    "the sentence encoder (all-MiniLM-L6-v2)",
    "Xenova/all-MiniLM-L6-v2",
    "751bff37182d3f1213fa05d7196b954e230abad9",
    ["tokenizer.json", "onnx/model_quantized.onnx"],
)
ENCODER_FILES = ["config.json", "tokenizer.json", "model.safetensors"]
MULTILINGUAL_MINILM = hub_part(
    "the Arabic sentence encoder (paraphrase-multilingual-MiniLM-L12-v2)",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    ENCODER_FILES,
)
ROBERTA = hub_part(
    "the grammar encoder (roberta-base)",
    "FacebookAI/roberta-base",
    "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
    ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"],
)
