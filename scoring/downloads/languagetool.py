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
    from jgo.maven import MavenContext

    mirror = os.environ.get("MARGINOTE_MAVEN_MIRROR")
    mirrors = {"mirror": mirror.rstrip("/")} if mirror else None
    return MavenContext(repo_cache=folder, local_repos=[], remote_repos=mirrors, timeout=60)


def fetch_jars(folder: Path, pins: dict[str, str]) -> None:
    """Write the jars and their class path. jgo keeps half-downloaded files, so check each one."""
    context, jars = maven(folder), []
    for coordinate, expected in tqdm(pins.items(), unit="file", leave=False):
        artifact = context.create_dependency(coordinate).artifact
        jar = artifact.resolve()
        if sha256(jar) != expected:
            jar.unlink()
            if sha256(artifact.resolve()) != expected:
                raise OSError(f"{coordinate} does not match its pinned checksum")
        jars.append(jar.relative_to(folder).as_posix())
    (folder / "classpath.txt").write_text("\n".join(jars), "utf-8")


def class_path(folder: Path) -> list[str]:
    return (folder / "classpath.txt").read_text("utf-8").split()


def _pins() -> dict[str, str]:
    return dict(map(str.split, PINS.read_text("utf-8").splitlines()))


LANGUAGETOOL = Part(
    "the grammar checker (LanguageTool)",
    f"languagetool-{VERSION}",
    lambda folder: fetch_jars(folder, _pins()),
    pins=lambda folder: dict(zip(class_path(folder), _pins().values(), strict=True)),
)
