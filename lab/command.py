"""What every lab command shares: the corpora option and a folder for work in progress."""

from argparse import ArgumentParser
from collections.abc import Iterable, Sequence
from pathlib import Path

from lab.publishing import markdown
from scoring.locations import cache_folder


def corpora_parser(description: str | None) -> ArgumentParser:
    parser = ArgumentParser(description=description)
    parser.add_argument("--corpora", type=Path, required=True, help="the folder of corpora")
    return parser


def work_folder(name: str) -> Path:
    folder = cache_folder() / "lab" / name
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """For figures that guide a choice. `lab.publishing` is for those that a page shows."""
    print(markdown(header, rows), flush=True)
