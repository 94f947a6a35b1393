"""Angles that a part of a question may ask for, such as effects, and the words that take them.

An essay on the effects of a drought need never use the word "effect".
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from scoring.checklist.response import cue


class Angle(NamedTuple):
    asked_by: re.Pattern[str]
    taken_by: re.Pattern[str]


_ANGLES = (
    Angle(
        cue(r"example"),
        cue(r"example|instance|such as|like|(?-i:(?<=[a-z,] )[A-Z]\w+)|\d+"),
    ),
    Angle(
        cue(r"your (?:own )?(?:life|experience)|you"),
        cue(r"i|my|me|we|our"),
    ),
    Angle(
        cue(r"humans?|people|citizens|we|us"),
        cue(r"we|us|our|you|people|humans?|\w{3,}[eo]rs|cities|factories|companies"),
    ),
    Angle(
        cue(r"would|predict|if"),
        cue(r"would|will|could|might|if|without"),
    ),
    Angle(
        cue(r"resolved|ends?"),
        cue(r"in the end|finally|at last|eventually|resol\w+|solv\w+|ends?|ended"),
    ),
    Angle(
        cue(
            r"solutions?|solve|reduce|prevent|fix|propose|suggest|recommend|improve|be done"
            r"|(?:can|could|should) (?:\w+ )?(?:do|help|control)"
        ),
        cue(
            r"should|could|must|need to|would|we can|solution|solv\w+|fix\w*|prevent\w*|reduc\w+"
            r"|ban\w*|laws?|instead|one way|propos\w+|suggest\w*|help\w*|plan"
        ),
    ),
    Angle(
        cue(
            r"disadvantages?|drawbacks?|risks?|costs|cons|weakness(?:es)?|problems?|challenges?"
            r"|failures?|dangers?|harms?|obstacles?|negative|difficulties"
        ),
        cue(
            r"however|but|yet|unfortunately|on the other hand|downsides?|disadvantages?|drawbacks?"
            r"|risk\w*|danger\w*|problems?|harm\w*|hurt\w*|damag\w+|bad|worse|worst|weak\w*|fail\w*"
            r"|expensive|costs?|debts?|difficult\w*|hard|lack\w*|los[et]\w*|cannot|can'?t|could not"
            r"|couldn'?t|pollut\w+|wast\w+|disease\w*|sick\w*|died?|deaths?|kill\w*|unsafe|crowded"
            r"|dirty|lonely|stress\w*|suffer\w*|struggl\w+|threat\w*|unfair|worr\w+"
            r"|too (?:much|many)"
            r"|negative\w*|concerns?|accidents?|challeng\w+|trouble|poor\w*"
        ),
    ),
    Angle(
        cue(r"advantages?|benefits?|pros|strengths?|success(?:es|ful)?|positive|achievements?"),
        cue(
            r"advantages?|benefi\w+|help\w*|sav(?:e|es|ed|ing)|better|best|good|great|easier|easy"
            r"|cheap\w*|clean\w*|safer|faster|improv\w+|allows?|lets?|useful|conveni\w+|free\w*"
            r"|health\w*|protect\w*|succe\w+|strong\w*|strength\w*|won|fair|positive\w*|gain\w*"
            r"|efficien\w+|reliable|work(?:s|ed)|fewer|enjoy\w*|comfort\w*|grew|can"
        ),
    ),
    Angle(
        cue(r"effects?|consequences?|results?|impacts?|afterwards?|aftermath|legacy|changed"),
        cue(
            r"effects?|affect\w*|consequen\w+|result\w*|impact\w*|after\w*|led to|leads? to|later"
            r"|in the end|eventually|chang\w+|bec[ao]me|left|lost|died|kill\w*|destroy\w*|today"
            r"|no longer|ever since|spread|forced|ended|damag\w+|suffer\w*|ruin\w*"
        ),
    ),
    Angle(
        cue(r"causes?|reasons?|why"),
        cue(
            r"caus\w+|because|reasons?|due to|led to|leads? to|since|so|why|blame\w*|trigger\w*"
            r"|spark\w*|start\w*|began|before|when|factors?|came from|comes from|in order"
        ),
    ),
)


def angle_of(part: str, others: Sequence[str]) -> re.Pattern[str] | None:
    """The words that take a part's angle, if it has one that the other parts lack."""
    for angle in _ANGLES:
        if angle.asked_by.search(part) and not any(map(angle.asked_by.search, others)):
            return angle.taken_by
    return None
