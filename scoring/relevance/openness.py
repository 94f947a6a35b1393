"""Whether an assignment says enough about its subject to call an essay off topic."""

from scoring.feedback import Task
from scoring.relevance.text_type import any_of, asked_type, points_to_a_reading
from scoring.text.folding import fold

_ANY_SUBJECT = any_of(
    r"any (?:topic|subject|issue)|of your (?:own )?cho(?:ice|osing)|free ?write"
    r"|(?:choose|pick|select) an? (?:\w+ )?(?:topic|subject|issue)"
    r"|(?:issue|topic|cause|something) (?:that )?(?:matters to you|you (?:care|feel))",
    r"من اختيارك|تختاره|تختارها|موضوعا? حرا?",
)
_OWN_SUBJECT = any_of(
    r"anything|(?:write|compose) a(?: \w+)? poem|imagine|if you (?:could|were|had)"
    r"|your (?:\w+ )?(?:favou?rite|best|worst|hero|dreams?|life)|means? to you"
    r"|(?:write (?:\w+ ){0,3}about|tell (?:\w+ )?about|think of|choose|pick|describe) "
    r"(?:a|an|one|some\w+|your\w*)",
    r"المفضلة?|تخيلي?|لو كنت|صفي?|قمت به|قمت بها|(?:الذي|التي) (?:تود|تريد|تحب|تتمنى)\w*"
    r"|(?!إجابت|كتابت|مقالت|قراءت)\w{2,}تك"  # "your" hobbies, family, city
    r"|(?:اكتب|تحدث)ي? عن (?:موقف|تجربة|يوم|رحلة|شخص|شخصية|مكان|حادثة|ذكرى)",
)
_FEWEST_TERMS, _FEWEST_WITHOUT_THE_READING = 2, 6


def is_open(task: Task) -> bool:
    """Whether a true answer can be about nearly anything."""
    asked, wording = asked_type(task), fold(task.prompt)
    if asked in ("narrative", "dialogue") or _ANY_SUBJECT.search(wording):
        return True
    return asked != "argument" and not task.source.strip() and bool(_OWN_SUBJECT.search(wording))


def can_rule_out(task: Task, prompt_terms: int) -> bool:
    if is_open(task):
        return False
    if task.source.strip() or task.model_answer.strip():
        return True
    needs_reading = points_to_a_reading(task.prompt)
    return prompt_terms >= (_FEWEST_WITHOUT_THE_READING if needs_reading else _FEWEST_TERMS)
