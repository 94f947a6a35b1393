"""Patterns for a prompt's wording, in both languages at once."""

import re

from scoring.text.folding import fold


def any_of(english: str, arabic: str) -> re.Pattern[str]:
    """To search folded text with."""
    return re.compile(rf"\b(?:{english})\b|\b[وف]?(?:{fold(arabic)})\b", re.IGNORECASE)
