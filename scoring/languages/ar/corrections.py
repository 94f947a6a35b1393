"""LanguageTool's Arabic matches, of the kinds that proved precise on ZAEBUC."""

from collections.abc import Iterator, Sequence

from wordfreq import zipf_frequency

from scoring.correction.languagetool import RuleMatch
from scoring.correction.proposal import Proposal
from scoring.feedback import Correction, Span, Value
from scoring.relevance.model import SHIPPED_WEIGHTS
from scoring.text.document import overlaps
from scoring.text.folding import fold
from scoring.wording import ARABIC_CORRECTIONS

RULES_FILE = SHIPPED_WEIGHTS / "ar-rules.json"
_OFTEN_CONFUSED = str.maketrans("ةؤئظ", "هءءض")
_CLEAR_LEAD = 1.0  # on the Zipf scale: ten times as common as any other such suggestion
_LETTER_FORM = "letter_form"


class TrustedRules(Value):
    fixes: tuple[str, ...]  # kinds whose suggestion is nearly always right
    faults: tuple[str, ...]  # kinds that are only right that something is wrong

    @classmethod
    def load(cls) -> "TrustedRules":
        return cls.model_validate_json(RULES_FILE.read_bytes())


def propose(text: str, match: RuleMatch) -> Proposal:
    """A suggestion that only mends a hamza, a final ha or a dot is far surer than the first."""
    written = text[match.start : match.end]
    same = {
        w: zipf_frequency(w, "ar") for w in match.suggestions if _skeleton(w) == _skeleton(written)
    }
    first, second, *_ = sorted([*same.values(), 0, 0], reverse=True)
    if first - second < _CLEAR_LEAD:
        return Proposal(match.start, match.end, next(iter(match.suggestions), None), match.rule)
    commonest = max(same, key=same.__getitem__)
    return Proposal(match.start, match.end, commonest, f"{match.rule} {_LETTER_FORM}")


def corrections(
    text: str, matches: Sequence[RuleMatch], rules: TrustedRules, borrowed: Sequence[Span]
) -> Iterator[Correction]:
    position = 0
    for match in sorted(matches, key=lambda match: (match.start, match.end)):
        edit = propose(text, match)
        written = text[edit.start : edit.end]
        is_trusted = edit.kind in (*rules.fixes, *rules.faults)
        is_arabic = any("\u0621" <= letter <= "\u064a" for letter in written)
        is_free = edit.start >= position and not overlaps(edit.start, edit.end, borrowed)
        if is_trusted and is_arabic and is_free:
            position = edit.end
            replacement = edit.replacement if edit.kind in rules.fixes else None
            is_spelling = match.issue_type == "misspelling" or edit.kind.endswith(_LETTER_FORM)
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


def _skeleton(word: str) -> str:
    return fold(word).translate(_OFTEN_CONFUSED)
