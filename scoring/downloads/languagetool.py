"""The LanguageTool server's jars, from Maven Central or the mirror in MARGINOTE_MAVEN_MIRROR."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from tqdm import tqdm

from scoring.downloads.inventory import sha256
from scoring.downloads.part import Part

if TYPE_CHECKING:
    from jgo.maven import MavenContext

VERSION = "6.8"
PINS = Path(__file__).with_name("languagetool-jars.txt")


def maven(folder: Path) -> "MavenContext":
    import truststore
    import urllib3.util.ssl_
    from jgo.maven import MavenContext

    # jgo calls `requests`, which knows nothing of a school's own certificate authority. This is
    # the part of truststore.inject_into_ssl that it needs. The rest would break our TLS server.
    setattr(urllib3.util.ssl_, "SSLContext", truststore.SSLContext)  # noqa: B010
    mirror = os.environ.get("MARGINOTE_MAVEN_MIRROR")
    mirrors = {"mirror": mirror.rstrip("/")} if mirror else None
    return MavenContext(repo_cache=folder, local_repos=[], remote_repos=mirrors, timeout=60)


def fetch_jars(folder: Path, pins: dict[str, str]) -> None:
    """jgo keeps half-downloaded files, so check each one."""
    context = maven(folder)
    for coordinate, expected in tqdm(pins.items(), unit="file", leave=False, disable=None):
        artifact = context.create_dependency(coordinate).artifact
        jar = artifact.resolve()
        if sha256(jar) != expected:
            jar.unlink()
            if sha256(artifact.resolve()) != expected:
                raise OSError(f"{coordinate} does not match its pinned checksum")


def class_path() -> list[str]:
    """Each jar's place in the part's folder, which is laid out as a Maven repository."""
    coordinates = (coordinate.split(":") for coordinate in _pins())
    return [
        f"{group.replace('.', '/')}/{name}/{version}/{name}-{version}.jar"
        for group, name, version in coordinates
    ]


def _pins() -> dict[str, str]:
    return dict(map(str.split, PINS.read_text("utf-8").splitlines()))


LANGUAGETOOL = Part(
    "the grammar checker (LanguageTool)",
    f"languagetool-{VERSION}",
    lambda folder: fetch_jars(folder, _pins()),
    pins=lambda _: dict(zip(class_path(), _pins().values(), strict=True)),
    megabytes=115,
)
