"""Gives each edit its ERRANT error type, by parsing the corrected sentence beside the original."""

from collections.abc import Sequence

from errant.edit import Edit
from errant.en.classifier import classify
from spacy.tokens import Doc

from scoring.correction.proposal import Proposal
from scoring.encoders.parser import Parser
from scoring.text.document import Document


def error_types(parser: Parser, document: Document, edits: Sequence[Proposal]) -> list[str]:
    """Types without the operation, such as "VERB:SVA". Only changed sentences are parsed again."""
    corrected, position = "", 0
    places: list[tuple[int, int]] = []
    for edit in edits:
        opening = max((s.start for s in document.sentences if s.start <= edit.start), default=0)
        if opening > position:
            corrected += (
                document.plain[position : _end_of_sentence(document, position)] if places else ""
            )
            corrected, position = corrected + "\n", opening
        corrected += document.plain[position : edit.start]
        new = (
            document.plain[edit.start : edit.end] if edit.replacement is None else edit.replacement
        )
        places.append((len(corrected), len(corrected) + len(new)))
        corrected, position = corrected + new, edit.end
    if not places:
        return []
    doc = parser.parse(
        corrected + document.plain[position : _end_of_sentence(document, position)], names=False
    )

    types = []
    for edit, place in zip(edits, places, strict=True):
        tokens = [*_tokens(document.doc, edit.start, edit.end), *_tokens(doc, *place)]
        found = classify(Edit(document.doc, doc, tokens).minimise()).type
        # ERRANT calls it unknown when the tokens are the same: a missing fix, or only spaces.
        unknown = (
            "ORTH"
            if edit.replacement is not None
            else "SPELL"
            if edit.kind == "unknown word"
            else "OTHER"
        )
        types.append(unknown if found == "UNK" else found[2:])
    return types


def _end_of_sentence(document: Document, offset: int) -> int:
    return next((s.end for s in document.sentences if s.end >= offset), offset)


def _tokens(doc: Doc, start: int, end: int) -> tuple[int, int]:
    span = doc.char_span(start, end, alignment_mode="expand") if end > start else None
    inside = [
        token.i
        for token in span or ()
        if not token.is_space and token.idx + len(token) > start and token.idx < end
    ]
    return (inside[0], inside[-1] + 1) if inside else (0, 0)
