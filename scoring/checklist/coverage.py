"""Checks that each part of the question, and each subject, is taken up."""

import re

import numpy as np

from scoring.checklist.angles import angle_of
from scoring.checklist.response import Response, Result, Submission, cue, root_of, roots_in
from scoring.feedback import Demand
from scoring.task.demands import subject_in, terms_in
from scoring.text.document import Sentence
from scoring.text.lexicon import FUNCTION_WORDS
from scoring.text.words import WORD
from scoring.vectors import Vectors

_WORDS_OF_ASKING = roots_in(
    "explain describe discuss analyze analyse identify evaluate assess summarize define name list"
    " outline predict propose suggest tell say state give write one two three way main ancient"
    " life different made make happen"
) | set(map(root_of, FUNCTION_WORDS))
_ALIKE = cue(
    r"both|similar\w*|alike|the same|in common|shares?d?|likewise|neither|each|too|as well"
    r"|just (?:as|like)|(?<!un)like|also"
)
_SURELY_ALIKE = cue(r"both|similar\w*|alike|the same|in common|likewise|neither|just (?:as|like)")
_UNLIKE = cue(
    r"differ\w*|unlike|whereas|while|however|but|yet|instead|than|contrast|on the other hand"
    r"|opposite|although|though|compared"
)
_TWINS = 0.8  # parts this alike, such as causes and effects, cannot be told apart by meaning
_TAKES_IT_UP = 0.1  # a sentence this much nearer to one part than to any other is about it
_NEAR = 0.3
_MANY_WORDS = 3  # of a part's own; an answer to it could hardly avoid them all
_ANOTHER_NAME = 0.08  # a sentence this much nearer to a subject may call it something else
_IN_PASSING, _AT_LENGTH = 1, 5  # sentences


def part(response: Submission, demand: Demand) -> Result:
    """Judged by its own words, by its angle, by nearness in meaning and by its key points."""
    # A sentence that only echoes the question answers nothing.
    rows = [i for i, s in enumerate(response.essay.sentences) if len(response.new_words(s)) > 1]
    if not rows:
        return Result(None)
    sentences, vectors = [response.essay.sentences[i] for i in rows], response.essay.vectors[rows]
    parts = [d.text for d in response.asked.demands if d.kind == "part"]
    others = [text for text in parts if text != demand.text]
    asked, *rivals = response.embed([demand.text, *others])
    nearness = vectors @ asked
    lead = nearness - np.max([vectors @ rival for rival in rivals] or [_NEAR + 0 * nearness], 0)
    nearest = [sentences[i] for i in np.flatnonzero((nearness >= _NEAR) & (lead >= _TAKES_IT_UP))]
    angle = angle_of(demand.text, others)
    angled = [sentence for sentence in sentences if angle and angle.search(sentence.text)]
    own = _telling_roots(demand.text) - roots_in(" ".join(others))
    named = [sentence for sentence in sentences if own & _roots_of(sentence)]

    if any(asked @ rival >= _TWINS for rival in rivals):
        other_way = _taking_another_angle(response, demand.text, others)
        # Writers leave out the later part, so it takes more to say that the first is missing.
        is_lopsided = other_way >= (0.6 * len(sentences) if demand.text == parts[0] else 2)
        is_absent = len(angled) <= (other_way >= 4) and lead.max() < _TAKES_IT_UP / 2
        if angle and is_lopsided and is_absent and not named:
            return Result(False)
        return Result(True if len(angled) + bool(named) >= 3 else None, angled)
    statuses = _statuses_of_its_points(response, asked, rivals)
    if statuses == {"missing"} and not named and len(nearest) < 2:
        return Result(False)
    if nearest or (statuses == {"made"}) or (len(angled) > 1 and named):
        return Result(True, nearest or named or angled)
    is_far = nearness.max() < _NEAR - 0.02 and lead.max() < _TAKES_IT_UP
    is_far |= len(own) >= _MANY_WORDS and lead.max() < -_TAKES_IT_UP / 2
    # [Give an example] names no subject, so it is far from every sentence.
    is_one_enough = lead.max() >= 0 or len(own) < 2
    has_a_sign = named or statuses - {"missing"} or len(angled) >= (1 if is_one_enough else 2)
    # A summary's parts overlap, and it names the reading's things and not the question's.
    can_tell = rivals and (own or angle) and not (angle and demand.text == parts[0])
    can_tell = can_tell and response.asked.text_type != "summary"
    return Result(False if can_tell and is_far and not has_a_sign else None, named)


def _taking_another_angle(response: Response, part: str, others: list[str]) -> int:
    angles = filter(None, (angle_of(other, [part]) for other in others))
    return max((len(response.saying(angle)) for angle in angles), default=0)


def _statuses_of_its_points(
    response: Submission, asked: Vectors, rivals: list[Vectors]
) -> set[str]:
    """Of the model answer's key points that plainly belong to this part."""
    points = [idea for idea in response.ideas if idea.origin == "answer" and idea.is_needed]
    if not points or not rivals:
        return set()
    vectors = response.embed([point.text for point in points])
    lead = vectors @ asked - np.max([vectors @ rival for rival in rivals], 0)
    return {point.status for point, ahead in zip(points, lead, strict=True) if ahead > 0}


def subject(response: Submission, demand: Demand) -> Result:
    name = subject_in(demand.text)
    others = [
        subject_in(d.text) for d in response.asked.demands if d.kind == "subject" and d != demand
    ]
    about = mentions(response, name, others)
    rivals = max((len(mentions(response, other, [name])) for other in others), default=0)
    is_compared = response.asked.text_type == "comparison" and bool(others)
    if about and not is_compared:  # [Macbeth] is not [Lady Macbeth], but [Lincoln] may be enough
        whole = [s for s in about if all(_has_a_form_of(s, r) for r in _telling_roots(name))]
        return Result(True if whole else None, whole or about)
    if len(about) > _IN_PASSING or (about and rivals < _AT_LENGTH):
        return Result(True, about)
    asked, *other_vectors = response.embed([name, *others])
    vectors = response.essay.vectors
    if not is_compared:
        return Result(False if (vectors @ asked).max() < _NEAR else None)
    # [The North] for [the Union]: then neither subject is named, or the two are still compared.
    lead = vectors @ asked - np.max([vectors @ other for other in other_vectors], 0)
    may_be_renamed = (lead > _ANOTHER_NAME).sum() >= 2 and response.saying(_UNLIKE)
    compares = len(response.saying(_SURELY_ALIKE)) >= 2
    return Result(None if rivals < 2 or may_be_renamed or compares else False, about)


def mentions(response: Response, name: str, others: list[str]) -> list[Sentence]:
    """By the words that tell it from the other subjects, and by its proper names if it has any."""
    shared = roots_in(" ".join(others))
    names = " ".join(word for word in WORD.findall(name) if not word.islower())
    roots = (_telling_roots(names) - shared) or (_telling_roots(name) - shared)
    roots |= {"americ"} if "united states" in name.lower() else set()
    return [s for s in response.sentences if any(_has_a_form_of(s, root) for root in roots)]


def similarities(response: Response, _: Demand) -> Result:
    if found := response.saying(_SURELY_ALIKE):
        return Result(True, found)
    return Result(None if response.saying(_ALIKE) else False)


def differences(response: Response, _: Demand) -> Result:
    """Two descriptions side by side may show a difference without a word for it."""
    found = response.saying(_UNLIKE)
    is_plain = len(found) > 1 or any(re.search(r"(?i)differ|unlike|whereas", s.text) for s in found)
    return Result(True if is_plain else None, found)


def compares(sentence: Sentence) -> bool:
    return bool(_SURELY_ALIKE.search(sentence.text) or _UNLIKE.search(sentence.text))


def terms(response: Response, demand: Demand) -> Result:
    """Whether they are used, and not whether they are used rightly."""
    wanted = [roots_in(term) for term in terms_in(demand.text)]
    using = [[s for s in response.sentences if roots <= _roots_of(s)] for roots in wanted]
    return Result(all(using), [found[0] for found in using if found])


def _telling_roots(text: str) -> frozenset[str]:
    return roots_in(text) - _WORDS_OF_ASKING


def _roots_of(sentence: Sentence) -> set[str]:
    return {root_of(form) for word in sentence.words for form in (word.lower, word.lemma)}


def _has_a_form_of(sentence: Sentence, root: str) -> bool:
    return any(_is_a_form_of(found, root) for found in _roots_of(sentence))


def _is_a_form_of(found: str, root: str) -> bool:
    """[Athenian] is of [Athens], and [Roman] of [Rome]."""
    shorter, longer = sorted((found, root), key=len)
    return found == root or (longer.startswith(shorter) and (len(shorter) >= 4 or shorter == root))
