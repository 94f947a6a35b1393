"""What every lab command shares: the corpora option and a folder for work in progress."""

from argparse import ArgumentParser
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path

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
    return work_folder("argument") / "left-out-roles.npz"


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """In Markdown, ready for a model's card."""
    for row in chain([header, ["---"] * len(header)], rows):
        cells = (f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row)
        print(f"| {' | '.join(cells)} |", flush=True)
    print()
