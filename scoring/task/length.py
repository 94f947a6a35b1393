"""How many words a task expects."""

import re

from scoring.feedback import MAX_ESSAY_WORDS, Task, TextType
from scoring.task.cues import NUMBER, ORDER, any_of, is_a_lab, value_of
from scoring.task.openness import leaves_the_subject_open
from scoring.task.parts import parts_of
from scoring.task.text_type import calls_for_a_side, weighs_facts
from scoring.text.folding import fold
from scoring.text.words import count_words

_ESSAY_AT_GRADE_9, _PER_GRADE = 375, 20  # the median of the rated school essays
_SUMMARY, _ABOUT_A_READING, _LAB_CONCLUSION, _BRIEF_ANSWER = 70, 120, 120, 40
_OPEN_QUESTION = 250  # [Explain how railways changed Britain] may want a paragraph or an essay
_MOST_OF_A_READING = 0.4  # that its summary should take
_FEWEST_WORDS = 10
_WHOLE_MODEL_ESSAY = 200  # a shorter model answer to an essay question only lists its points
_OWN_WORDS = 1.2  # students say in this many words what a teacher says in one

_WORDS_IN = {"word": 1, "sentence": 18, "line": 11, "paragraph": 100, "page": 300}
_ARABIC_UNITS = {
    fold(spelling): unit
    for unit, spellings in {
        "word": "كلمة كلمات",
        "sentence": "جملة جمل جملتين",
        "line": "سطر سطرا أسطر سطور سطرين",
        "paragraph": "فقرة فقرات فقرتين",
        "page": "صفحة صفحات صفحتين",
    }.items()
    for spelling in spellings.split()
}
_RANGE = (
    rf"(?P<least>{NUMBER})(?:(?: ?[-–—] ?|-? (?:to|or|and|الي|او|و) ?|-to-)(?P<most>{NUMBER}))?"
)
# [in two or three sentences] [a 500-word essay] [half a page], but not [two lines from the poem]
_AMOUNT = re.compile(
    rf"\b(?P<half>half[ -](?:an? )?)?(?:{_RANGE}\+?[ -]?(?:or more )?)?"
    r"(?:(?:complete|full|short|brief|detailed|clear|typed|double-spaced|well-\w+|strong|body"
    r"|summary|analytical|persuasive|descriptive|explanatory|informative|opinion|cer),? ){0,3}"
    rf"(?<![a-z])(?P<unit>{'|'.join([*_WORDS_IN, *_ARABIC_UNITS])})s?\b"
    r"(?! (?:from|below|above|of (?:the|this|dialogue)|in (?:the|this)|per|each|that (?:shows?"
    r"|supports?)"
    r"|graph|segment)\b)",
    re.IGNORECASE,
)
_IS_GIVEN = re.compile(
    r"\b(?:the|these|those|this|first|last|next|following|final|(?:re)?read|quote|cite|copy|choose"
    r"|find|underline|on|include|including|add|draw|(?:end|begin|start|open|close) with|اقرا)"
    r" (?:at least )?$|\b(?:each|every) (?:\w+ )?paragraph[^.!?]*$",
    re.IGNORECASE,
)
_IS_A_LIMIT = re.compile(
    r"(?:no more than|no longer than|up to|under|at most|maximum(?: of)?|fewer than|less than"
    r"|not exceed|لا (?:يزيد|تزيد|يتجاوز|تتجاوز)(?: عن| علي)?) $",
    re.IGNORECASE,
)
_INSIDE_A_LIMIT = 0.8
# [Write a letter], but not [examples from the essay]
_A_WHOLE_PIECE = any_of(
    r"(?:an?|your|in|this)(?: (?!the|of|from|about|to)[\w-]+,?){0,4} (?:essay|composition)"
    r"|(?:write|compose|draft|prepare|create) (?:an?|your)(?: (?!the|of|from|about|to)[\w-]+){0,3} "
    r"(?:letter|report|speech|article|editorial|review|paper|analysis|argument|blog)"
    r"|multi-?paragraph|thesis|introduction|dbq",
    r"مقالا|مقالة|موضوعا|رسالة|تقريرا",
)
# [Define osmosis] [What is the capital of Peru?]
_A_QUICK_QUESTION = any_of(
    rf"briefly|short answer|exit ticket|quick ?write|{ORDER}(?:define|name|list|state|identify)"
    r"|^what (?:is|are|does)(?: \w+){1,4}(?=\?)|^(?:who|when|where|how many) \w+(?=[^.!]*\?$)",
    r"باختصار|بإيجاز|^عرفي?|^اذكري?|^عددي?|^عللي?",
)
# Orders that a few sentences cannot carry out, however short the model answer is.
_A_LONG_ANSWER = any_of(
    rf"{ORDER}(?:analy[sz]e|discuss|evaluate|examine|compare and contrast|write about)"
    r"|documents|quotations",
    r"ناقشي?|اكتبي? عن|تحدثي? عن",
)


def expected_words(task: Task, wording: str, text_type: TextType | None, has_reading: bool) -> int:
    """The teacher's figure, or else the prompt's, or else what such a task usually takes."""
    if task.words:
        return task.words
    words = stated_length(wording) or _usual_length(task, wording, text_type, has_reading)
    return min(MAX_ESSAY_WORDS, max(_FEWEST_WORDS, round(words)))


def stated_length(wording: str) -> float | None:
    """A count of words stands over any other, and otherwise the longest is the whole.

    >>> stated_length("Read the two paragraphs. Answer in two or three sentences.")
    45.0
    """
    stated: list[tuple[bool, float]] = []
    for match in _AMOUNT.finditer(wording):
        before, written = wording[max(0, match.start() - 80) : match.start()], match["unit"]
        unit = _ARABIC_UNITS.get(written, written.casefold())
        count = _count(match, before)
        is_too_few = unit == "word" and count < _FEWEST_WORDS  # [Use three words from the list]
        is_a_figure = unit == "line" and count == 1  # [a line of best fit]
        if count and not (is_too_few or is_a_figure or _IS_GIVEN.search(before)):
            share = _INSIDE_A_LIMIT if _IS_A_LIMIT.search(before) else 1
            stated.append((unit == "word", share * count * _WORDS_IN.get(unit, 1)))
    if not stated:
        return None
    is_in_words, words = max(stated)
    # [Write an essay. Give your thesis in one sentence.]
    is_of_a_piece = words <= _WORDS_IN["paragraph"] and _A_WHOLE_PIECE.search(wording)
    return None if is_of_a_piece and not is_in_words else words


def implies_a_length(wording: str) -> bool:
    """The prompt gives one, or asks for a whole piece such as an essay."""
    return bool(stated_length(wording) or _A_WHOLE_PIECE.search(wording))


def _count(match: re.Match[str], before: str) -> float:
    if match["half"]:
        return 0.5
    if match["least"]:
        return (value_of(match["least"]) + value_of(match["most"] or match["least"])) / 2
    # Arabic counts one and two in the noun itself.
    if match["unit"] in _ARABIC_UNITS and re.search(r"(?:في|اكتبي?|عن) $", before):
        return 2 if match["unit"].endswith("ين") else 1
    return 0


def _usual_length(task: Task, wording: str, text_type: TextType | None, has_reading: bool) -> float:
    essay = _ESSAY_AT_GRADE_9 + _PER_GRADE * (task.grade - 9)
    model = count_words(task.model_answer)
    if text_type == "summary":
        reading = count_words(task.source)
        return max(min(_SUMMARY, _MOST_OF_A_READING * reading or _SUMMARY), model)
    is_an_essay = (
        _A_WHOLE_PIECE.search(wording)
        or text_type in ("narrative", "dialogue")
        or (text_type == "argument" and (calls_for_a_side(wording) or weighs_facts(wording)))
    )
    if is_a_lab(wording) and not _A_WHOLE_PIECE.search(wording):
        return max(_LAB_CONCLUSION, model)
    if model >= _WHOLE_MODEL_ESSAY:
        return model
    if is_an_essay or _A_LONG_ANSWER.search(wording):
        return essay
    is_open = leaves_the_subject_open(wording, text_type, has_source=has_reading)
    if model and (text_type not in ("description", None) or not is_open):
        return _OWN_WORDS * model
    if _A_QUICK_QUESTION.search(wording) and not parts_of(wording):
        return _BRIEF_ANSWER
    if has_reading and text_type in ("explanation", "analysis"):
        return _ABOUT_A_READING
    return _OPEN_QUESTION if text_type == "explanation" else essay
