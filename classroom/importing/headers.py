"""What the wording of a header says about its column."""

import re
from collections.abc import Sequence

_OWNER = r"((what is |whats |enter |type |please )*(your|students?|pupils?|learners?) )?"
_ROLES = {
    "first_name": rf"{_OWNER}((first|given|fore|preferred) ?names?|first|fname)"
    r"|الاسم الأول",
    "last_name": rf"{_OWNER}((last|family|sur) ?names?|last|lname)"
    r"|apellidos?|اسم العائلة|الاسم الأخير",
    "name": rf"{_OWNER}((full|first and last|first last|last first|author) ?)?names?"
    r"( ?\d| first( and)? last| last first| of student)?"
    r"|students?( ?name)?|pupil|learner|author|writer|who are you|nombre|الاسم",
    "email": rf"{_OWNER}(school )?e ?mail( ?address)?( ?\d)?",
    "student_id": rf"{_OWNER}(sis ?(user )?id|id ?(number|no)?)"
    r"|(student|pupil|candidate|roll) ?(id|number|no)",
    "login": r"user ?(name|id)|(sis )?login( id)?",
    "essay_id": r"(essay|text|submission) id( \w+)?",
    "essay": rf"{_OWNER}(full |final )?(essays?|text|essay ?text|answer|submission|writing|body"
    r"|composition|online text)|response( \d+)?|المقال",
    "prompt": r"(essay |writing )?prompt( text)?|question( \d+)?|assignment|task",
    "other": r"timestamp|(start|completion) time|submitted|attempt|section|identifier",
}
_CANVAS_ID = re.compile(r"^\d+: ")
_ESSAY_WORD = re.compile(r"\b(essays?|response|answer|text|submission|writing|draft|paragraph)\b")
ASSIGNMENT = re.compile(r".+ \(\d+\)")  # in a Canvas gradebook: its name, then its id
_QUIZ_MARKING = re.compile("(?i)(points|feedback) - ")  # Microsoft Forms
_OTHER_WRITING = (
    r"feedback|comments?|remarks?|prompt|rubric|instructions|model|source( text)?|passage"
)
_ABOUT_THE_ESSAY = re.compile(
    rf"\b({_OTHER_WRITING}|notes?|title|topic|reading|right|id|score|mark|grade|count"
    r"|link|url|file|date|time|status)\b"
)
_SECTION = re.compile(
    r"\b(intro(duction|ductory)?|hook|thesis|opening|beginning|body|middle|paragraph|para"
    r"|claim|counter ?(claim|argument)|rebuttal|evidence|reasoning|conclusion|concluding|closing"
    r"|ending|end)(\b|\d)|^part \w+$|main part|المقدمة|العرض|الخاتمة"
)
_WHOLE_ESSAY = re.compile(r"\b(essay|draft)\b")
_PREPOSITION = re.compile(" (?:about|after|before|for|from|on|to|using|with) ")
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_RESPONSE_TO = re.compile("reading response$|(response|answer|essay) (to|on|about) ")
_SOMEBODY_ELSE = re.compile(
    r"\b(teachers?|parents?|class|course|school|file|essay|assignment|prompt|section|group|user)\b"
)


def plain(header: str) -> str:
    """Turns "StudentID", "student_id" and "Student ID:" alike into "student id"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header.replace("#", " number"))
    return " ".join(re.findall(r"[^\W_]+", re.sub("['’]", "", spaced).casefold()))


def is_called(header: str, typed: str) -> bool:
    """In any case and spacing, with or without the id that Canvas puts in front."""
    return plain(typed) in (plain(header), plain(_CANVAS_ID.sub("", header)))


def role_of(header: str) -> str | None:
    if len(header) > 80:
        return None
    words = plain(header)
    return next((role for role, pattern in _ROLES.items() if re.fullmatch(pattern, words)), None)


def count_roles(cells: Sequence[str]) -> int:
    return len({role_of(cell) for cell in cells} - {None})


def is_question(header: str) -> bool:
    words = plain(header).split()
    return len(words) >= 6 or (len(words) >= 3 and header.endswith(("?", "؟")))


def suggests_essay(header: str) -> bool:
    return (
        role_of(header) == "essay" or is_question(header) or bool(_ESSAY_WORD.search(plain(header)))
    )


def rules_out_essay(header: str) -> bool:
    if _QUIZ_MARKING.match(header):
        return True
    if is_question(header) or _RESPONSE_TO.match(plain(header)):
        return False
    return bool(_ABOUT_THE_ESSAY.search(plain(_ASIDE.sub("", header))))


def names_other_writing(header: str) -> bool:
    """True of "Comments on your draft", false of "Final draft after feedback"."""
    subject = _PREPOSITION.split(plain(_ASIDE.sub("", header)), maxsplit=1)[0]
    return bool(_QUIZ_MARKING.match(header) or re.search(rf"\b({_OTHER_WRITING})$", subject))


def names_a_section(header: str) -> bool:
    return bool(_SECTION.search(plain(header))) and not header.endswith("?")


def names_the_whole_essay(header: str) -> bool:
    return bool(_WHOLE_ESSAY.search(plain(header))) and not names_a_section(header)


def rules_out_name(header: str) -> bool:
    words = plain(header)
    return bool(role_of(header) or _SOMEBODY_ELSE.search(words) or _ABOUT_THE_ESSAY.search(words))


def question_in(header: str) -> str:
    question = _CANVAS_ID.sub("", header)
    is_instruction = re.search(r"(?i)\b(paste|type|enter|upload) (in )?your\b", question[:30])
    return question if is_question(question) and not is_instruction else ""
