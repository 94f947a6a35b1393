"""Whether a prompt is about something that the class has read."""

import re

from scoring.task.cues import any_of

# [Use evidence from the article]
_READING = re.compile(
    r"\b(?:the|this|these|both) "
    r"(?:article|passage|texts?|excerpt|reading|memoir|sources?|author|documents)s?\b",
    re.IGNORECASE,
)
# [How does Scout change in the novel?]
_WORK = any_of(
    r"(?:from|in|of) (?:the|this) (?:essay|story|book|novel|poem|play|chapter|speech|film|video)",
    r"النص|الكاتب|الشاعر|القصيدة|الرواية|المقالة? السابقة?",
)


def mentions_a_reading(wording: str) -> bool:
    return bool(_READING.search(wording))


def names_a_work(wording: str) -> bool:
    return bool(_WORK.search(wording))
