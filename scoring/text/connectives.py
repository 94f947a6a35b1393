"""Linking words and phrases, by the kind of link that they make."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from scoring.feedback import Span

CONNECTIVES = {
    "causal": "because|therefore|thus|consequently|as a result|since|so that|due to|hence"
    "|this means|this shows|for this reason|in order to",
    "contrasting": "however|although|even though|whereas|on the other hand|in contrast|despite"
    "|nevertheless|nonetheless|instead|yet|while|unless|rather than|on the contrary",
    "adding": "furthermore|moreover|in addition|additionally|also|similarly|likewise|not only"
    "|as well as|another|besides",
    "ordering": "first|firstly|second|secondly|third|thirdly|finally|lastly|next|meanwhile"
    "|afterward|afterwards|eventually|to begin|later|suddenly",
    "illustrating": "for example|for instance|such as|according to|in fact|specifically"
    "|to illustrate|in particular",
    "closing": "in conclusion|to conclude|overall|in summary|to sum up|all in all|in the end"
    "|ultimately|in short",
}
_ANY = re.compile(rf"\b(?:{'|'.join(CONNECTIVES.values())})\b", re.IGNORECASE)
_KIND_OF = {phrase: kind for kind, phrases in CONNECTIVES.items() for phrase in phrases.split("|")}


class Connective(NamedTuple):
    phrase: str
    kind: str
    span: Span


def find_connectives(text: str, start: int, end: int) -> Iterator[Connective]:
    for match in _ANY.finditer(text, start, end):
        phrase = match[0].lower()
        if phrase in _KIND_OF:  # ignoring case, "ſo" matches too
            yield Connective(phrase, _KIND_OF[phrase], Span(start=match.start(), end=match.end()))
