"""The reader is shown capitals as ordinary text, since it has met hardly any."""

from scoring.text.document import Document


def unshouted(document: Document) -> str:
    """Every character keeps its place."""
    letters = list(document.plain)
    for sentence in document.sentences:
        if sentence.is_shouted:
            for place, word in enumerate(sentence.words):
                start = word.start + (place == 0 or word.is_name or word.text == "I")
                letters[start : word.end] = (c.lower()[0] for c in letters[start : word.end])
    return "".join(letters)
