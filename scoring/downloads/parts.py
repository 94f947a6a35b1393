"""Everything that scoring needs, by one path for users and CI alike."""

import sys

from scoring.downloads.hub import MINILM
from scoring.downloads.languagetool import LANGUAGETOOL
from scoring.downloads.spacy_model import SPACY_MODEL

PARTS = (SPACY_MODEL, MINILM, LANGUAGETOOL)


def fetch_all() -> None:
    missing = [part for part in PARTS if not part.is_ready()]
    for number, part in enumerate(missing, 1):
        print(f"Setting up {number} of {len(missing)}: {part.title}", file=sys.stderr)
        part.fetch()
