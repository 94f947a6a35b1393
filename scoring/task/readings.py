"""Whether a prompt is about something that the class has read."""

import re

from scoring.task.cues import any_of

# [Use evidence from the article]
_READING = re.compile(
    r"\b(?:the|this|these|both) "
    r"(?:article|passage|texts?|excerpt|reading|memoir|sources?|author)s?\b",
    re.IGNORECASE,
)
# [How does Scout change in the novel?]
_WORK = any_of(
    r"(?:from|in|of) (?:the|this) (?:essay|story|book|novel|poem|play|chapter|speech|film|video)",
    r"النص|الكاتب|الشاعر|القصيدة|الرواية|المقالة? السابقة?",
)
# A title alone cannot be told from a place or a war, so the works most often taught are listed.
_LITERATURE = any_of(
    r"(?:the|this) (?:story|novel|novella|poem|play|memoir|speech|scene|film|author|poet)"
    r"|an? (?:\w+ )?character (?:from|in)|shakespeare|macbeth|hamlet|othello|romeo|the tempest"
    r"|gatsby|mockingbird|huckleberry finn|lord of the flies|of mice and men|animal farm|orwell"
    r"|the outsiders|the giver|the crucible|the odyssey|frankenstein|fahrenheit 451|antigone"
    r"|christmas carol|inspector calls|jekyll|catcher in the rye|things fall apart"
    r"|raisin in the sun"
    r"|scarlet letter|jane eyre|pride and prejudice|mango street|hunger games|beowulf"
    r"|tell-tale heart",
    r"القصيدة|الرواية|القصة|الشاعر",
)
# [Using Documents A to E]
_DOCUMENTS = any_of(
    r"documents|dbq|primary sources|the sources(?! of)|(?:document|sources?) (?-i:[A-H1-9])"
)


def mentions_a_reading(wording: str) -> bool:
    return bool(_READING.search(wording)) or is_from_documents(wording)


def names_a_work(wording: str) -> bool:
    return bool(_WORK.search(wording))


def is_of_literature(wording: str) -> bool:
    return bool(_LITERATURE.search(wording))


def is_from_documents(wording: str) -> bool:
    return bool(_DOCUMENTS.search(wording))
