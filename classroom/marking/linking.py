"""What a criterion can be drafted from, and which of those its words suggest."""

import re
from collections.abc import Iterator
from typing import get_args

from classroom.schemes import Criterion, MarkScheme
from scoring.feedback import ElementKind, Task, Trait
from scoring.task.understanding import understand
from scoring.wording import TRAIT_NAMES

ELEMENTS: tuple[ElementKind, ...] = get_args(ElementKind)
LANGUAGE: tuple[Trait, ...] = ("word_choice", "sentence_fluency", "conventions")
OVERALL, KEY_POINTS, CHECKLIST, DEMAND = "overall", "key_points", "checklist", "demand:"

# Nothing that we measure says anything of these, whatever else the name says.
_BY_HAND = re.compile(
    r"(?i)\b(creativ|original|imaginat|effort|participat|collaborat|teamwork|handwrit|neat|legib"
    r"|penmanship|presentation|visual|illustrat|drawing|diagram|graphs?\b|oral|deliver|timel"
    r"|on time|deadline|punctual|process|peer|revis|draft|planning|prewrit|humou?r|plagiar|length"
    r"|word count|^\W*(\w+.s )?(voice|tone|audience|engagement)( (and|&) (voice|tone|audience))?$)"
)
# Each phrase is used up by the first line that matches it, so [sentence structure] is not also
# [structure]. A link is kept only if the task has such a thing.
_CUES: tuple[tuple[str, tuple[str, ...]], ...] = (
    (r"overall|holistic", (OVERALL,)),
    (r"^sources$", ("demand:sources", "demand:citations")),
    (r"support (for|of) .*", ("evidence", "content")),
    (r"body( paragraphs?)?", ("content", "organization")),
    (r"topic sentences?|text structure", ("organization",)),
    (r"sentences?( \w+)?|fluency|syntax", ("sentence_fluency",)),
    (
        r"((standard )?(english|language|writing) )?(conventions?|mechanics)( of .*)?"
        r"|usage|spelling|gramma\w+( \w+cy)?|punctuation|capitali[sz]ation|proofreading|editing"
        r"|spag|gums|(technical|language) accuracy",
        ("conventions",),
    ),
    (r"word choices?|vocabulary|diction|lexical \w+", ("word_choice", "demand:terms")),
    (r"figurative \w+|imagery|sensory \w+", ("word_choice", "demand:figures", "demand:senses")),
    (r"(command|control|use) of language|language|style|expression", LANGUAGE[:2]),
    (
        r"counter[ -]?(argument|claim|point)s?|opposing \w+|(other|alternate) (side|view|claim)s?",
        ("counterclaim", "rebuttal", "demand:counterargument"),
    ),
    (r"rebuttals?|refut\w+", ("rebuttal",)),
    (
        r"citations?|mla|apa|works cited|bibliography|referenc\w+",
        ("demand:citations", "demand:references"),
    ),
    (r"conclu\w+( summary| statement)?|closing|ending|closure", ("conclusion", "organization")),
    (r"introduction|intro|lead|hook|opening|grabber", ("lead", "organization")),
    (r"thesis|position|stance|opinion|(central|main) claim", ("position", "content")),
    (r"claims?|reasons", ("claim", "content")),
    (
        r"evidence|support\w*|examples?|quot\w+|sources?|documents?|data",
        (
            "evidence",
            "content",
            "demand:quotations",
            "demand:sources",
            "demand:reading",
            "demand:data",
        ),
    ),
    (
        r"organi[sz]\w+|structure|coheren\w+|cohesi\w+|transitions?|paragraph\w*|sequenc\w+|flow",
        ("organization",),
    ),
    (r"dialog(ue)?", ("demand:dialogue",)),
    (r"accura\w+|correct\w*|key (points|ideas|concepts)|facts?|knowledge", (KEY_POINTS,)),
    (r"analy\w+|interpret\w+|commentary", ("content", "demand:analysis")),
    (r"requirements?|checklist|instructions|directions|complete\w*", (CHECKLIST,)),
    (
        r"task( \w+)?|prompt|focus|purpose|relevance|topic",
        ("content", "demand:part", "demand:subject"),
    ),
    (r"understanding|comprehension|summary|answer|(main|central) ideas?", ("content", KEY_POINTS)),
    (
        r"content|ideas?|development|elaboration|details?|reasoning|argument\w*|explanation"
        r"|thinking|insight|depth|plot|narrative|compari\w+",
        ("content",),
    ),
)
_PATTERNS = [(re.compile(rf"(?i)\b({cue})\b"), links) for cue, links in _CUES]
_QUALITIES = 3  # an element is weak, adequate or strong, which cannot tell more levels apart


def link_names(task: Task | None) -> dict[str, str]:
    """Whatever this task lets us measure. With no task yet, whatever most tasks do."""
    understood = task and understand(task)
    names = {OVERALL: "The overall score"} | {str(t): name for t, name in TRAIT_NAMES.items()}
    if not understood or understood.makes_a_case:
        names |= {kind: f"Argument: {kind}" for kind in ELEMENTS}
    if not task or task.model_answer or task.key_points:
        names[KEY_POINTS] = "Key points"
    if understood and understood.demands:
        names[CHECKLIST] = "The whole checklist"
        for demand in understood.demands:
            key = DEMAND + demand.kind
            names[key] = (
                f"{names[key]}; {demand.text}" if key in names else f"Checklist: {demand.text}"
            )
    return names


def with_suggested_links(scheme: MarkScheme, task: Task | None) -> MarkScheme:
    measured = link_names(task)
    cued = {criterion.name: _cued(criterion) for criterion in scheme.criteria}
    criteria = []
    for criterion in scheme.criteria:
        others = {link for name, found in cued.items() if name != criterion.name for link in found}
        links = [link for link in _beside(cued[criterion.name], others) if link in measured]
        if task and understand(task).is_lab and "conclusion" in cued[criterion.name]:
            links = ["content"]  # of the experiment, and not the last paragraph
        if len(criterion.levels) <= _QUALITIES and links and links[0] in ELEMENTS:
            links = [link for link in links if link not in ("content", "organization")]
        criteria.append(criterion.model_copy(update={"links": tuple(links)}))
    return scheme.model_copy(update={"criteria": tuple(criteria)})


def is_about_language(criterion: Criterion) -> bool:
    graded = {link for link in criterion.links if not link.startswith(DEMAND)}
    return bool(graded) and graded <= set(LANGUAGE)


def _cued(criterion: Criterion) -> list[str]:
    """By its name, or else by the one thing that all of its descriptors speak of."""
    descriptors = [level.descriptor for level in criterion.levels]
    named = list(dict.fromkeys(_links_in(criterion.name)))
    is_by_hand = sum(bool(_BY_HAND.search(words)) for words in descriptors) > len(descriptors) / 2
    if _BY_HAND.search(criterion.name) or (is_by_hand and not named):
        return []
    if named:
        return [link for link in named if link != OVERALL] or named
    shared = set.intersection(*(set(_links_in(words)) for words in descriptors))
    plain = shared & {"conventions", "organization", "word_choice", "evidence", "position"}
    return [link for link in dict.fromkeys(_links_in(descriptors[0])) if link in shared and plain]


def _links_in(words: str) -> Iterator[str]:
    for pattern, links in _PATTERNS:
        words, found = pattern.subn("|", words)
        yield from links if found else ()


def _beside(links: list[str], others: set[str]) -> list[str]:
    """What a word means depends on the other rows."""
    # [Claim] is the thesis, unless another row is that.
    if links[:1] == ["claim"] and "position" not in others:
        links = ["position", *links[1:]] if "evidence" not in links else links
    # [Counterclaim] takes in its answer, and [Language] takes in errors, unless they have rows.
    if "counterclaim" in links and "rebuttal" in others:
        links = [link for link in links if link != "rebuttal"]
    if set(LANGUAGE[:2]) <= set(links) and "conventions" not in {*links, *others}:
        links = [*links, "conventions"]
    return links
