"""Turns an annotator's edits into the labels that the tagger learns."""

from dataclasses import dataclass
from difflib import SequenceMatcher

from rapidfuzz.fuzz import ratio

from lab.corrector.examples import CorrectedSentence
from lab.corrector.tagged import END, Tagged
from scoring.encoders.tagger.inflection import inflect
from scoring.encoders.tagger.labels import INFLECTIONS, NO_INSERTION


@dataclass
class _Tags:
    actions: list[str | None]  # None: unknown, so left out of the loss
    cases: list[str]
    replacements: list[str | None]
    gaps: list[str]  # one more than there are words


def tags_for(example: CorrectedSentence) -> list[Tagged]:
    count = len(example.words)
    tags = _Tags(["keep"] * count, ["keep"] * count, [None] * count, [NO_INSERTION] * (count + 1))
    for edit in example.edits:
        source = example.words[edit.start : edit.end]
        if edit.words is None:
            tags.actions[edit.start : edit.end] = [None] * len(source)
            continue
        matcher = SequenceMatcher(None, _lower(source), _lower(edit.words))
        for _, begin, end, fix_begin, fix_end in matcher.get_opcodes():
            fix = edit.words[fix_begin:fix_end]
            if len(source) == 2 and _tag_compound(tags, edit.start, source, edit.words):
                break
            _tag_block(tags, edit.start + begin, source[begin:end], fix)
    words = map(Tagged, example.words, tags.actions, tags.cases, tags.replacements, tags.gaps)
    return [*words, END._replace(gap=tags.gaps[-1])]


def _lower(words: tuple[str, ...]) -> list[str]:
    return [word.lower() for word in words]


def _tag_compound(tags: _Tags, start: int, source: tuple[str, ...], fix: tuple[str, ...]) -> bool:
    if len(fix) == 1:
        for action, link in (("join", ""), ("hyphenate", "-")):
            if link.join(source).lower() == fix[0].lower():
                tags.actions[start] = action
                return True
    return False


def _tag_block(tags: _Tags, start: int, source: tuple[str, ...], fix: tuple[str, ...]) -> None:
    """Pair the words from whichever end matches better; the rest are deleted or inserted."""
    if len(source) == 1 and len(fix) == 2 and source[0].lower() == "".join(fix).lower():
        tags.actions[start] = "split"  # [alot]
        return
    paired = min(len(source), len(fix))
    from_left = sum(map(ratio, _lower(source), _lower(fix)))
    from_right = sum(map(ratio, _lower(source[::-1]), _lower(fix[::-1])))
    skipped, added = (len(source) - paired, len(fix) - paired) if from_right > from_left else (0, 0)
    tags.actions[start : start + len(source)] = ["delete"] * len(source)
    for offset in range(paired):
        _tag_word(tags, start + skipped + offset, source[skipped + offset], fix[added + offset])
    if len(fix) > paired:
        gap, word = (start, fix[0]) if added else (start + paired, fix[paired])
        tags.gaps[gap] = word.lower()


def _tag_word(tags: _Tags, index: int, word: str, fix: str) -> None:
    if word[0].islower() and fix[0].isupper():
        tags.cases[index] = "capital"
    elif word[0].isupper() and fix[0].islower():
        tags.cases[index] = "lower"
    if word.lower() == fix.lower():
        tags.actions[index] = "keep"
        return
    forms = (tag for tag in INFLECTIONS if inflect(word, tag) == fix.lower())
    tags.actions[index] = (
        next(forms, "replace") if word[:1].lower() == fix[:1].lower() else "replace"
    )
    tags.replacements[index] = fix.lower()
