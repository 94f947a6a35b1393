"""spaCy's small English pipeline, from conda-forge."""

import asyncio
import shutil
from pathlib import Path

from scoring.downloads.part import Part

_PACKAGE, _VERSION = "spacy-model-en_core_web_sm", "3.8.0"
_SHA256 = bytes.fromhex("27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121")
PIPELINE = Path("site-packages", "en_core_web_sm", f"en_core_web_sm-{_VERSION}")


async def _download(folder: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    shutil.rmtree(folder)
    index = folder.with_name("conda-index")
    (records,) = await Gateway(index, show_progress=True).query(
        ["conda-forge"], ["noarch"], [f"{_PACKAGE} =={_VERSION}"], recursive=False
    )
    urls = {record.sha256: record.url for record in records}
    await download_and_extract(Client(), urls[_SHA256], folder, _SHA256)


SPACY_MODEL = Part(
    "the English parser (spaCy)",
    f"en_core_web_sm-{_VERSION}",
    lambda folder: asyncio.run(_download(folder)),
)
