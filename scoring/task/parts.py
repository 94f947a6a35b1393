"""The parts of a question, and the subjects of a comparison."""

import re

from scoring.task.cues import is_a_lab

_MOST_PARTS, _LONGEST_PART, _LONGEST_SUBJECT = 6, 35, 7  # the last two in words
_SENTENCE_END = re.compile(
    r"(?<=[.!?؟])(?<!\b[A-Z]\.)(?<!\b[DM]r\.)(?<!Mrs\.)\"?\s+(?![a-z]{2})|\n+"
    r"|(?<=[\s:;])\(?(?:[a-e]|\d)\)\s+"
)
_LABEL = re.compile(r"^(?:[-*•]|\(?(?:[a-e]|\d)[.)]|part \w:)\s*", re.IGNORECASE)
_VERBS = (
    r"(?:explain|describe|discuss|analy[sz]e|identify|evaluate|assess|summari[sz]e|define|name|list"
    r"|outline|predict|propose|suggest|recommend|tell|say|state|compare|reflect on|offer|give)"
)
_PLAIN = {
    f"{verb.removesuffix('e')}ing": verb for verb in re.findall(r"(?<=[:|])\w+(?=[|)])", _VERBS)
}
_DOING = re.compile(rf"\b(?:{'|'.join(_PLAIN)})\b")
_ASKING = r"(?:how|why|what|which|who|where|when|whether)"
_OPENER = r"(?:(?:first|second|third|then|next|finally|also|and|briefly|be sure to),? )*"
# [In a paragraph, explain…] [Write an essay that explains…]
_LEAD_IN = re.compile(
    rf"^(?:(?:in|using|based on|after)\b[^,]{{0,80}}, |write [^.?]{{0,60}}? "
    rf"(?=(?!state|list|name|outline){_VERBS}s? ))?{_OPENER}",
    re.IGNORECASE,
)
_ORDER = re.compile(rf"(?P<verb>{_VERBS})s?\b|(?:{_ASKING}|should)\b.*\?$", re.IGNORECASE)
# [Explain why it fell and describe what followed] [What is it, and why does it matter?]
_NEXT_CLAUSE = re.compile(
    rf"(?:[,;] (?:and )?(?:then )?| and (?:then )?)(?={_VERBS}s? (?!and\b)|(?:how|why|what"
    r"|whether) \w+)",
    re.IGNORECASE,
)
# [Explain your answer] [Why or why not?] ask nothing new.
_ASKS_NOTHING_NEW = re.compile(
    r"\b(?:your (?:\w+ )?(?:answer|reasoning|thinking|position|opinion|choice|claim|response"
    r"|view|thesis)"
    r"|why or why not|how (?:do )?you know|reasons|evidence|examples|details|quot\w+|counter\w+"
    r"|do you think\?|you (?:dis)?agree)",
    re.IGNORECASE,
)
_SIDES = (
    r"causes?|effects?|consequences?|results|advantages|disadvantages|benefits|drawbacks|risks"
    r"|costs|pros|cons|strengths|weaknesses|problems|solutions|successes|failures"
)
# [the causes and effects of the Dust Bowl]
_TWO_SIDES = re.compile(
    rf"\b(?P<first>{_SIDES}) and (?:the )?(?P<second>{_SIDES})(?P<rest> (?:of|to|for) [^,.?;]+)",
    re.IGNORECASE,
)
# [the causes of the Dust Bowl and its effects]
_AND_ITS_OTHER_SIDE = re.compile(
    rf"\b(?P<first>{_SIDES})(?P<rest> of [^,.?;]+?),? and (?:its"
    rf"|their) (?:\w+ )?(?P<second>{_SIDES})\b",
    re.IGNORECASE,
)
_COMPARED = (
    re.compile(
        r"\b(?:compar(?:e|es|ing)(?: and contrast\w*)?|contrast|(?:similarit"
        r"|difference)\w* between)"
        r" (?!and contrast|essay|paragraph)(?P<both>[^.?!:;]+)",
        re.IGNORECASE,
    ),
    re.compile(r"\b(?:contrast|comparison) \w+ (?:about|on|of) (?P<both>[^.?!:;]+)", re.IGNORECASE),
    re.compile(r"(?:^|: )(?P<first>[\w -]+) (?:vs\.?|versus) (?P<second>[\w -]+)", re.IGNORECASE),
    re.compile(
        r"\b(?:how|ways?) (?:is|are|was|were|do|does|did) (?P<first>[^.?!]+?) "
        r"(?:differ(?:ent)?|similar|compare) (?:from|to|than|with) (?P<second>[^.?!]+)",
        re.IGNORECASE,
    ),
    re.compile(
        r"\b(?:how|ways?) (?:is|are|was|were|do|did) (?P<both>[^.?!]+?) "
        r"(?:alike|similar|differ|the same)",
        re.IGNORECASE,
    ),
)
_TRAILER = re.compile(
    r",? (?:in terms of|using|focusing|including|as|by|at the|on the|during|before|after"
    r"|in (?:your|one|two|\d{1,3})|in an? (?:[\w-]+ ){0,3}"
    r"(?:essay|paragraph|response|report|page|paper|piece|letter|sentence|chart|diagram|table)s?"
    rf"|and {_VERBS}|and decide)\b.*"
    r"|, (?!.*\band\b).*",
    re.IGNORECASE,
)
_NAME = re.compile(r"\"[^\"]+\"|[A-Z][\w.'-]*(?: (?:of |the )?[A-Z][\w.'-]*)*")


def sentences_of(prompt: str) -> list[str]:
    pieces = (_LABEL.sub("", piece.strip()) for piece in _SENTENCE_END.split(prompt))
    return [" ".join(piece.split()) for piece in pieces if piece]


def is_a_question(text: str) -> bool:
    """An order to say something counts, as well as a question mark."""
    return bool(_ORDER.match(_LEAD_IN.sub("", text, count=1))) or text.endswith("?")


def parts_of(prompt: str) -> tuple[str, ...]:
    """Empty for a question of one part.

    >>> parts_of("Explain why Rome fell, and describe what replaced it.")
    ('Explain why Rome fell', 'Describe what replaced it')
    """
    parts: list[str] = []
    for sentence in sentences_of(prompt):
        if sentence.startswith("Write "):  # [Write a letter describing it and proposing a cure]
            sentence = _DOING.sub(lambda verb: _PLAIN[verb[0]], sentence)
        asked = _LEAD_IN.sub("", sentence, count=1)
        if (order := _ORDER.match(asked)) and not is_a_lab(asked):
            verb = order["verb"] or ""
            asked = verb + asked[order.end() :] if verb else asked
            for clause in _NEXT_CLAUSE.split(asked):
                parts += _as_parts(clause.rstrip(".?,;: ").removesuffix(" and"), verb)
    parts = list(dict.fromkeys(parts))
    return tuple(parts[:_MOST_PARTS]) if len(parts) > 1 else ()


def _as_parts(clause: str, verb: str) -> list[str]:
    if not 3 <= len(clause.split()) <= _LONGEST_PART or _ASKS_NOTHING_NEW.search(clause):
        return []
    if sides := _TWO_SIDES.search(clause) or _AND_ITS_OTHER_SIDE.search(clause):
        return [f"Explain the {sides[side]}{sides['rest']}" for side in ("first", "second")]
    if order := re.match(rf"({_VERBS})s?\b", clause, re.IGNORECASE):
        return [order[1].capitalize() + clause[order.end() :]]
    whole = f"{verb} {clause}" if verb else f"{clause}?"
    return [whole[0].upper() + whole[1:]]


def subjects_of(prompt: str) -> tuple[str, ...]:
    """What is to be compared. Empty unless the prompt names it plainly.

    >>> subjects_of("Compare and contrast plant and animal cells.")
    ('plant cells', 'animal cells')
    >>> subjects_of("Compare life in a desert with life in a swamp in a short essay.")
    ('life in a desert', 'life in a swamp')
    """
    match = next(filter(None, (pattern.search(prompt) for pattern in _COMPARED)), None)
    if not match:
        return ()
    found = match.groupdict()
    subjects = (
        _split(_TRAILER.sub("", found["both"]))
        if "both" in found
        else [found["first"], _TRAILER.sub("", found["second"])]
    )
    subjects = _mirrored([subject.strip(" ,") for subject in subjects])
    is_plain = all(
        0 < len(subject.split()) <= _LONGEST_SUBJECT
        and not re.search(r"\b(?:two|three|your?|another|one|them|it|these|each|both)\b", subject)
        for subject in subjects
    )
    return tuple(subjects) if is_plain and len(subjects) > 1 else ()


def _split(both: str) -> list[str]:
    outside_quotes = r'(?=(?:[^"]*"[^"]*")*[^"]*$)'
    for joint in (r" (?:with|versus|vs) ", r", (?:and )?", r" and ", r" to "):
        pieces = re.split(joint + outside_quotes, both)
        if "," in joint and len(pieces) > 1:
            return [*pieces[:-1], *pieces[-1].split(" and ")]
        if len(pieces) > 1:  # with two "and"s, one may be inside a title
            return pieces if len(pieces) == 2 else []
    return []


def _mirrored(subjects: list[str]) -> list[str]:
    """Words that stand once for both subjects go to both, or to neither."""
    if len(subjects) < 2 or not all(subjects):
        return []
    first, *others = subjects
    others = [re.sub(r"^(?:that|those) (?:of|in) ", "", other) for other in others]
    if re.match(r"(?:how|the ways?) ", first):  # [how Romeo and Juliet see love]
        names = [_NAME.findall(subject) for subject in subjects]
        return [found[0] for found in names] if all(names) else []
    place = r"\b(?:in|of|on|under|for|between) "
    if not re.search(place, others[0]):  # [life in Athens and Sparta]
        first = re.split(rf"(?<![A-Z]\w{{4}} )(?<![A-Z]\w{{2}} ){place}", first, maxsplit=1)[-1]
    last = others[-1].split()
    lacks_a_noun = (
        len(last) in (2, 3) and last[0] != "the" and re.fullmatch(r"(?:the )?\w+[^s]", first)
    )
    # [plant and animal cells] [the French and American Revolutions]
    if lacks_a_noun and (last[1].islower() or first.startswith("the ")):
        first = " ".join([first, *last[1:]])
        if first.startswith("the "):
            first, others[-1] = first.removesuffix("s"), f"the {others[-1].removesuffix('s')}"
    return [first, *others]
