"""Quotations keep their words, and dialogue its voice."""

import regex

from scoring.correction.confusions import sound_alikes
from scoring.correction.proposal import Proposal
from scoring.correction.quotations import Quotation
from scoring.correction.spelling import is_one_slip_from
from scoring.text.lexicon import is_ordinary

# Spelled as it is said: [nothin] [sooo] [shoulda] [wanna] [lemme].
_BY_EAR = regex.compile(r".*(?:in|[dnt]a|mme|cha|o|h)|.*(.)\1\1.*|.{1,4}")
_NOT_A_LETTER = regex.compile(r"[\W_]")


def respects(text: str, quotation: Quotation, edit: Proposal) -> bool:
    """Whether the edit leaves this quotation as the student meant it."""
    last = quotation.after.start("tag") + 1 if quotation.after else quotation.end
    if edit.kind == "dialogue" or edit.end < quotation.start - 2 or edit.start > last:
        return True
    old, new = text[edit.start : edit.end], edit.replacement
    if edit.end <= quotation.start:
        return _suits_the_opening(quotation, old, new)
    if edit.start >= quotation.end:  # only `dialogue` can see a tag that follows a full stop
        return not quotation.after and (new or "").strip() != ","
    is_inside = quotation.start < edit.start and edit.end < quotation.end
    if not is_inside:  # [said."Then]
        return (
            new is not None and new.replace(" ", "") == old.replace(" ", "") and len(new) > len(old)
        )
    if new is None or not quotation.is_speech:
        return False
    old, new = old.lower(), new.lower()
    if _NOT_A_LETTER.sub("", old) == _NOT_A_LETTER.sub("", new):
        is_at_the_end = edit.start >= quotation.end - 2
        is_first_letter = edit.start == quotation.start + 1 and old == new != "i"
        is_clipped = old != new and bool(_BY_EAR.fullmatch(old)) and " " in new and old.isalpha()
        return not (is_at_the_end or is_first_letter or is_clipped)
    return _is_unheard(old, new) and "'" not in text[edit.start - 1] + text[edit.end]


def _suits_the_opening(quotation: Quotation, old: str, new: str | None) -> bool:
    """A comma comes before a whole sentence, and never before [a "big" deal]."""
    if new is None or old.count(",") == new.count(","):
        return True
    is_a_sentence = quotation.words[0].isupper() and not quotation.words.istitle()
    return "," in new and is_a_sentence and not quotation.before


def _is_unheard(old: str, new: str) -> bool:
    """A slip of the writer's, which the speaker could not have made: [your late] [becuase]."""
    if new in sound_alikes(old) or (old, new) == ("of", "have"):
        return True
    is_near = is_one_slip_from(old, new) or (len(old) > 7 and is_ordinary(new))
    return old.isalpha() and not is_ordinary(old) and is_near and not _BY_EAR.fullmatch(old)
