"""Patterns for a prompt's wording, in both languages at once."""

import re

from scoring.text.folding import fold

# Where an order may start: [Compare…] [Then compare…], but not [Why do people compare…].
ORDER = (
    r"(?:^|(?<=[\n(*•-])|(?<=[.!?:;,)*•\"-] )|(?<=[.!?]  )|(?<=\band )|(?<=\bthen )|(?<=\balso )"
    r"|(?<=\bplease )|(?<=\bsure to )|(?<=\bmust )|(?<=\bwhich you )|(?<=\bbriefly ))"
)
LAB = (
    r"claim\W+evidence\W+(?:and )?reasoning|cer|lab (?:report|conclusion|write-?up)"
    r"|conclusion (?:\w+ )?(?:for|to|of|about|from) (?:\w+'?s? ){1,4}(?:lab|experiment"
    r"|investigation)"
    r"|your hypothesis"
)
_NUMBER_WORDS = "one two three four five six seven eight nine ten".split()
_NUMBERS = {word: value for value, word in enumerate(_NUMBER_WORDS, 1)} | {
    "a": 1, "an": 1, "a single": 1, "a couple of": 2, "both": 2, "multiple": 2, "several": 3,
    "a few": 3, "twelve": 12, "fifteen": 15, "twenty": 20, "fifty": 50, "a hundred": 100,
    "one hundred": 100, "two hundred": 200, "three hundred": 300, "five hundred": 500,
}  # fmt: skip
_ARABIC_NUMBERS = {
    fold(word): value
    for value, words in {
        3: "ثلاث ثلاثة", 4: "أربع أربعة", 5: "خمس خمسة", 6: "ست ستة", 7: "سبع سبعة",
        8: "ثماني ثمانية", 10: "عشر عشرة", 20: "عشرين", 50: "خمسين", 100: "مئة مائة",
        200: "مئتي مائتي", 300: "ثلاثمئة ثلاثمائة", 500: "خمسمئة خمسمائة",
    }.items()
    for word in words.split()
}  # fmt: skip
_VALUES = _NUMBERS | _ARABIC_NUMBERS
NUMBER = rf"(?:\d{{1,2}},\d{{3}}|\d{{1,5}}|{'|'.join(sorted(_VALUES, key=len, reverse=True))})"


def any_of(english: str, arabic: str = "(?!)") -> re.Pattern[str]:
    """To search folded text with."""
    return re.compile(rf"\b(?:{english})\b|\b[وف]?(?:{fold(arabic)})\b", re.IGNORECASE)


def value_of(number: str) -> int:
    """Of whatever `NUMBER` matched."""
    return _VALUES.get(number.casefold()) or int(re.sub(r"\D", "", number) or 1)


def is_a_lab(wording: str) -> bool:
    """The prompt asks for the conclusion of an experiment."""
    return bool(_LAB.search(wording))


_LAB = any_of(LAB)
