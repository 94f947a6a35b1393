"""What every lab command shares: the corpora option and a folder for work in progress."""

from argparse import ArgumentParser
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
