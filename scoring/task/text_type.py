"""The type of text that a prompt asks for."""

import re

from scoring.feedback import TextType
from scoring.task.cues import any_of

# The first that matches wins.
_ASKS_FOR: dict[TextType, re.Pattern[str]] = {
    # [Write a short dialogue between two friends]
    "dialogue": any_of(
        r"(?:write|create|imagine|invent) (?:a|an|the)(?: \w+)? "
        r"(?:dialogue?|conversation|script|interview)",
        r"حوارا|(?:اكتب|انقل|تخيل|اذكر)ي? (?:ال)?(?:حوار|محادثة)",
    ),
    # [Tell about a time when you were patient]
    "narrative": any_of(
        r"(?:write|tell|create|share|invent)(?: \w+)? (?:a|an|your)"
        r"(?: (?!of|the|about)[\w-]+){0,3} "
        r"(?:story|narrative|tale|memoir|diary)|narrate|recount|(?:continue|finish|tell) the story"
        r"|(?:about|describe|of|recall) (?:a|an|the|one)(?: \w+)? "
        r"(?:time|day|moment|occasion|experience|memory) (?:when|that|you|in which|where)",
        r"(?:اكتب|ألف|أكمل)ي? (?:\w+ )?(?:قصة|حكاية)|اروي?|احكي?|اسردي?|سرديا",
    ),
    # [Should school start later?] [Do you agree?]
    "argument": any_of(
        r"argu(?:e|ing|ment|mentative)|persua\w+|convinc\w+|(?:dis)?agree|for or against"
        r"|(?:your|a) (?:position|opinion|stand|stance)|do you (?:think|believe)"
        r"|should(?=[^.!?]*\?)|should or should not|is it better|(?:dis)?advantages"
        r"|explain why [^.!?]* (?:can|should|important|better)",
        r"رأيك|برأيك|أقنعي?|حجاجيا?|إقناعيا?|موقفك|هل (?:توافق|تؤيد|تعتقد|يجب|ينبغي)\w*",
    ),
    # [Describe your street], but not [Describe how a bill becomes law]
    "description": any_of(
        r"descripti(?:on|ve)|describe(?! (?:how|why|the (?:\w+ )?(?:\w+s|process|role|impact)\b))",
        r"صفي?|وصفيا|وصفا|واصفا",
    ),
}


def type_asked_for(wording: str, *, is_about_a_text: bool) -> TextType | None:
    found = next((name for name, sign in _ASKS_FOR.items() if sign.search(wording)), None)
    # [Describe the mood of the memoir] wants an explanation.
    return None if found == "description" and is_about_a_text else found
