"""The type of text that a prompt asks for, in English or Arabic. Cheap to import."""

import re

from scoring.feedback import Task, TextType
from scoring.text.folding import fold
from scoring.traits.model import has_reading


def any_of(english: str, arabic: str) -> re.Pattern[str]:
    """To search folded text with."""
    return re.compile(rf"\b(?:{english})\b|\b[وف]?(?:{fold(arabic)})\b", re.IGNORECASE)


# The first that matches wins.
_ASKS_FOR: dict[TextType, re.Pattern[str]] = {
    "dialogue": any_of(
        r"(?:write|create|imagine|invent) (?:a|an|the)(?: \w+)? "
        r"(?:dialogue?|conversation|script|interview)",
        r"حوارا|(?:اكتب|انقل|تخيل|اذكر)ي? (?:ال)?(?:حوار|محادثة)",
    ),
    "narrative": any_of(
        r"(?:write|tell|create|share|invent)(?: \w+)? (?:a|an|your)"
        r"(?: (?!of|the|about)[\w-]+){0,3} "
        r"(?:story|narrative|tale|memoir|diary)|narrate|recount|(?:continue|finish|tell) the story"
        r"|(?:about|describe|of|recall) (?:a|an|the|one)(?: \w+)? "
        r"(?:time|day|moment|occasion|experience|memory) (?:when|that|you|in which|where)",
        r"(?:اكتب|ألف|أكمل)ي? (?:\w+ )?(?:قصة|حكاية)|اروي?|احكي?|اسردي?|سرديا",
    ),
    "argument": any_of(
        r"argu(?:e|ing|ment|mentative)|persua\w+|convinc\w+|(?:dis)?agree|for or against"
        r"|(?:your|a) (?:position|opinion|stand|stance)|do you (?:think|believe)"
        r"|should(?=[^.!?]*\?)|should or should not|is it better|(?:dis)?advantages"
        r"|explain why [^.!?]* (?:can|should|important|better)",
        r"رأيك|برأيك|أقنعي?|حجاجيا?|إقناعيا?|موقفك|هل (?:توافق|تؤيد|تعتقد|يجب|ينبغي)\w*",
    ),
    "description": any_of(
        r"descripti(?:on|ve)|describe(?! (?:how|why|the (?:\w+ )?(?:\w+s|process|role|impact)\b))",
        r"صفي?|وصفيا|وصفا|واصفا",
    ),
}
_NAMES_A_WORK = any_of(
    r"(?:from|in|of) (?:the|this) (?:essay|story|book|novel|poem|play|chapter|speech|film|video)",
    r"النص|الكاتب|الشاعر|القصيدة|الرواية|المقالة? السابقة?",
)


def points_to_a_reading(prompt: str) -> bool:
    return has_reading(Task(prompt=prompt)) or bool(_NAMES_A_WORK.search(fold(prompt)))


def asked_type(task: Task) -> TextType | None:
    """The teacher's word, or else the prompt's. None where any type will do."""
    if task.text_type:
        return None if task.text_type == "any" else task.text_type
    wording = fold(task.prompt)
    found = next((name for name, sign in _ASKS_FOR.items() if sign.search(wording)), None)
    # "Describe the mood of the memoir" wants an explanation.
    return None if found == "description" and points_to_a_reading(task.prompt) else found
