"""What a task demands, from its prompt or from a line that the teacher typed."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from scoring.feedback import Demand, TextType
from scoring.task.cues import NUMBER, ORDER, any_of, is_a_lab, value_of
from scoring.task.parts import is_a_question, parts_of, sentences_of, subjects_of
from scoring.task.readings import is_from_documents, is_of_literature


class Kind(NamedTuple):
    cue: re.Pattern[str]
    text: str  # which its own cue reads back as this kind
    counted: str = ""  # the text where a number is given


_TEXT = (
    r"(?:texts?|articles?|passages?|reading|excerpt|story|essay|memoir|poem|play|novel|book|speech"
    r"|chapter|sources?)"
)
# For a line of the teacher's, the first that matches wins.
KINDS: dict[str, Kind] = {
    "references": Kind(
        any_of(
            r"works[ -]cited|bibliography|reference (?:list|page)|list of (?:references|sources)"
        ),
        "End with a list of sources",
    ),
    "counterargument": Kind(
        any_of(
            r"counter[ -]?(?:argument|claim|point)s?|rebut\w*|refut\w+|objections?"
            r"|(?:other|both) sides?"
            r"|(?:opposing|opposite|alternate|alternative) (?:view\w*|side|argument|claim"
            r"|position)s?"
        ),
        "Address a counterargument",
        "Address at least {} counterarguments",
    ),
    "quotations": Kind(
        any_of(r"quot(?:e|ation)s?(?! marks)|quoting", r"اقتباسا?ت?|استشهدي?"),
        "Use quotations",
        "Use at least {} quotations",
    ),
    "sources": Kind(
        any_of(
            rf"(?:{NUMBER}|all)(?: or more)?(?: of)?(?: the)?(?: (?!from|of)\w+){{0,2}} "
            r"(?:sources|documents|texts|articles|passages)(?! of)|the documents"
        ),
        "Use at least 2 sources",
        "Use at least {} sources",
    ),
    "citations": Kind(
        any_of(
            r"citations?|(?<!works )cited|mla|apa|footnotes|(?:page|line|paragraph) numbers"
            r"|cit(?:e|ing) (?:your|the|each|all|any|them)(?: \w+)?(?<!evidence)(?<!text)"
        ),
        "Cite your sources",
        "Give at least {} citations",
    ),
    "dialogue": Kind(
        any_of(r"dialog(?:ue)?|direct speech", r"حوارا?"),
        "Use dialogue",
        "Use at least {} lines of dialogue",
    ),
    "senses": Kind(
        any_of(r"sensory|(?:five|the|your) senses"),
        "Use sensory detail",
        "Use at least {} sensory details",
    ),
    "figures": Kind(
        any_of(r"figurative|similes?|metaphors?|personification"),
        "Use figurative language",
        "Use at least {} similes or metaphors",
    ),
    "reflection": Kind(
        any_of(r"reflect(?:ion)?(?! on (?:how|why|the))|what you learn(?:ed|t)(?! (?:in|about))"),
        "Reflect on what it meant to you",
    ),
    "analysis": Kind(any_of(r"retell\w*|plot summary|just summari[sz]e"), "Analyze, do not retell"),
    "errors": Kind(
        any_of(r"sources? of (?:\w+ )?error|limitations? of (?:the|your|our)"),
        "Name a source of error",
    ),
    "data": Kind(
        any_of(r"data|measurements|statistics?|(?<!page )(?<!line )(?<!graph )numbers"), "Use data"
    ),
    "reading": Kind(
        any_of(
            r"text(?:ual|-based)? (?:evidence|details|support)|cit(?:e|ing) (?:\w+ )?evidence"
            rf"|(?:evidence|details?|examples?|information|facts) (?:\w+ ){{0,4}}(?:from|in) "
            rf"(?:the|this|both) {_TEXT}"
        ),
        "Use evidence from the text",
    ),
    "reasoning": Kind(any_of(r"scientific reasoning|reasoning$"), "Explain your reasoning"),
    "evidence": Kind(
        any_of(r"evidence|examples?|reasons|supporting (?:details|facts)"),
        "Give reasons or examples",
        "Give at least {} reasons or examples",
    ),
    "position": Kind(
        any_of(r"thesis|(?:an?|your|clear) (?:claim|position|stand|stance|opinion)|^claim$"),
        "State a clear position",
    ),
    "introduction": Kind(any_of(r"introduction|intro|hook"), "Write an introduction"),
    "conclusion": Kind(
        any_of(r"(?<!your )conclusion|concluding (?:\w+)|closing (?:sentence|statement)"),
        "Write a conclusion",
    ),
    "title": Kind(any_of(r"an? (?:\w+ )?title|^title$"), "Give it a title"),
    "similarities": Kind(
        any_of(r"similarit(?:y|ies)|are alike"),
        "Say how they are alike",
        "Give at least {} similarities",
    ),
    "differences": Kind(
        any_of(r"differences?|they differ"), "Say how they differ", "Give at least {} differences"
    ),
}
# The rest of an order that tells what to put in: [Support it with two quotations].
_INCLUDES = re.compile(
    rf"(?:{ORDER}(?:use|using|include|incorporate|support|provide|give|add|cite|quote|address|back"
    r"|refer to|draw on|integrate|embed|acknowledge|respond to|refute|rebut|consider|anticipate"
    r"|(?:end|begin|start|open) with|make sure|remember to|do(?:n't| not) forget|state|take"
    r"|identify a)"
    r"|(?:your \w+|you|it) (?:must|should|needs?|will need)|(?:that|which) (?:includes|uses)"
    r"|(?:write|answer|respond|describe) [^.?]*?\b(?:with|using|including|citing)|supported by"
    r"|citing|requirements?:)\b.*",
    re.IGNORECASE,
)
# [You do not need to cite] [You may use dialogue]
_WAIVED = re.compile(
    r"(?:\b(?:do not|don't|never|no need to|need not)\b(?! forget)|\bwithout\b|\bavoid"
    r"|\bno\b(?! fewer"
    r"| less| more)|\byou (?:may|can|might)\b)[^;]*|[^;]*\b(?:optional|not (?:required|needed))\b",
    re.IGNORECASE,
)
# [Use quotations to show how Poe uses metaphor]: what follows is the subject, not a demand.
_THE_SUBJECT = re.compile(
    r"\b(?:to (?:show|explain)|explain|describe|analy[sz]e|evaluate|write|how|why)\b[^;]*",
    re.IGNORECASE,
)
_COUNT = (
    rf"\b({NUMBER})(?:(?:-| to | or ){NUMBER}| or more)?(?: (?!and|with|from|in )[\w-]+){{0,2}} $"
)
_PARAGRAPHS = re.compile(
    rf"(?<!the )(?<!first )(?<!last )\b({NUMBER})(?:(?:-| to | or ){NUMBER}| or more)?[ -]"
    r"(?:full |complete |well-\w+ )?paragraphs?\b(?! (?:from|below|above|of the))",
    re.IGNORECASE,
)
# [Use the words osmosis, membrane and solute]
_TERMS = re.compile(
    r"\b(?:use|using|include) (?:the|these) (?:following |key |vocabulary )*(?:words?|terms?"
    r"|vocabulary)"
    r"(?: in your \w+)?:? (?!from|of|in|that|we|you|list|bank)(.+?)(?: in your \w+"
    r"| correctly)?[.!]?$",
    re.IGNORECASE,
)
_MENTIONS = re.compile(r"(?:writes? about|mentions?|refers? to) (.+?)\.?$", re.IGNORECASE)
# [The author of the article describes robots. Do you agree?] wants a view, not an analysis.
_ASKS_THE_WRITER = any_of(
    r"article|you (?:\w+ )?agree|your (?:own|life|experience)|persua\w+|convinc\w+"
)
_MOST_TERMS, _LONGEST_TERM = 10, 3


def demand_of(kind: str, count: int = 1) -> Demand:
    text = KINDS[kind].counted.format(count) if count > 1 else ""
    return Demand(text=text or KINDS[kind].text, kind=kind, count=count if text else 1)


def read_demand(line: str) -> Demand:
    """A line of the checklist in the teacher's words. What no check fits is of the kind "other".

    >>> read_demand("At least three quotes")
    Demand(text='At least three quotes', kind='quotations', count=3)
    """
    text = " ".join(line.split())
    is_ours = any(text == kind.text for kind in KINDS.values())
    if _WAIVED.match(text) and not KINDS["analysis"].cue.search(text):
        return Demand(text=text, kind="other")
    if terms_in(text):
        return Demand(text=text, kind="terms")
    if is_a_question(text) and not is_ours and re.search(r"\b(?:how|why|what)\b|\?", text, re.I):
        return Demand(text=text, kind="part")
    if text.startswith("Write about "):
        return Demand(text=text, kind="subject")
    if found := next(_demands_in(text), None) or _paragraphs(text):
        return found.model_copy(update={"text": text})
    kind = "subject" if _MENTIONS.match(text) else "part" if is_a_question(text) else "other"
    return Demand(text=text, kind=kind)


def subject_in(text: str) -> str:
    return match[1] if (match := _MENTIONS.match(text)) else text


def terms_in(text: str) -> list[str]:
    match = _TERMS.search(text)
    listed = re.split(r",[\"”]? (?:and )?| and ", match[1]) if match else []
    terms = [term.strip("\"'“”. ") for term in listed[:_MOST_TERMS]]
    return terms if all(0 < len(term.split()) <= _LONGEST_TERM for term in terms) else []


def demands_of(prompt: str, text_type: TextType | None, *, is_short: bool) -> tuple[Demand, ...]:
    """What the type of text implies, each part of the question, and what the prompt lists."""
    found = [*_implied(prompt, text_type, is_short), *_asked(prompt, text_type), *_listed(prompt)]
    most: dict[str, Demand] = {}
    for demand in found:
        key = demand.kind if demand.kind in KINDS else demand.text
        if key not in most or demand.count > most[key].count:
            most[key] = demand
    if "evidence" in most and most["evidence"].count == 1 and most.keys() & _KINDS_OF_EVIDENCE:
        del most["evidence"]
    if most.keys() & {"quotations", "sources"}:
        most.pop("reading", None)
    return tuple(most.values())


_KINDS_OF_EVIDENCE = {"reading", "quotations", "sources", "data"}


def _implied(prompt: str, text_type: TextType | None, is_short: bool) -> Iterator[Demand]:
    if is_a_lab(prompt):
        yield Demand(text="State a claim", kind="position")
        yield from map(demand_of, ("data", "reasoning"))
        if KINDS["errors"].cue.search(prompt):
            yield demand_of("errors")
    elif text_type == "argument" and not is_short:
        yield demand_of("position")
        if is_from_documents(prompt) or (
            is_of_literature(prompt) and not _ASKS_THE_WRITER.search(prompt)
        ):
            yield demand_of("analysis")
    elif (text_type == "explanation" and is_from_documents(prompt)) or text_type == "analysis":
        yield demand_of("analysis")
    elif text_type == "dialogue":
        yield demand_of("dialogue")


def _asked(prompt: str, text_type: TextType | None) -> Iterator[Demand]:
    parts = parts_of(prompt)
    if text_type == "comparison":
        yield from (Demand(text=f"Write about {s}", kind="subject") for s in subjects_of(prompt))
        both = re.search(r"compar\w+\W+(?:and\W)?contrast", prompt, re.IGNORECASE)
        if both or re.search(r"\b(?:similar\w*|alike|in common)\b", prompt, re.IGNORECASE):
            yield demand_of("similarities")
        if both or re.search(r"\b(?:differ\w*|contrast)\b", prompt, re.IGNORECASE):
            yield demand_of("differences")
        compares = r"\b(?:compare|contrast|alike|similar\w*|differ\w*)\b"
        parts = tuple(part for part in parts if not re.search(compares, part, re.IGNORECASE))
    if text_type == "narrative":  # its questions only prompt the memory
        if re.search(r"\b(?:you learn\w*|taught you|changed you|reflect)\b", prompt, re.IGNORECASE):
            yield demand_of("reflection")
        return
    for part in parts:
        is_of_errors = KINDS["errors"].cue.search(part)
        yield demand_of("errors") if is_of_errors else Demand(text=part, kind="part")


def _listed(prompt: str) -> Iterator[Demand]:
    in_a_list = False
    for sentence in sentences_of(prompt):
        kept = _WAIVED.sub("", sentence)
        order = None if sentence.endswith("?") else _INCLUDES.search(kept)
        if terms := terms_in(kept):
            yield from (Demand(text=f"Use the term “{term}”", kind="terms") for term in terms)
        elif order or in_a_list:
            wanted = order[0] if order else kept
            verb, _, rest = wanted.partition(" ")
            yield from _demands_in(f"{verb} {_THE_SUBJECT.sub('', rest)}")
        if paragraphs := _paragraphs(kept):
            yield paragraphs
        in_a_list = in_a_list or bool(order and sentence.endswith(":"))


def _demands_in(wording: str) -> Iterator[Demand]:
    for name, kind in KINDS.items():
        if match := kind.cue.search(wording):
            before = re.search(_COUNT, wording[: match.start()], re.IGNORECASE)
            inside = re.match(rf"({NUMBER})\b", match[0], re.IGNORECASE)
            number = inside if name == "sources" else before
            count = value_of(number[1]) if number else 1
            is_plural = name == "sources" or (name == "quotations" and " twice" in wording)
            yield demand_of(name, max(count, 2) if is_plural else count)


def _paragraphs(wording: str) -> Demand | None:
    match = _PARAGRAPHS.search(wording)
    count = value_of(match[1]) if match else 0
    text = f"Write at least {count} paragraphs"
    return Demand(text=text, kind="paragraphs", count=count) if count > 1 else None
