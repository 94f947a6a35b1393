"""Whether two students' answers to one question cannot both be right."""

from scoring.points.entailment import entailment
from scoring.points.limits import PointLimits
from scoring.points.pairing import MOST_POINT_PIECES, MOST_STRETCH_PIECES
from scoring.text.words import plain


def contradicts(question: str, answer: str, other: str) -> bool:
    """English only. It reads the start of each answer, and fetches the network if it must."""
    network = entailment()
    asked, own, theirs = (network.pieces(plain(text)) for text in (question, answer, other))
    if not (own and theirs):
        return False
    chances, _ = network.judge(asked, (own[:MOST_STRETCH_PIECES],), theirs[:MOST_POINT_PIECES])
    return PointLimits.load().status(chances) == "contradicted"
