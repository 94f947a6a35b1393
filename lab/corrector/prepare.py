"""Gathers all that fitting needs into one file, so that it can run on a bare machine."""

import json
import lzma
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from tokenizers import Tokenizer

from lab.corrector.examples import applied, fce, write_and_improve
from lab.corrector.prose import edited_sentences
from lab.corrector.slips import slip_table
from lab.corrector.tagged import Tagged
from lab.corrector.tagging import tags_for
from scoring.correction.confusions import SOUND_ALIKES
from scoring.downloads.hub import ROBERTA
from scoring.encoders.tagger.labels import NO_INSERTION, RARE_INSERTION
from scoring.text.lexicon import is_ordinary


def prepare(corpora: Path, unlabelled: Sequence[str], target: Path) -> None:
    (essays, held_out), exams = write_and_improve(corpora), fce(corpora)
    whole = (e for e in essays + exams if all(edit.words is not None for edit in e.edits))
    corrected = [line for e in whole if (line := " ".join(applied(e.words, e.edits)))]
    corrected += edited_sentences()
    uses = Counter(word for line in (*unlabelled, *corrected) for word in line.lower().split())
    tagged = {
        name: [tags_for(example) for example in examples]
        for name, examples in (("essays", essays), ("exams", exams), ("held_out", held_out))
    }
    material = {
        "tagged": tagged,
        "corrected": corrected,
        "unlabelled": unlabelled,
        "slips": slip_table(essays + exams, uses),
        "vocabulary": _vocabulary(tagged["essays"] + tagged["exams"], uses),
    }
    target.write_bytes(lzma.compress(json.dumps(material).encode(), preset=3))


def _vocabulary(sentences: Sequence[list[Tagged]], uses: Counter[str]) -> dict[str, list[str]]:
    words = [word for sentence in sentences for word in sentence]
    inserted = Counter(word.gap for word in words if word.gap)
    replaced = Counter(word.replacement for word in words if word.replacement)
    pieces = Tokenizer.from_file(str(ROBERTA.fetch() / "tokenizer.json")).get_vocab()
    known = {
        # "Ġ" is how RoBERTa's vocabulary spells a leading space.
        *(piece[1:] for piece in pieces if re.fullmatch("Ġ[a-z]+", piece)),
        *(word for word, count in uses.items() if count >= 10 and word.isalpha()),
        *(word for group in SOUND_ALIKES for word in group if word.isalpha()),
    }
    return {
        "replacements": sorted(
            {*filter(is_ordinary, known), *(w for w, count in replaced.items() if count >= 5)}
        ),
        "insertions": [NO_INSERTION, RARE_INSERTION, *(w for w, _ in inserted.most_common(100))],
    }
