"""Everything that scoring needs, by one path for users and CI alike."""

import sys

from scoring.downloads.hub import MINILM, ROBERTA
from scoring.downloads.languagetool import LANGUAGETOOL
from scoring.downloads.spacy_model import SPACY_MODEL
from scoring.downloads.tagger import tagger_part


def fetch_all() -> None:
    parts = (SPACY_MODEL, MINILM, LANGUAGETOOL, ROBERTA, tagger_part())
    missing = [part for part in parts if not part.is_ready()]
    for number, part in enumerate(missing, 1):
        print(f"Setting up {number} of {len(missing)}: {part.title}", file=sys.stderr)
        part.fetch()
