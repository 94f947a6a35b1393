"""Finds the lines around an essay: its heading, title, greeting, sign-off, notes and references."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import TypeAlias

import regex

from scoring.feedback import SetAside, SetAsideKind
from scoring.text.words import WORD, count_words
from scoring.text.wrapping import FINISHED, LINE

Line: TypeAlias = "regex.Match[str]"
_MOST_FRONT_LINES, _MOST_SIGNATURE_LINES = 12, 4
_FEWEST_BODY_WORDS = 15


def _any_case(pattern: str) -> regex.Pattern[str]:
    return regex.compile(pattern, regex.IGNORECASE)


_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
# [Name: Ana Lee] [Period 3] [14 October 2026] [Ms. Okoro] [221 words]
_LABEL = _any_case(
    r"(?:(?:student |full )?name|date|class|period|teacher|instructor|course|subject|grade|block"
    r"|assignment|title|author|by|to|from|re|id|student id|word count|الاسم|الصف|التاريخ) ?:"
    r"|(?:period|per|block|hour|grade|room|page|word count)\.? ?\d{1,4}\b(?! \p{Ll})"
    r"|\(?\d{2,5} words\)?$|\d{1,4}[/.-]\d{1,2}[/.-]\d{1,4}\.?$"
    rf"|(?:\w+day,? )?(?:\d\d?\w{{0,2}} {_MONTH}|{_MONTH} \d\d?\w{{0,2}}),?(?: \d{{4}})?\.?$"
    r"|(?:mr|mrs|ms|miss|mx|dr|prof|professor|by)\.? [\w'-]+(?: [\w'-]+)?$"
)
# [Dear Senator Ortiz,] [To whom it may concern:]
_GREETING = _any_case(
    r"(?:dear|hello|hi|greetings|good (?:morning|afternoon|evening)|to whom it may concern|to the"
    r"|عزيزي|عزيزتي|السلام عليكم|بسم الله|تحية طيبة)\b"
)
_GREETING_RUN_IN = regex.compile(r"(?i:dear),?(?: [\w.'-]{1,25}){1,4}[,:](?= ++\p{L})")
_CLOSER = (
    r"sincerely|sincerly|yours (?:truly|sincerely|faithfully)|(?:best|kind|warm) (?:regards|wishes)"
    r"|regards|respectfully|cordially"
)
_FORMAL = _any_case(_CLOSER)
# [Sincerely,] [Your student, Ana Lee] [Thank you,]
_SIGN_OFF = _any_case(
    rf"(?:{_CLOSER})\b|(?:best|from|love|thanks|thank you|signed),"
    r"|yours?(?: \w+){1,2},|yours,"
    r"|(?:thank you|thanks|from|love|the end)[.!:]?$|مع (?:خالص |أطيب )?(?:تحياتي|التحية|التحيات)"
)
_SIGN_OFF_RUN_IN = regex.compile(
    rf"(?<=[.!?] ++)(?i:{_CLOSER})(?: yours)?,(?: [\w.'-]{{1,25}}){{0,4}}$"
)
_POSTSCRIPT = _any_case(r"p\.? ?p?\.?s\b")
_LIST_TITLE = _any_case(
    r"[*#_ ]{0,4}(?:(?P<notes>(?:foot|end)? ?notes)|works? (?:cited|consulted)(?: page)?"
    r"|references?(?: list)?|bibliography|(?:my )?(?:sources?|resources)(?: used| cited)?|citations"
    r"|(?:قائمة )?(?:المراجع|المصادر)(?: والمراجع)?)[*_ ]{0,3}(?::|\.?$)"
)
_ADDRESS = _any_case(r"https?://|www\.|\bdoi[:.]|\w\.(?:com|org|gov|edu|net)\b")
_PUBLISHED = _any_case(
    r"[(,.] ?(?:1[5-9]|20)\d\d[a-z]?[).,]|\b(?:vol|pp?|eds?|n\.d|ibid)\.|\b(?:accessed|retrieved) "
)
# [Walker, Matthew. Why We Sleep.] [Dunster, G. P. (2018).] [Sleep Foundation. "Teens and Sleep."]
_AUTHOR = regex.compile(
    r"\p{Lu}[\w'-]{1,30}, \p{Lu}[\w-]{0,30}(?: \p{Lu}\w{0,30})?[.,]"
    r"|(?:\p{Lu}[\w'-]{0,30}(?: of| for| and| the)* ?){1,7}\.? ?[\"(]"
    r"|\"\p{Lu}[^\"]{0,150}\.\" \p{Lu}"
)
_NOTE_NUMBER = regex.compile(r"\[\d{1,2}\]|[⁰¹²³⁴-⁹]{1,2}|\d{1,2}[.)]?(?= ?[\p{Lu}\"]| http| www)")
# Words that make a line a clause, and so more than a name, an address or a source.
_CLAUSE = regex.compile(
    r"(?<!who )\b(?:[Ii]|[Ww]e|[Pp]lease"
    r"|is|are|am|was|were|has|had|should|would|could|must)\b(?![.-])"
)
# A title may be a claim, but it seldom tells what happened or who is writing. [Why I run] is one.
_TELLING = _any_case(
    r"(?!(?:why|how|what|when|where|who|if|should|the)\b)"
    r".*?\b(?:i|im|my name is|was|were|had)\b(?!\.)"
    r"|(?:on|in|at|one|last|every|each|after|today)\b[^:]*, (?:our|my|we|the|he|she|they|it) "
    r"|(?:claim|thesis(?: statement)?|hook|intro(?:duction)?|answer|topic sentence) ?: ?(?:\S+ ){2}"
)
_QUOTED = regex.compile(r'"[^"]{1,200}"')
_TURN = regex.compile(r"(\p{L}[\w.' ]{0,20}): \S")
_RULE = regex.compile(r"[-_*=—–~. ]{3,}$")


def find_surroundings(plain_text: str, *, has_note_marks: bool) -> list[SetAside]:
    """Nothing, if too little would be left to be an essay: a list or a poem is all short lines."""
    lines = list(LINE.finditer(plain_text))
    kinds = dict(_lists(lines, has_note_marks))
    kinds |= dict(_sign_off(lines, kinds))
    kinds |= dict(_front(lines, kinds))
    kinds |= dict(_subheadings(lines, kinds))
    body = [line for row, line in enumerate(lines) if row not in kinds]
    if sum(count_words(line[0]) for line in body) < _FEWEST_BODY_WORDS:
        return []

    found: list[SetAside] = []
    for row, kind in sorted(kinds.items()):
        start = found.pop().start if kinds.get(row - 1) == kind else lines[row].start()
        found.append(SetAside(start=start, end=lines[row].end(), kind=kind))
    first, last = body[0], body[-1]
    if match := _GREETING_RUN_IN.match(plain_text, *first.span()):
        found.append(SetAside(start=match.start(), end=match.end(), kind="greeting"))
    if match := _SIGN_OFF_RUN_IN.search(
        plain_text, max(last.start(), last.end() - 130), last.end()
    ):
        found.append(SetAside(start=match.start(), end=match.end(), kind="sign_off"))
    return found


Kinds = Iterator[tuple[int, SetAsideKind]]


def _front(lines: Sequence[Line], taken: Collection[int]) -> Kinds:
    prose = [line[0] for row, line in enumerate(lines) if row not in taken and len(line[0]) > 100]
    punctuates = 2 * sum(map(_is_finished, prose)) > len(prose)
    kinds: list[SetAsideKind] = []
    speakers = _speakers(lines)
    for line in (line[0] for line in lines[: _MOST_FRONT_LINES + 1]):
        words = count_words(line)
        is_spoken = line.partition(":")[0] in speakers
        if words <= 12 and _LABEL.match(line):
            kinds.append("heading")
        elif _is_greeting(line):
            kinds.append("greeting")
        elif not is_spoken and _is_title(
            line, punctuates=punctuates, follows_a_heading=kinds[-1:] == ["heading"]
        ):
            # Only the last such line is the title. Those above it name the writer and the class.
            kinds = ["heading" if kind == "title" else kind for kind in kinds]
            kinds.append("title")
        else:
            if kinds[-1:] == ["heading"]:
                kinds = ["heading" if kind == "title" else kind for kind in kinds]
            yield from enumerate(kinds)
            return


def _speakers(lines: Sequence[Line]) -> set[str]:
    """Those who speak more than once in a script."""
    turns = Counter(turn[1] for line in lines if (turn := _TURN.match(line[0])))
    return {speaker for speaker, count in turns.items() if count > 1}


def _is_greeting(line: str) -> bool:
    words, opening = count_words(line), _GREETING.match(line)
    if not opening or _CLAUSE.search(line, opening.end()):
        return False
    return words <= 5 or (words <= 9 and line[-1] in ",:،")


def _is_title(line: str, *, punctuates: bool, follows_a_heading: bool) -> bool:
    words = WORD.findall(line)
    if len(words) > 18 or regex.match(
        r"[-•] |\d\d?[.)] |(?i:yes|no)\b[,.]|\w+: [\"\p{Lu}].*[.?!]$", line
    ):
        return False
    if _is_title_case(words) and not line.isupper() and line[-1] not in '."':
        return True
    if _is_finished(line):  # ["Let Us Sleep"] is not, and [Should school start later?] may be
        return line[-1] == "?" and follows_a_heading and len(words) <= 12
    # Unstopped, it stands out only where the writer stops their paragraphs.
    return not _TELLING.match(line) and len(words) <= (10 if punctuates else 4)


def _is_title_case(words: Sequence[str]) -> bool:
    longer = [word for word in words if len(word) > 4 and word.isalpha()] or words
    capitals = sum(not word[0].islower() for word in words)
    return all(word[0].isupper() for word in longer) and capitals > len(words) / 2


def _is_finished(line: str) -> bool:
    return bool(FINISHED.search(line[-12:]))


def _subheadings(lines: Sequence[Line], taken: Collection[int]) -> Kinds:
    """[Conclusion] above a paragraph, and a page's [Bell 2]."""
    for row in range(1, len(lines) - 1):
        line, words = lines[row][0], WORD.findall(lines[row][0][:100])
        is_label = 0 < len(words) <= 6 and _is_title_case(words) and line[-1].isalnum()
        is_alone = len(lines[row + 1][0]) > 100 and _is_finished(lines[row - 1][0])
        if row not in taken and is_label and is_alone and line[0].isalpha() and ":" not in line:
            yield row, "heading"


def _sign_off(lines: Sequence[Line], taken: Collection[int]) -> Kinds:
    rows = [row for row in range(1, len(lines)) if row not in taken]
    ending = rows[-_MOST_SIGNATURE_LINES - 2 :]
    for place, row in enumerate(ending):
        signature = [r for r in ending[place:] if not _is_a_message(lines[r][0])]
        texts = [lines[r][0] for r in signature]
        if row not in signature or any(count_words(text) > 8 for text in texts):
            continue
        opens = _SIGN_OFF.match(texts[0]) and (count_words(texts[0]) <= 4 or texts[0].istitle())
        is_last = all(r in signature or _POSTSCRIPT.match(lines[r][0]) for r in ending[place:])
        # [Love] with writing after it, or [Good Night] under short lines, is part of a poem.
        closes = opens and (is_last or texts[1:] or _FORMAL.match(texts[0]))
        follows_prose = len(lines[row - 1][0]) > 60 or _is_finished(lines[row - 1][0])
        is_signed = is_last and all(map(_is_name_or_label, texts))
        if closes or (is_signed and (follows_prose or row - 1 in taken or _LABEL.match(texts[0]))):
            yield from ((r, "sign_off") for r in signature)
            return


def _is_a_message(line: str) -> bool:
    return bool(_POSTSCRIPT.match(line) or _CLAUSE.search(line))


def _is_name_or_label(line: str) -> bool:
    """[- Ana Lee] [Word count: 221]"""
    words = WORD.findall(line)
    is_name = 1 < len(words) <= 4 and line.istitle() and line[-1].isalpha() and ":" not in line
    return is_name or bool(_LABEL.match(line))


def _lists(lines: Sequence[Line], has_note_marks: bool) -> Kinds:
    """Under a title, or at the very end. Prose ends a list: “Sources” may head a section."""
    kind: SetAsideKind | None = None
    listed = set()
    for row, line in enumerate(line[0] for line in lines):
        title = _LIST_TITLE.match(line) if row else None
        following = lines[row + 1][0] if row + 1 < len(lines) else ""
        first = title and (line[title.end() :].strip() or following)
        if title and _could_be_an_entry(first or "", has_note_marks):
            kind = "footnotes" if title["notes"] else "references"
        elif not _could_be_an_entry(line, has_note_marks):
            kind = None
        if kind:
            listed.add(row)
            yield row, kind

    for row in reversed(range(1, len(lines))):
        line = lines[row][0]
        if row in listed:
            continue
        if (number := _NOTE_NUMBER.match(line)) and (
            has_note_marks or _is_reference(line[number.end() :].strip())
        ):
            yield row, "footnotes"
        elif _is_reference(line) or _RULE.match(line):
            yield row, "references"
        else:
            return


def _could_be_an_entry(line: str, has_note_marks: bool) -> bool:
    if has_note_marks and _NOTE_NUMBER.match(line):
        return True
    is_sourced = _ADDRESS.search(line) or _PUBLISHED.search(line)
    return not _is_prose(line) or bool(is_sourced and (_AUTHOR.match(line) or len(line) < 300))


def _is_reference(line: str) -> bool:
    if _ADDRESS.search(line) and count_words(line) <= 3:
        return True
    is_sourced = _ADDRESS.search(line) or _PUBLISHED.search(line)
    return bool(is_sourced and _AUTHOR.match(line) and _capitals(line) > 0.3 and len(line) < 600)


def _is_prose(line: str) -> bool:
    words = count_words(line)
    is_a_clause = _CLAUSE.search(_QUOTED.sub("", line)) and not _AUTHOR.match(line)
    is_a_sentence = words > 6 and is_a_clause and _is_finished(line)
    return bool(words > 14 or is_a_sentence) and _capitals(line) < 0.3


def _capitals(line: str) -> float:
    """The share of words that start with a capital or a digit."""
    words = line.split()
    return sum(word.lstrip("\"'(")[:1].isupper() or word[0].isdigit() for word in words) / len(
        words
    )
