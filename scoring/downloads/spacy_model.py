"""spaCy's English pipelines, from conda-forge."""

import asyncio
import json
import shutil
from pathlib import Path

from scoring.downloads.part import Part

_VERSION = "3.8.0"


def spacy_part(title: str, name: str, sha256: str) -> Part:
    async def download(folder: Path) -> None:
        from rattler import Client, Gateway
        from rattler.package_streaming import download_and_extract

        shutil.rmtree(folder)
        index = folder.with_name("conda-index")
        (records,) = await Gateway(index, show_progress=True).query(
            ["conda-forge"], ["noarch"], [f"spacy-model-{name} =={_VERSION}"], recursive=False
        )
        urls, checksum = {record.sha256: record.url for record in records}, bytes.fromhex(sha256)
        await download_and_extract(Client(), urls[checksum], folder, checksum)

    return Part(
        title, f"{name}-{_VERSION}", lambda folder: asyncio.run(download(folder)), pins=_listed
    )


def _listed(folder: Path) -> dict[str, str]:
    """A conda package carries the checksums of its own files."""
    files = json.loads((folder / "info" / "paths.json").read_bytes())["paths"]
    return {file["_path"]: file["sha256"] for file in files if "__pycache__" not in file["_path"]}


def pipeline_in(part: Part) -> Path:
    return part.fetch() / "site-packages" / part.folder_name.partition("-")[0] / part.folder_name


SPACY_MODEL = spacy_part(
    "the English parser (spaCy)",
    "en_core_web_sm",
    "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121",
)
