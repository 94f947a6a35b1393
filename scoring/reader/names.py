"""The reader is shown stand-ins for people's names, so that no name can move a score."""

from collections.abc import Sequence

from scoring.feedback import Span, Task
from scoring.text.document import Document
from scoring.text.words import WORD, plain

# Each can be a first name or a last one, for anyone.
_STAND_INS = ("Jordan", "Taylor", "Morgan", "Parker", "Cameron", "Riley", "Casey", "Avery")


def find_names(document: Document, task: Task) -> tuple[Span, ...]:
    """Not those that the task gives, since they are its subject."""
    given = set(WORD.findall(plain(f"{task.prompt} {task.source}").lower()))
    given |= {word.removesuffix("'s") for word in given}
    return tuple(
        Span(start=token.start, end=token.end)
        for sentence in document.sentences
        for token in sentence.tokens
        if token.is_person and token.lower not in given
    )


def with_stand_ins(text: str, names: Sequence[Span]) -> tuple[str, list[int]]:
    """With each character's place in `text`. One name always gets the same stand-in."""
    met: dict[str, int] = {}
    parts, sources, done = [], [], 0
    for name in names:
        number = met.setdefault(text[name.start : name.end].lower(), len(met))
        stand_in = _STAND_INS[number % len(_STAND_INS)]
        parts += [text[done : name.start], stand_in]
        sources += [*range(done, name.start), *[name.end - 1] * len(stand_in)]
        done = name.end
    return "".join([*parts, text[done:]]), [*sources, *range(done, len(text))]
