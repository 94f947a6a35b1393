"""Finds an essay that stops before it is done."""

import re
from collections.abc import Iterator

from scoring.advice.finding import Context, Finding, words_in
from scoring.checklist.ingredients import REFLECTS
from scoring.checklist.response import cue, root_of
from scoring.checklist.stance import closes, commits
from scoring.task.cues import value_of
from scoring.text.document import Sentence

_ENDS = re.compile(r"[.!?…][\"')\s]*(?:\([^)]*\)?)?$")  # perhaps with a citation
# [because of the] [and then I]
_DANGLING_TAGS = frozenset(["DT", "CC", "TO", "PRP$", "WDT", "MD", "POS", ",", ":"])
_DANGLING_WORDS = frozenset(
    "because although if when of than at with from into i he she we they".split()
)
_GIVES_UP = cue(
    r"ran out of time|(?:didn'?t|did not|couldn'?t) finish|to be continued|not finished"
)
# [for three reasons]
_PROMISES = re.compile(
    r"\b(two|three|four|[234]) (?:\w+ )?(?:reasons|ways|causes|points|steps|factors|effects)\b",
    re.I,
)
_FIRST = re.compile(r"(?:first(?:ly)?|to (?:begin|start)|(?:the|my) first \w+|one reason)\b", re.I)
_FURTHER = re.compile(
    r"(?:second(?:ly)?|third(?:ly)?|next|also|another|in addition|additionally|furthermore|moreover"
    r"|(?:the|my|a) (?:second|third|next|other) \w+)\b",
    re.IGNORECASE,
)
_LAST = cue(r"lastly|^last,|finally|third(?:ly)?|(?:last|final) (?:reason|point|way|thing|but)")
_ROUNDS_OFF = cue(r"finally|the end|home|happ\w+|that day|best|ever|never|always|next time|so")
_WHOLE_BODY = 4  # paragraphs
_ONE_POINT = 90  # words; a longer last paragraph may hold all the rest
_SCRAP = 3  # words: a name or a sign-off


def about_the_ending(context: Context) -> Iterator[Finding]:
    last = context.sentences[-1]
    case = "short" if context.asked.is_short else ""
    if _breaks_off(context, last) or (_GIVES_UP.search(last.text) and len(last.words) < 8):
        yield Finding("finish_the_essay", last, case=case)
    elif not (context.asked.is_short or context.asked.is_story or _has_an_ending(context)):
        if promised := _points_promised(context):
            yield Finding("finish_the_essay", last, count=promised, case="promised")
        elif _stops_in_the_body(context):
            yield Finding("finish_the_essay", last)


def _breaks_off(context: Context, last: Sentence) -> bool:
    """A missing period alone is only a slip."""
    if _ENDS.search(last.text) and not last.text.endswith(("...", "…")):
        return False
    is_alone = len(context.sentences) > 1 and context.sentences[-2].paragraph != last.paragraph
    if is_alone and len(last.words) <= _SCRAP and not _FURTHER.match(last.text):
        return False
    word = last.words[-1]
    is_an_object = word.tag == "DT" and word.lower not in (
        "a",
        "an",
        "the",
        "every",
    )  # [all of that]
    if (word.tag in _DANGLING_TAGS and not is_an_object) or last.text.endswith((",", ":", ";")):
        return True
    if _ENDS.search(last.text):
        return False
    # [The second way is], but not [That is how it is]
    is_cut = word.lower in _DANGLING_WORDS or (word.lemma == "be" and word.dep == "ROOT")
    if is_cut or closes(context) or len(last.words) <= _SCRAP:
        return is_cut
    # From a writer who ends every other sentence, an open one that concludes nothing is a break.
    others = context.sentences[:-1]
    is_careful = len(others) >= 3 and all(_ENDS.search(sentence.text) for sentence in others)
    is_broken = word.tag == "IN" or _lacks_its_last_verb(last)
    return (is_careful or word.tag == "IN") and (is_broken or not _may_conclude(context))


def _may_conclude(context: Context) -> bool:
    ending = context.sentences[-2:]
    if context.asked.is_short or context.feedback.word_count >= context.asked.expected_words:
        return True
    if context.asked.form in ("narrative", "description"):
        return any(REFLECTS.search(s.text) or _ROUNDS_OFF.search(s.text) for s in ending)
    if _opens_a_point(context.last_paragraph[0]):
        return False
    # After a whole body, a paragraph that goes back to the question is an ending.
    last = ending[-1]
    returns = any(not w.is_stop and root_of(w.lower) in context.prompt_roots for w in last.words)
    if returns and len(context.essay.paragraphs) >= _WHOLE_BODY and last.words[-1].pos != "VERB":
        return True
    return commits(last) or _has_an_ending(context) or len(context.essay.paragraphs) < 2


def _opens_a_point(sentence: Sentence) -> bool:
    return bool(_FIRST.match(sentence.text) or _FURTHER.match(sentence.text))


def _lacks_its_last_verb(sentence: Sentence) -> bool:
    """[It squealed, and a man in the front row] [When the tide came in]"""
    words = sentence.tokens
    joints = [i for i, w in enumerate(words[1:], 1) if w.tag == "CC" and words[i - 1].text == ","]
    clause = words[joints[-1] :] if joints else words
    verbs = sum(w.tag in ("VBD", "VBZ", "VBP", "MD") for w in clause)
    is_subordinate = clause[0].lower in ("when", "if", "because", "although", "while", "after")
    return verbs <= is_subordinate and not any(w.tag == "VB" for w in clause)


def _has_an_ending(context: Context) -> bool:
    opens_a_point = _FIRST.match(context.last_paragraph[0].text)
    is_mapped = (context.chance_of("conclusion") or 0) >= 0.5 and not opens_a_point
    return bool(closes(context)) or is_mapped


def _points_promised(context: Context) -> int:
    """How many the opening promises, if fewer follow."""
    opening = [s for s in context.sentences if s.paragraph == context.sentences[0].paragraph]
    promise = next(filter(None, (_PROMISES.search(s.text) for s in opening[:6])), None)
    body = context.sentences[len(opening) :]
    if not promise or not any(_FIRST.match(s.text) for s in body):
        return 0
    signposted = 1 + sum(bool(_FURTHER.match(s.text)) for s in body)
    given = max(signposted, len({sentence.paragraph for sentence in body}))
    is_kept = given >= value_of(promise[1]) or any(_LAST.search(s.text) for s in body)
    return 0 if is_kept else value_of(promise[1])


def _stops_in_the_body(context: Context) -> bool:
    """At a first point with no second, or at the first line of a further one."""
    last, paragraph = context.sentences[-1], context.last_paragraph
    earlier = context.sentences[: -len(paragraph)]
    if not earlier or words_in(paragraph) > _ONE_POINT:
        return False
    if _FIRST.match(paragraph[0].text):
        return not any(_FURTHER.match(s.text) or _LAST.search(s.text) for s in paragraph)
    is_a_stub = len(paragraph) == 1 and words_in(paragraph) < 0.2 * words_in(earlier)
    return is_a_stub and bool(_FURTHER.match(last.text))
