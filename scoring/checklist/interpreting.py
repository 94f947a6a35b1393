"""Tells a student's own thinking about a text from retelling it."""

import re

from scoring.checklist.response import Response, Result, cue, root_of, roots_in
from scoring.checklist.sourcing import names_a_source
from scoring.feedback import Demand, Span
from scoring.text.document import Sentence, overlaps

# [The pause suggests that she doubts him]
MEANING = cue(
    r"suggest\w*|impl(?:y|ies|ied|ying)|s[iy]mbol\w*|represent\w*|reveal\w*|convey\w*|emphasi[sz]\w+"
    r"|highlight\w*|illustrat\w+|demonstrat\w+|indicat\w+|signif(?:y|ies)|stands? for|hints?"
    r"|mirrors?"
    r"|reflects?|foreshadow\w*|evok\w+|underscor\w+|reinforc\w+|portray\w*|prov(?:es|ing)"
    r"|mean(?:s|ing)?"
    r"|show(?:s|ed|ing|n)?(?! (?:up|him|her|them)\b)|tells (?:us|me|you|the reader)|as if|as though"
    r"|(?:sounds?|seems?|feels?) (?:less |more )?like|seems?"
    r"|makes? (?:\w+ ){1,3}(?:seem|sound|feel|look)"
    r"|(?:wants?|makes?|lets?|leaves?|forces?|helps?) (?:us|the reader|readers|the audience)"
    r"|(?:we|you|readers?) (?:can )?(?:see|tell|realize|understand|sense)"
)
_CRAFT = cue(
    r"metaphor\w*|similes?|imagery|images?|iron(?:y|ic\w*)|tone|mood|diction|repetition"
    r"|alliteration"
    r"|contrasts?|juxtapos\w+|personif\w+|hyperbole|parallel\w*|appeals?|ethos|pathos|logos|themes?"
    r"|rhyme|rhythm|phras(?:e|ing)|the words?|readers?|listeners?|message|lesson|purpose"
    r"|effective\w*"
    r"|convincing|credib\w+|supports?|(?:author|writer|poet)s? (?:\w+ )?(?:uses?|wants?|ch[o]+ses?"
    r"|creates?|concludes?|ends?|includes?|does|did|fails?)"
)
# [He wrote it to sell land, so it is biased]
WEIGHS_A_SOURCE = cue(
    r"bias\w*|(?:un)?reliable|trustworthy|propaganda|exaggerat\w+|one-sided"
    r"|(?:was|were) writ(?:ing|ten)"
    r"|(?:no|every|a) reason to|may have (?:wanted|hidden|been)|cannot be trusted|point of view"
)
REASONS = cue(
    r"because|since(?! \d| then)|therefore|thus|which (?:is why|means)|that is why|so that"
    r"|(?<=, )so"
)
_JUDGES = cue(
    r"although|though|yet|however|whereas|must have|exactly|the only|instead|rather|just like"
    r"|(?:feels?|felt) \w+ (?:for|that|about)|(?:afraid|knows|realizes|learns|believes) that"
)
# [This quote shows that] says nothing by itself.
_SCAFFOLD = roots_in(
    "quote quotation shows means says states tells example evidence author text also another last"
)
_ABSTRACT = re.compile(
    r"this|that|\w{3,}(?:ness|ship|[ts]ion|ity|ism|[ea]nce|ment|dom|hood)|love|fear|guilt|power"
    r"|pride|fate|hope|truth|greed|grief|anger|justice|courage|evil|choice|point|change|idea"
)
_OF_A_STATE = frozenset(["be", "seem"])
_OWN_POINT = 3  # new words that make a comment more than an echo
_FULL_COMMENT = 5  # or so many, with no word such as "suggests"
_FEWEST_SENTENCES = 5
_LONG_QUOTATION, _WORKED_IN = 4, 10  # words; a short one may be part of a sentence's own point


def interprets(response: Response, sentence: Sentence) -> bool:
    own = response.own_text(sentence)
    has_a_sign = MEANING.search(own) or _CRAFT.search(own) or WEIGHS_A_SOURCE.search(own)
    return bool(has_a_sign) and len(_added(response, sentence)) >= _OWN_POINT


def retold(response: Response) -> list[Sentence]:
    """The sentences that retell, if the essay does little else."""
    sentences = response.essay.sentences
    if len(sentences) < _FEWEST_SENTENCES:
        return []
    thoughts = sum(_thought_in(response, sentence) for sentence in sentences)
    telling = [s for s in sentences if _tells(s) and not interprets(response, s)]
    is_retelling = thoughts <= 0.13 * len(sentences) and len(telling) >= 0.55 * len(sentences)
    # A paragraph has room for one thought, and a young writer's may be as plain as [He feels sad].
    may_think = response.asked.is_short and any(
        sign.search(response.own_text(s)) for s in sentences for sign in (MEANING, _CRAFT, REASONS)
    )
    return telling if is_retelling and not may_think else []


def _thought_in(response: Response, sentence: Sentence) -> float:
    if interprets(response, sentence):
        return 1.0
    # [Friendship is rare here] [Hurting him is her only power]: about an idea, and not an event.
    root = next((token.index_in_doc for token in sentence.tokens if token.dep == "ROOT"), None)
    is_abstract = len(_added(response, sentence)) >= _OWN_POINT and any(
        word.dep == "csubj" or (word.dep == "nsubj" and _ABSTRACT.fullmatch(word.lower))
        for word in response.own_words(sentence)
        if word.head_index == root
    )
    # [It show guilt]: a learner's thought may be too briefly put to count in full.
    is_brief = bool(MEANING.search(response.own_text(sentence)) and _added(response, sentence))
    return 0.6 * (is_abstract or is_brief) + 0.4 * _reasons(response, sentence)


def sources_listed(response: Response) -> list[Sentence]:
    """[Document A says… Document B says…], with next to nothing made of them."""
    sentences = response.essay.sentences
    reports = [s for s in sentences if _opens_with_a_source(s)]
    thoughts = sum(
        bool(WEIGHS_A_SOURCE.search(s.text)) or _reasons(response, s) or _infers(response, s)
        for s in sentences
    )
    return reports if len(reports) >= 3 and thoughts <= 0.13 * len(sentences) else []


def analysis(response: Response, _: Demand) -> Result:
    # A historian may tell events in order to argue from them.
    is_history = response.asked.form == "documents"
    if telling := sources_listed(response) or ([] if is_history else retold(response)):
        return Result(False, telling)
    thinking = [
        s
        for s in response.essay.sentences
        if interprets(response, s) or (is_history and _reasons(response, s))
    ]
    is_enough = len(thinking) >= max(1, 0.2 * len(response.sentences))
    return Result(True if is_enough else None, thinking)


def unexplained(response: Response) -> list[Span]:
    """Long quotations that neither their own sentence nor the next one makes anything of."""
    found = []
    for quotation in long_quotations(response):
        holding = response.sentences_in([quotation])
        after = response.sentences[response.sentences.index(holding[-1]) + 1 :][:1]
        following = [s for s in after if s.paragraph == holding[-1].paragraph]
        goes_on = [w for w in _added(response, holding[-1]) if w >= quotation.end]
        stands_alone = not any(map(response.own_words, holding))
        is_worked_in = len(response.text_of(quotation).split()) <= _WORKED_IN and (
            len(_added(response, holding[0])) >= _FULL_COMMENT
        )
        if not (
            is_worked_in
            or len(goes_on) >= _OWN_POINT
            or any(interprets(response, s) for s in (*holding, *following))
            or any(
                _says_more(response, s) and not (stands_alone and _leads_in(response, s))
                for s in following
            )
        ):
            found.append(quotation)
    return found


def comments(response: Response, sentence: Sentence) -> bool:
    """It draws something from what came before."""
    own = response.own_text(sentence)
    return bool(MEANING.search(own) or REASONS.search(own)) or _says_more(response, sentence)


def long_quotations(response: Response) -> list[Span]:
    return [q for q in response.quotations if len(response.text_of(q).split()) >= _LONG_QUOTATION]


def _added(response: Response, sentence: Sentence) -> list[int]:
    """Where its words start that echo neither the prompt nor a quotation just before."""
    near = [
        q for q in response.quotations if sentence.start - 6 <= q.end and q.start < sentence.end
    ]
    echoed = _SCAFFOLD.union(*(roots_in(response.text_of(quotation)) for quotation in near))
    return [
        word.start
        for word in response.new_words(sentence)
        if not word.is_name and root_of(word.lower) not in echoed
    ]


def _says_more(response: Response, sentence: Sentence) -> bool:
    added = len(_added(response, sentence))
    if overlaps(sentence.start, sentence.end, long_quotations(response)):
        return added > _FULL_COMMENT
    return added >= (_OWN_POINT if _reasons(response, sentence) else _FULL_COMMENT - 1)


def _leads_in(response: Response, sentence: Sentence) -> bool:
    """It only sets up the next quotation."""
    after = response.sentences[response.sentences.index(sentence) + 1 :][:1]
    return any(not response.own_words(s) for s in after if s.paragraph == sentence.paragraph)


def _reasons(response: Response, sentence: Sentence) -> bool:
    own = response.own_text(sentence)
    return bool(REASONS.search(own) or _JUDGES.search(own))


def _infers(response: Response, sentence: Sentence) -> bool:
    """[Document D shows that wages rose] only reports."""
    return interprets(response, sentence) and not _opens_with_a_source(sentence)


def _tells(sentence: Sentence) -> bool:
    """Somebody does or says something."""
    root = next((token for token in sentence.tokens if token.dep == "ROOT"), None)
    return root is not None and root.pos == "VERB" and root.lemma not in _OF_A_STATE


def _opens_with_a_source(sentence: Sentence) -> bool:
    opening = " ".join(word.text for word in sentence.words[:4])
    is_numbered = re.match(r"(?i)(?:in )?the \w+ (?:document|source)\b", opening)
    is_first = re.match(r"(?i)(?:\w+ ){0,2}(?:doc|source|text|passage)", opening)
    return bool(is_numbered or (is_first and names_a_source(sentence)))
