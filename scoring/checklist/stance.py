"""Checks for the parts of a case: a position, support, the other side, a start and an end."""

import re

from scoring.checklist.interpreting import REASONS
from scoring.checklist.response import Response, Result, cue, root_of
from scoring.feedback import Demand, ElementKind
from scoring.text.document import Sentence

_COMMITS = cue(
    r"sh[ou]+l?d(?:n'?t)?|must|ought|needs? to|please|let(?:'s| us)|in my opinion"
    r"|my (?:position|claim)"
    r"|i(?: am|'?m| would|'d)?(?: do| don'?t| do not| not| \w+ly)? "
    r"(?:think|believe|feel|(?:dis)?agree|support|oppose|prefer|choose|urge|for|against|in favor)"
    r"|(?:good|bad|great|terrible) idea|(?:is|are|was|were|be) (?:the )?(?:better|best|worse|wrong)"
)
# [Some people think that it should close] [whether it should close] commit the writer to nothing.
_NOT_THE_WRITERS = cue(
    r"whether|(?:decid\w+|debat\w+|wonder\w*|question\w*|about) if|maybe|perhaps"
    r"|(?:some|others?|many|supporters|opponents|critics|those|they|people|\w+s) (?:\w+ ){0,2}"
    r"(?:say|think|argue|believe|feel|claim|answer|want|point out|worry|insist)s?"
)
_SITS_ON_THE_FENCE = cue(
    r"pros and cons|(?:both|each|either|two|many|all) (?:\w+ )?(?:sides?|groups?|arguments|views"
    r"|viewpoints|perspectives|positions)|(?:both|either) ways?|(?:reasons|points|arguments) (?:for"
    r"|on) (?:both|each)|(?:good|valid|fair) (?:points|arguments)|good and (?:\w+ ){0,2}bad"
    r"|some (?:\w+ ){0,3}and (?:some|others)|(?:advantages|positives|benefits|upsides) and "
    r"(?:disadvantages|negatives|drawbacks|downsides)|(?:it|answer|all|just|really) depends"
    r"|up to (?:you|each|every\w*|the \w+)|(?:hard|difficult|impossible) to (?:say|tell|decide|know"
    r"|choose|pick)|own (?:minds?|opinions?|decisions?|choices?|conclusions?|views?)"
    r"|(?:decide|judge) for (?:them|your)sel\w+|matter of (?:personal )?(?:opinion|preference"
    r"|taste)"
    r"|(?:still|keep|continue to|always|will) (?:be )?(?:disagree|debat|argu)\w*|time will tell"
    r"|(?:debate|argument|controversy) (?:\w+ ){0,3}(?:continues?|go(?:es)? on|remains)"
    r"|remains? (?:to be seen|open|unclear|unanswered)|what do you think|who knows|you decide"
    r"|no (?:one |single )?(?:easy|right|clear|simple|perfect|single)(?: or wrong)? (?:answer"
    r"|solution)"
    r"|(?:complicated|complex|controversial|tough|hard|difficult|tricky) (?:issue|question|topic"
    r"|decision|choice|call)|(?:have|has) to (?:decide|weigh)|(?:wait and|interesting to) see"
    r"|have different (?:opinions|views|viewpoints|feelings)|(?:may|will) never know"
)
# [That is a bad bargain] [We can do better]: a view, with no word such as "should".
_EVALUATES = cue(
    r"good|bad|better|best|worse|worst|right|wrong|(?:un)?fair|important|worth\w*|great|terrible"
    r"|helps?|hurts?|harm\w*|benefi\w+|danger\w*|fail\w*|succe\w+|mistake|waste|problems?|would"
    r"|we|our|us|i|you|more|most|not|n't|never|but|yet|although|however|because|so"
)
_UNDECIDED = cue(
    r"i(?: am|'?m) (?:still )?(?:not (?:really )?sure(?=[.,]| (?:which|what|if|whether))"
    r"|undecided|torn"
    r"|on the fence)|i (?:can'?t|cannot) (?:really )?(?:decide|choose|pick)|i could go either way"
    r"|i (?:do not|don'?t) (?:really )?know (?:which|what to think)|i agree with both"
)
# [Supporters say…] [On the other hand…]
_SURVEYS = cue(
    r"supporters|opponents|critics|(?:those|people) (?:in favor|against|who)|on one hand"
    r"|some (?:people|say|think)|others?"
    r" (?:people|say|think|believe|argue|would)|on the other hand|divided"
)
# [Some parents might worry] [Although it is cheap]
_OTHER_SIDE = cue(
    r"(?:some|others?|many|people|you|one|they) (?:\w+ ){0,2}"
    r"(?:may|might|could|would|will|says?|think|argue|believe|claim|feel|worry|object)"
    r"|although|though|however|on the other hand|granted|admittedly|of course|it is true|opponents"
    r"|critics|object|i know|i understand|despite|yes,|sure,|counter\w+|but"
)
_PLAINLY_THE_OTHER_SIDE = cue(
    r"(?:some|others?)(?: \w+){0,2} (?:may|might|could|would|will) (?:say|argue|think|object|claim)"
    r"|some(?: \w+)? (?:say|argue|claim|think|believe|worry)s?|\w+s object|opponents|critics"
    r"|admittedly"
)
_COMES_DOWN = cue(r"but|yet|outweighs?|although|stronger")
_CLOSES = cue(
    r"in conclusion|to conclude|in summary|to sum|all in all|overall|in the end|ultimately|in short"
    r"|th(?:at|is)(?: is|'?s) (?:why|how)|(?:these|those) (?:are|reasons)|as you can see|thank you"
)
_EXAMPLES = cue(r"for (?:example|instance)|such as|according to|one time|last (?:year|week|\w+er)")
# [The higher the ramp, the farther it rolls] [Heat speeds it up]
_A_FINDING = cue(
    r"claim|hypothesis|conclu\w+|\w{3,}er|more|less|most|least|\w{3,}est|increas\w+|decreas\w+"
    r"|affects?|effect|depends?|causes?|makes?|speeds?|slows?|because|found|show(?:s|ed)"
)
_SURE, _LIKELY, _UNLIKELY, _ABSENT = 0.8, 0.5, 0.3, 0.1
_ENDING = 3  # sentences
_SAYS_WHOSE = 6  # words


def position(response: Response, _: Demand) -> Result:
    if response.asked.is_lab:
        return _claim(response)
    chance, stated = response.chance_of("position"), response.elements("position")
    if chance is None:
        return Result(None)
    committed = [s for s in response.essay.sentences if commits(s)]
    undecided = [s for s in response.sentences[-_ENDING:] if _UNDECIDED.search(s.text)]
    if undecided and not any(s.start > undecided[-1].start for s in committed):
        return Result(False, undecided)
    # Wording alone misleads, so the reader must agree that there is none.
    is_mapped = any(e.quality != "weak" and _is_the_writers(response.text_of(e)) for e in stated)
    fence = _ends_on_the_fence(response)
    if fence and (not committed or _is_torn(committed)):
        return Result(None if is_mapped or _answers_in_its_words(response) else False, fence)
    if stated and committed and chance >= _UNLIKELY:
        return Result(True, stated)
    if committed or response.asked.text_type != "argument" or _answers_in_its_words(response):
        return Result(True if stated and chance >= _SURE else None, stated or committed[:1])
    sentences = response.essay.sentences
    # In a case made from a reading, facts are the argument.
    is_factual = response.asked.has_reading and response.asked.is_opinion
    surveys = len(response.saying(_SURVEYS)) >= 3 and response.asked.is_opinion
    only_informs = len(response.saying(_EVALUATES)) <= 0.25 * len(sentences) > 1 and not is_factual
    has_none = chance < _SURE and not is_mapped and (surveys or only_informs)
    return Result(
        False if has_none else True if chance >= _SURE else None, [] if has_none else stated
    )


def _is_the_writers(view: str) -> bool:
    """Not [Opponents argue that it is unfair]."""
    opening = " ".join(view.split()[:_SAYS_WHOSE])
    is_reported = _NOT_THE_WRITERS.search(opening) or _SURVEYS.search(opening)
    return not is_reported or bool(re.search(r"\bI\b", opening))


def _is_torn(committed: list[Sentence]) -> bool:
    """[In some ways it should. In other ways it should not.]"""
    return any(
        re.search(r"(?i)\b(?:some|other) ways\b|\bbut \w+ also\b", s.text) for s in committed
    )


def commits(sentence: Sentence) -> bool:
    text = sentence.text
    is_hedged = _NOT_THE_WRITERS.search(text) or _SITS_ON_THE_FENCE.search(text)
    return bool(_COMMITS.search(text)) and not is_hedged and not text.endswith("?")


def _ends_on_the_fence(response: Response) -> list[Sentence]:
    ending = response.essay.sentences[-_ENDING:]
    fence = [s for s in ending if _SITS_ON_THE_FENCE.search(s.text)]
    comes_down = any(
        (commits(s) or _COMES_DOWN.search(s.text)) and not re.search(r"\balso\b", s.text)
        for s in ending
        if fence and s.start >= fence[0].start
    )
    return [] if comes_down else fence


def _answers_in_its_words(response: Response) -> bool:
    """[Prohibition was a failure because…], at the start or at the end."""
    sentences = response.sentences
    return any(
        (REASONS.search(s.text) or re.search(r"\b(?:will|would)\b", s.text))
        and sum(not w.is_stop and root_of(w.lower) in response.prompt_roots for w in s.words) >= 2
        for s in (*sentences[:_ENDING], *sentences[-2:])
        if not (_SITS_ON_THE_FENCE.search(s.text) or _NOT_THE_WRITERS.search(s.text))
        and not s.text.endswith("?")
    )


def _claim(response: Response) -> Result:
    findings = [
        sentence
        for sentence in response.sentences
        if any(
            word.tag in ("JJR", "RBR", "JJS", "RBS") or not word.lower.endswith(("er", "est"))
            for word in sentence.words
            if _A_FINDING.fullmatch(word.lower)
        )
    ]
    return Result(bool(findings), findings[:1])


def counterargument(response: Response, _: Demand) -> Result:
    chance, plain = response.chance_of("counterclaim"), response.saying(_PLAINLY_THE_OTHER_SIDE)
    mapped = response.elements("counterclaim", "rebuttal")
    if plain or (mapped and (chance or 0) >= 0.65):
        return Result(True, mapped or plain)
    signs = [m[0].lower() for m in _OTHER_SIDE.finditer(response.text)]
    if chance is not None and chance < _ABSENT:
        signs = [sign for sign in signs if sign not in ("but", "though", "however")]
    return Result(None if signs or (chance or 0) >= _UNLIKELY else False, mapped)


def evidence(response: Response, demand: Demand) -> Result:
    claims, support = response.elements("claim"), response.elements("evidence")
    signs = [*response.saying(_EXAMPLES), *response.saying(REASONS)]
    if demand.count > 1:  # reasons are too hard to count to say that there are too few
        points = {sentence.paragraph for sentence in response.sentences_in(claims)}
        is_met = max(len(points), len(response.saying(_EXAMPLES))) >= demand.count
        return Result(True if is_met else None, claims or signs)
    signs = [sentence for sentence in signs if sentence not in response.essay.empty]
    given = [element for element in support if element.quality != "weak"] if claims else signs
    return Result(True if given else None, given or support)


def introduction(response: Response, _: Demand) -> Result:
    paragraphs = response.essay.paragraphs
    first = paragraphs[0][-1].end if paragraphs else 0
    opening = [e for e in response.elements("lead", "position") if e.start < first]
    if opening or not paragraphs:
        return Result(True if opening else None, opening)
    shared = {root_of(w.lower) for s in paragraphs[0] for w in s.words if not w.is_stop}
    sets_out = len(paragraphs) >= 3 and len(shared & response.prompt_roots) >= 2
    return Result(True if sets_out else None, paragraphs[0] if sets_out else ())


def conclusion(response: Response, _: Demand) -> Result:
    closing = closes(response)
    if _is_sure_of(response, "conclusion") or closing:
        return Result(True, response.elements("conclusion") or closing)
    chance = response.chance_of("conclusion")
    return Result(False if chance is not None and chance < _ABSENT else None)


def closes(response: Response) -> list[Sentence]:
    """The sentences near the end that are worded as a conclusion."""
    return [s for s in response.sentences[-6:] if _CLOSES.search(s.text)]


def raises_the_other_side(sentence: Sentence) -> bool:
    return bool(_PLAINLY_THE_OTHER_SIDE.search(sentence.text))


def _is_sure_of(response: Response, kind: ElementKind) -> bool:
    return bool(response.elements(kind)) and (response.chance_of(kind) or 0) >= _LIKELY
