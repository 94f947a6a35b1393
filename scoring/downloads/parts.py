"""Everything that scoring needs, by one path for users and CI alike."""

from collections.abc import Sequence

from scoring.downloads import progress
from scoring.downloads.care import care_part, is_set_up
from scoring.downloads.entailment import entailment_part
from scoring.downloads.hub import DEBERTA_NLI, MINILM, MODERNBERT, ROBERTA
from scoring.downloads.languagetool import LANGUAGETOOL
from scoring.downloads.part import Part
from scoring.downloads.reader import reader_part
from scoring.downloads.spacy_model import SPACY_MODEL
from scoring.downloads.tagger import tagger_part


def missing_parts(also: Sequence[Part] = (), *, thorough: bool = False) -> list[Part]:
    """Those that are absent or damaged."""
    parts = [
        SPACY_MODEL,
        MINILM,
        LANGUAGETOOL,
        ROBERTA,
        tagger_part(),
        MODERNBERT,
        reader_part(),
        care_part("en"),
        *also,
    ]
    if is_set_up("ar"):
        parts.append(care_part("ar"))
    if DEBERTA_NLI.folder.exists():  # key points have been used here
        parts.append(entailment_part())
    once = {part.folder_name: part for part in parts}.values()
    return [part for part in once if not part.is_ready(thorough=thorough)]


def fetch_all(also: Sequence[Part] = (), *, thorough: bool = False) -> None:
    missing = missing_parts(also, thorough=thorough)
    with progress.planned(missing):
        for part in missing:
            part.fetch()
