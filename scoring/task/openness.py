"""Whether a prompt leaves the subject to the student, so that no essay is off topic."""

from scoring.feedback import TextType
from scoring.task.cues import any_of

# [Argue for a cause of your own choosing]
_ANY_SUBJECT = any_of(
    r"any (?:topic|subject|issue)|of your (?:own )?cho(?:ice|osing)|free ?write"
    r"|(?:choose|pick|select) an? (?:\w+ )?(?:topic|subject|issue)"
    r"|(?:issue|topic|cause|something) (?:that )?(?:matters to you|you (?:care|feel))",
    r"من اختيارك|تختاره|تختارها|موضوعا? حرا?",
)
# [Describe your favourite place]
_OWN_SUBJECT = any_of(
    r"anything|(?:write|compose) a(?: \w+)? poem|imagine|if you (?:could|were|had)"
    r"|your (?:\w+ )?(?:favou?rite|best|worst|hero|dreams?|life)|means? to you"
    r"|(?:write (?:\w+ ){0,3}about|tell (?:\w+ )?about|think of|choose|pick|describe) "
    r"(?:a|an|one|some\w+|your\w*)",
    r"المفضلة?|تخيلي?|لو كنت|صفي?|قمت به|قمت بها|(?:الذي|التي) (?:تود|تريد|تحب|تتمنى)\w*"
    r"|(?!إجابت|كتابت|مقالت|قراءت)\w{2,}تك"  # "your" hobbies, family, city
    r"|(?:اكتب|تحدث)ي? عن (?:موقف|تجربة|يوم|رحلة|شخص|شخصية|مكان|حادثة|ذكرى)",
)


def leaves_the_subject_open(wording: str, asked: TextType | None, *, has_source: bool) -> bool:
    if asked in ("narrative", "dialogue") or _ANY_SUBJECT.search(wording):
        return True
    return asked != "argument" and not has_source and bool(_OWN_SUBJECT.search(wording))
