"""spaCy's English pipelines, from conda-forge or the mirror in MARGINOTE_CONDA_MIRROR."""

import asyncio
import json
import os
import shutil
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from scoring.downloads.inventory import has_checksum
from scoring.downloads.part import Part

if TYPE_CHECKING:
    from rattler import Channel

_VERSION = "3.8.0"
_LISTING = "info/paths.json"
_LONGEST_SECONDS = 900  # for one request. With no limit, a filter that never answers is waited for


def channel() -> "Channel":
    from rattler import Channel

    return Channel(os.environ.get("MARGINOTE_CONDA_MIRROR") or "conda-forge")


def spacy_part(title: str, name: str, sha256: str) -> Part:
    async def download(folder: Path) -> None:
        from rattler import Client, Gateway
        from rattler.package_streaming import download_and_extract

        shutil.rmtree(folder)
        client = Client(timeout=_LONGEST_SECONDS)
        (records,) = await Gateway(folder.with_name("conda-index"), client=client).query(
            [channel()], ["noarch"], [f"spacy-model-{name} =={_VERSION}"], recursive=False
        )
        urls, checksum = {record.sha256: record.url for record in records}, bytes.fromhex(sha256)
        if checksum not in urls:
            raise OSError(f"the channel has no {name} with the pinned checksum")
        await download_and_extract(client, urls[checksum], folder, checksum)

    return Part(title, f"{name}-{_VERSION}", lambda folder: asyncio.run(download(folder)))


def listed_pins(folder: Path, listing_pin: str) -> dict[str, str]:
    """A conda package lists the checksums of its own files, so pinning the list pins them all."""
    pins = {_LISTING: listing_pin}
    if has_checksum(folder / _LISTING, listing_pin):
        files = json.loads((folder / _LISTING).read_bytes())["paths"]
        pins |= {f["_path"]: f["sha256"] for f in files if "__pycache__" not in f["_path"]}
    return pins


def pipeline_in(part: Part) -> Path:
    return part.fetch() / "site-packages" / part.folder_name.partition("-")[0] / part.folder_name


SPACY_MODEL = replace(
    spacy_part(
        "the English parser (spaCy)",
        "en_core_web_sm",
        "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121",
    ),
    pins=lambda folder: listed_pins(
        folder, "39bcf344e910396adaa1d7af25bf4bf84955eedfe9dd53aaf037aa0fe73773ca"
    ),
    megabytes=15,
)
