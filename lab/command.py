"""What every lab command shares: the corpora option and a folder for work in progress."""

from argparse import ArgumentParser
from collections.abc import Iterable, Sequence
from pathlib import Path

from lab.publishing import markdown
from scoring.encoders.fingerprints import fingerprint
from scoring.locations import cache_folder


def corpora_parser(description: str | None) -> ArgumentParser:
    parser = ArgumentParser(description=description)
    parser.add_argument("--corpora", type=Path, required=True, help="the folder of corpora")
    return parser


def work_folder(name: str) -> Path:
    folder = cache_folder() / "lab" / name
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def left_out_roles_file() -> Path:
    """Sentence roles for PERSUADE's essays, each from a model that never saw its prompt."""
    return work_folder("argument") / f"left-out-roles-{fingerprint('argument')}.npz"


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """For figures that guide a choice. `lab.publishing` is for those that a page shows."""
    print(markdown(header, rows), flush=True)
