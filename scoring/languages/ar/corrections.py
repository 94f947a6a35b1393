"""LanguageTool's Arabic matches, of the kinds that proved precise on ZAEBUC."""

from collections.abc import Iterator, Sequence

from scoring.correction.languagetool import RuleMatch
from scoring.correction.proposal import Proposal
from scoring.feedback import Correction, Span, Value
from scoring.languages.ar.spelling import LETTER_FORM, doubt_about, lacks_its_dots, respell
from scoring.relevance.model import SHIPPED_WEIGHTS
from scoring.text.document import overlaps
from scoring.text.folding import fold
from scoring.text.words import WORD
from scoring.wording import ARABIC_CORRECTIONS

RULES_FILE = SHIPPED_WEIGHTS / "ar-rules.json"


class TrustedRules(Value):
    fixes: tuple[str, ...]  # kinds whose suggestion is nearly always right
    faults: tuple[str, ...]  # kinds that are only right that something is wrong

    @classmethod
    def load(cls) -> "TrustedRules":
        return cls.model_validate_json(RULES_FILE.read_bytes())


def with_final_ha(text: str, matches: Sequence[RuleMatch]) -> list[RuleMatch]:
    """LanguageTool accepts [مدرسه جميلة], since the first word can also mean "his teacher"."""
    words, doubted = list(WORD.finditer(text)), {match.start for match in matches}
    beside = ["", *(word[0] for word in words), ""]
    found = (
        RuleMatch(word.start(), word.end(), (), "FINAL_HA", "TYPOS", "misspelling", "")
        for before, word, after in zip(beside, words, beside[2:], strict=False)
        if word.start() not in doubted and lacks_its_dots(before, word[0], after)
    )
    return [*matches, *found]


def propose(text: str, match: RuleMatch) -> Proposal:
    """On the one word at fault: LanguageTool takes in its neighbour if a space might have moved."""
    first = next(iter(match.suggestions), None)
    words = list(WORD.finditer(text, match.start, match.end))
    is_respelling = first is not None and fold(first) == fold(text[match.start : match.end])
    if not words or not (match.issue_type == "misspelling" or (is_respelling and len(words) == 1)):
        return Proposal(match.start, match.end, first, match.rule)
    word = max(words, key=lambda word: doubt_about(word[0]))
    if found := respell(word[0]):
        return Proposal(word.start(), word.end(), found[0], f"{match.rule} {found[1]}")
    return Proposal(word.start(), word.end(), first if len(words) == 1 else None, match.rule)


def corrections(
    text: str, matches: Sequence[RuleMatch], rules: TrustedRules, borrowed: Sequence[Span]
) -> Iterator[Correction]:
    position = 0
    for match in sorted(with_final_ha(text, matches), key=lambda match: (match.start, match.end)):
        edit = propose(text, match)
        written = text[edit.start : edit.end]
        is_trusted = edit.kind in (*rules.fixes, *rules.faults)
        is_arabic = any("\u0621" <= letter <= "\u064a" for letter in written)
        is_free = edit.start >= position and not overlaps(edit.start, edit.end, borrowed)
        if is_trusted and is_arabic and is_free:
            position = edit.end
            replacement = edit.replacement if edit.kind in rules.fixes else None
            is_spelling = match.issue_type == "misspelling" or edit.kind.endswith(LETTER_FORM)
            patterns = ("spelling", "unknown_word") if is_spelling else ("wording", "unclear")
            pattern = patterns[replacement is None]
            yield Correction(
                start=edit.start,
                end=edit.end,
                replacement=replacement,
                operation="U" if replacement == "" else "R",
                category="spelling" if is_spelling else "grammar",
                message=ARABIC_CORRECTIONS[pattern].format(old=written, new=replacement),
                pattern=pattern,
            )
