"""File names that every system accepts, and that show as what they are."""

import regex
from pathvalidate import sanitize_filename

# U+202E and its kind can make "fdp.exe" read as "exe.pdf". Some scripts need the two joiners.
_UNSEEN = regex.compile(r"[[\p{Cf}\p{Cs}\p{Noncharacter_Code_Point}]--[\u200c\u200d]]", regex.V1)
_BREAKS = regex.compile(r"[\p{Cc}\s]+")


def safe_stem(text: str, most_bytes: int) -> str:
    seen = _BREAKS.sub(" ", _UNSEEN.sub("", text))
    return sanitize_filename(seen, " ", max_len=most_bytes).strip(". ")
