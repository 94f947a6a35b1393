"""`marginote setup`: fetches everything now, from the network or from a bundle on a stick."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from classroom.errors import RefusedError
from scoring.downloads import hub, progress
from scoring.downloads.addresses import addresses
from scoring.downloads.bundle import from_bundle, holds, open_bundle, write_bundle
from scoring.downloads.care import care_part
from scoring.downloads.entailment import entailment_part
from scoring.downloads.languagetool import LANGUAGETOOL
from scoring.downloads.part import Part
from scoring.downloads.parts import fetch_all
from scoring.downloads.spacy_model import SPACY_MODEL
from scoring.downloads.visual_cpp import require_visual_cpp

_ENGLISH = (SPACY_MODEL, hub.MINILM, LANGUAGETOOL, hub.ROBERTA, hub.MODERNBERT, hub.DEBERTA_NLI)
_ARABIC = hub.MULTILINGUAL_MINILM


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--english-only", action="store_true", help="leave out the Arabic encoder")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--addresses", action="store_true", help="only list what a filter must let through")
    add("--write-bundle", type=Path, metavar="FILE", help="put the downloads in one file to carry")
    add("--from-bundle", type=Path, metavar="FILE", help="take the downloads from such a file")


def run(args: Namespace) -> int:
    if args.addresses:
        found = addresses()
        width = max(len(address) for address, _ in found)
        print(*(f"{address:{width}}  {use}" for address, use in found), sep="\n")
    elif args.write_bundle:
        _write(args.write_bundle, downloads(arabic=not args.english_only))
    else:
        require_visual_cpp()
        has_arabic = not args.english_only
        if args.from_bundle:
            has_arabic = _read(args.from_bundle, arabic=has_arabic)
        _fetch_and_build(arabic=has_arabic)
    return 0


def downloads(*, arabic: bool) -> list[Part]:
    """Everything that comes over the network, whether it is needed at once or only later."""
    return [*_ENGLISH, _ARABIC] if arabic else [*_ENGLISH]


def _write(file: Path, parts: list[Part]) -> None:
    if file.is_dir():
        raise RefusedError(f"{file} is a folder: name a file in it, such as marginote.zip.")
    try:
        with progress.planned([part for part in parts if not part.is_ready(thorough=True)]):
            write_bundle(file, parts)
    except OSError as error:
        raise RefusedError(f"{file} could not be written: {error.strerror}.") from error
    size = f"{file.stat().st_size / 1e6:,.0f} MB"
    print(f"Wrote {file} ({size}). Read it with “marginote setup --from-bundle”.", file=sys.stderr)


def _read(file: Path, *, arabic: bool) -> bool:
    """Says whether Arabic is to be set up, which a bundle may have been written without."""
    with open_bundle(file) as bundle:
        arabic = arabic and holds(bundle, _ARABIC)
        wanted = [part for part in downloads(arabic=arabic) if not part.is_ready(thorough=True)]
        with progress.planned(wanted):
            for part in wanted:
                from_bundle(bundle, part).fetch()
    return arabic


def _fetch_and_build(*, arabic: bool) -> None:
    from scoring.languages.ar.encoder import encoder_part

    optional = [hub.DEBERTA_NLI, entailment_part()]
    if arabic:
        optional += [_ARABIC, encoder_part(), care_part("ar")]
    fetch_all(optional, thorough=True)
    everything = "Everything" if arabic else "Everything for English"
    print(f"{everything} is fetched. Marginote now works with the network off.", file=sys.stderr)
