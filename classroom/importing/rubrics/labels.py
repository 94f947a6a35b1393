"""What a rubric's headings say: "Exemplary (4 pts)", "18–20", "Evidence (x2)"."""

import re
from dataclasses import dataclass, replace
from unicodedata import normalize

from classroom.importing.text import one_line

# Names that schools give to levels, from the weakest to the best.
_LADDER = (
    "no (response|evidence|marks|credit|attempt)|not (scor\\w+|attempted|present|evident)|missing"
    "|absent|^none$|^no$",
    "far below|well below|beginn(ing|er)|novice|poor|unsatisfactory|unacceptable|inadequate"
    "|ineffective|insufficient|minimal|not (yet|met|meeting)|does(n.t| not) meet|incomplete"
    "|fail(ing)?|weak|low|incorrect|undeveloped|ضعيف",
    "below|emerging|emergent|limited|needs \\w+|attempt(ing|ed)|bronze",
    "developing|approach(ing|es)|nearly|almost|partial(ly)?|partly|basic|fair|apprentice|marginal"
    "|progressing|working towards?|some(what)?|مقبول",
    "adequate|satisfactory|acceptable|average|competent|pass|sufficient|medium|middle|silver|mostly",
    "proficient|meet(s|ing)|met|good|at standard|on target|secure|expected|capable|practitioner"
    "|achieved|merit|yes|جيد",
    "very good|above|strong|effective|accomplished|skill(ed|ful)|high|gold|full(y)?|complete"
    "|correct|جيد جد\\w+",
    "exceed(s|ing)|advanced|excellent|exemplary|master(y|ing|ed)?|expert|distinction|greater depth"
    "|extending|highly \\w+|ممتاز",
    "outstanding|superior|exceptional|distinguished|sophisticated",
)
_RUNGS = [re.compile(rf"(?i)\b({words})\b") for words in _LADDER]
_LETTER = re.compile(r"(?:(?i:grade) )?([A-F])([+−-]?)")
_UNIT = r"(?:points?|pts?\.?|marks?|%|درج\w+|نقاط)"
_NUMBER = r"\d{1,5}(?:[.,]\d{1,4})?"
_AMOUNT = re.compile(
    rf"(?i)(?<![\w.])(?P<a>(?:(?<![^\s(])[-−])?{_NUMBER})%?"
    rf"(?: ?(?:[-–—]|to >?|or ) ?(?P<b>{_NUMBER}))?"
    rf"(?: ?(?:/|out of) ?{_NUMBER})?(?P<unit> ?{_UNIT})?(?!\w)"
)
_FILLER = re.compile(r"(?i)\b(level|band|scores?|of|rating|grade|points?|pts|marks?|worth)\b")
_PADDING = re.compile(r"(?i)\*\*|\w+ at this level:?")
_EDGES = " \t:;,.=|*_#•-–—/"
_LONGEST_LABEL = 6  # words
_TIMES = re.compile(rf"(?i)(?<!\w)(?:[x×*] ?({_NUMBER})|({_NUMBER}) ?[x×])(?!\w)")
_WEIGHT = re.compile(rf"(?i)\bweight(?:ing|ed)?:? ?({_NUMBER})(?![\d.,]* ?%)")
_WORTH = re.compile(
    rf"(?i)(?:\b(?:weight(?:ing)?|worth|max\w*|up to):? ?)?(?:\d[-–])?({_NUMBER}) ?{_UNIT}(?!\w)"
    rf"(?: possible)?|_* ?(?:/|out of) ?({_NUMBER})(?: ?{_UNIT})?|\(({_NUMBER})\)"
)
NUMBERING = re.compile(r"^(?:\d{1,2}|[A-Ha-h]|[IVX]{1,4})[.)] |^(?:Row|Criterion) \w{1,2}: ")
_BARE_NUMBER = re.compile(rf"({_NUMBER}(?: ?{_UNIT})?) (?=[A-Z])")  # [4 The claim is clear.]
_AFTER_LABEL = re.compile(r"\n|\t|: ?| [-–—=] |[–—] ?(?!\d)|(?<=\))\s|(?<=\w)[.)]\s")


@dataclass(frozen=True)
class Label:
    """A level's heading."""

    name: str = ""
    points: float | None = None
    least: float | None = None
    rank: float | None = None  # where its words stand among those that schools use
    is_sure: bool = False  # nothing but a level would be called this
    is_numbered_first: bool = False


@dataclass(frozen=True)
class Heading:
    """A criterion's heading."""

    name: str
    about: str = ""
    times: float = 1
    most: float | None = None


def number(text: str) -> float:
    return float(text.replace(",", ".").replace("−", "-"))


def read_label(cell: str) -> Label:
    text = _PADDING.sub("", normalize("NFKC", one_line(cell)))
    found = list(_AMOUNT.finditer(text))
    # [Level 1 (10 points)] [4 (18–20)]
    amount = next((each for each in found if each["unit"]), found[-1] if found else None)
    words = _tidied(text[: amount.start()] + " " + text[amount.end() :] if amount else text)
    rank = _rank(words)
    is_bare = not re.search(r"[^\W\d]", _FILLER.sub("", words))
    is_sure = len(words.split()) <= _LONGEST_LABEL and (
        rank is not None or (is_bare and bool(found))
    )
    if amount is None:
        return Label(words, rank=rank, is_sure=is_sure)
    ends = sorted(number(end) for end in (amount["a"], amount["b"]) if end)
    if is_bare and len(found) == 1:  # [Level 4] [18–20 points]
        words = _tidied(re.sub(rf"(?i) ?\b{_UNIT}$", "", _tidied(text)))
        words = words.capitalize() if words.isupper() else words
    words = re.sub(
        r"(?i)^(?:level|band|score) [(:–-] ?([^()]+)\)?$", r"\1", words
    )  # [Level 4 (Meets)]
    least = ends[0] if ends[0] < ends[-1] else None
    return Label(words, ends[-1], least, rank, is_sure, is_numbered_first=found[0].start() == 0)


def split_label(text: str) -> tuple[Label, str]:
    """The longest heading that opens a line or a cell, if any does, and the rest.

    [4 – Exemplary: The claim is…] [SCORE OF 6: An essay…] [5 pts⏎Full marks⏎The claim is…]
    """
    text = text.strip().lstrip("•*-–·▪◦☐□ ") if not re.match(r"[-−]\d", text) else text
    cuts = [(cut.start(), cut.end()) for cut in _AFTER_LABEL.finditer(text[:80])]
    best = Label(), text
    for end, rest in [*cuts, (len(text), len(text))]:
        label = read_label(text[:end]) if end <= 80 else Label()
        named = label.points is not None and len(label.name.split()) <= 3
        is_whole = end == len(text)
        if is_whole and (best[0].rank is not None or text.endswith((".", "!"))):
            break  # [Good: Some errors] [1 – No claim.]
        if best[0].rank is not None and best[0].points is not None:
            break
        if (label.is_sure and _is_only_a_name(label)) or (named and not is_whole):
            best = label, text[rest:].lstrip(_EDGES + "\n").strip()
    if not best[0].name and (bare := _BARE_NUMBER.match(text)):
        return read_label(bare[1]), text[bare.end() :]
    return best


def joined(first: Label, second: Label) -> Label:
    """[Exemplary] above [4], or the other way up."""
    worded = second if first.rank is None and first.is_sure and second.points is None else first
    counted = first if second.points is None else second
    name = worded.name or second.name
    return replace(worded, name=name, points=counted.points, least=counted.least)


def read_heading(cell: str) -> Heading:
    """[2. Evidence (x2)] [Thesis: is the claim clear? (10 points)] [Organization ___/20]"""
    cell, times, most = normalize("NFKC", cell), 1.0, None
    if found := _TIMES.search(cell) or _WEIGHT.search(cell):
        times = number(next(filter(None, found.groups())))
        cell = cell.replace(found[0], "", 1)
    elif found := _WORTH.search(cell):
        most = number(next(filter(None, found.groups())))
        cell = cell.replace(found[0], "", 1)
    cell = NUMBERING.sub("", _tidied(cell, keep_lines=True))
    name, *rest = re.split(r"\n|: | [-–—] ", cell, maxsplit=1)
    about = _tidied("".join(rest))
    # [Criterion A: Analysing] [Content:⏎Ideas] [Claims and⏎evidence]
    if about and len(about.split()) <= 2:
        return Heading(one_line(cell), "", times, most)
    return Heading(_tidied(name), about, times, most)


def _is_only_a_name(label: Label) -> bool:
    """[Meets expectations] is a level, and [Shows good control of grammar] describes one."""
    words = label.name.split()
    opens = _rank(" ".join(words[:3])) is not None
    return label.rank is None or (opens and len(words) <= 4)


def _rank(words: str) -> float | None:
    if letter := _LETTER.fullmatch(words):
        return ord("G") - ord(letter[1]) + {"": 0, "+": 0.3}.get(letter[2], -0.3)
    found = [(m, rung) for rung, each in enumerate(_RUNGS) if (m := each.search(words))]
    if not found:
        return None
    # The first words decide, and the longer phrase: [Not yet proficient] [Very good]
    match, rung = min(found, key=lambda each: (each[0].start(), -len(each[0][0])))
    return 1 if re.search(r"(?i)\bnot\b", words[: match.start()]) else rung


def _tidied(text: str, *, keep_lines: bool = False) -> str:
    text = re.sub(r"[(\[][\s:,]*[)\]]|\*\*", "", text)
    text = text.strip() if keep_lines else one_line(text)
    edges = _EDGES.replace("-", "") if re.search(r"\b[A-F]-$", text) else _EDGES
    return text.strip(edges + "\n")
