"""Checks for things that a story or a lab conclusion is told to include."""

import re

from scoring.checklist.interpreting import REASONS
from scoring.checklist.response import Response, Result, cue
from scoring.feedback import Demand
from scoring.text.document import Sentence

# [Sam: Not again.] [— Not again.]
_SCRIPTED = re.compile(r"^(?:[-–—«]|\w+(?: \w+)?:) ?\w", re.MULTILINE)
# [Wait, she said.], with its marks left out
_UNMARKED_SPEECH = re.compile(
    r"[,?!] (?:\w+ ){1,2}(?:said|asked|yelled|shouted|whispered)\b"
    r"|\b(?:said|asked|yelled|shouted|whispered|screamed)(?:,|:| (?:hey|i|you|what|let's|no"
    r"|yes)\b)",
    re.IGNORECASE,
)
SENSES = cue(
    r"smell\w*|smelt|scent\w*|st[iau]nk\w*|tast(?:e|ed|es|ing)|sour|sweet|bitter|salty|burnt|spicy"
    r"|hiss\w*|buzz\w*|creak\w*|crack\w*|crunch\w*|rustl\w+|squea[kl]\w*|whisper\w*|roar\w*|thud\w*"
    r"|hum(?:s|med|ming)?|echo\w*|rattl\w+|click\w*|rumbl\w+|splash\w*|whin(?:e|ed|ing)|loud\w*"
    r"|noise"
    r"|silen\w+|pound(?:ed|ing)|thump\w*|slam\w*|drip\w*|wet|damp|soaked|sticky|rough|smooth"
    r"|soft\w*"
    r"|cold|icy|freezing|warm|burn(?:ed|ing)|sweat(?:y|ed|ing)?|shiver\w*|trembl\w+|sh(?:ook|aking)"
    r"|st[iu]ng\w*"
    r"|scratch\w*|muddy|dusty|glow\w*|gleam\w*|glitter\w*|sparkl\w+|flicker\w*|shin(?:y|ing)|bright"
    r"|pale|shadows?|crushed|steam\w*|smok[ey]|red|yellow|gr[ae]y|pink|golden|purple|silver"
)
# [like a stone in my shoe] [as thin as paper]
SIMILE = re.compile(
    r"(?<!\bI )(?<!would )(?<!n't )(?<!\bto )(?<!things )(?<!, )\blike (?:an?|some) \w+"
    r"|\bas (?!soon|well|long|much|many|far)\w+ as (?:an? |the )?\w+|\bas (?:if|though)\b",
    re.IGNORECASE,
)
REFLECTS = cue(
    r"learn(?:ed|t)|taught me|reali[sz]ed?|now i|i now|ever since|from (?:then|that day)"
    r"|used to think"
    r"|had (?:always )?thought|looking back|underst(?:an|oo)d|changed (?:me|my|how)|turned out"
    r"|to this day|since then|never (?:again|forget)|i still|lesson|showed me|made me (?:see|who)"
)
_ERRORS = cue(
    r"errors?|mistakes?|inaccura\w+|limitations?|(?:may|might|could) have|next time|uncertain\w*"
    r"|improve\w*|not (?:exact|precise|accurate)\w*"
)
_MAY_BE_AN_ERROR = cue(r"but|however|problem|accident\w*|forgot|wrong|not|\w+n't")
_EXPLAINS = cue(
    r"reason\w*|caus\w+|due to|means?|explains?|so|which|when|as a result|leads? to|makes?|lets?"
)
# Not [Trial 2] or [1.], which only number things.
_FIGURE = re.compile(
    r"(?<![\w.])(?<!trial )(?<!step )(?<!table )(?<!group )\d[\d,.]*(?<![.,])(?!\. |\))", re.I
)
_NUMBER_WORD = cue(
    r"two|three|four|five|six|seven|eight|nine|ten|\w+teen|\w+ty|hundred|thousand|million|half"
    r"|twice"
)
_ENOUGH_SENSES = 3


def dialogue(response: Response, _: Demand) -> Result:
    lines = [s for s in response.sentences if _SCRIPTED.match(s.text)]
    spoken = [q for q in response.quotations if re.search(r"[ ,.?!]", response.text_of(q))]
    if spoken or len(lines) > 1:
        return Result(True, spoken or lines)
    unmarked = response.saying(_UNMARKED_SPEECH)
    return Result(None if unmarked or '"' in response.text else False, unmarked)


def senses(response: Response, _: Demand) -> Result:
    words = {word.lower() for word in SENSES.findall(response.text)}
    if len(words) >= _ENOUGH_SENSES:
        return Result(True, response.saying(SENSES))
    has_none = len(words) < 2 and not SIMILE.search(response.text) and not response.quotations
    return Result(False if has_none else None, response.saying(SENSES))


def figures(response: Response, _: Demand) -> Result:
    """A metaphor has no telltale word, so none found is no proof."""
    found = response.saying(SIMILE)
    return Result(True if found else None, found)


def reflection(response: Response, _: Demand) -> Result:
    """A good story may only imply it."""
    found = [s for s in response.saying(REFLECTS) if s.start > len(response.text) / 2]
    return Result(True if found else None, found)


def data(response: Response, _: Demand) -> Result:
    figured = [sentence for sentence in response.sentences if has_figures(sentence)]
    if len(_FIGURE.findall(response.text)) > 1:
        return Result(True, figured)
    return Result(None if figured or response.saying(_NUMBER_WORD) else False, figured)


def has_figures(sentence: Sentence) -> bool:
    return bool(_FIGURE.search(sentence.text))


def reasoning(response: Response, _: Demand) -> Result:
    found = [s for s in response.saying(REASONS) if len(response.new_words(s)) >= 3]
    if found:
        return Result(True, found)
    signs = [s for s in response.saying(_EXPLAINS) if len(response.new_words(s)) >= 4]
    said = [s for s in response.essay.sentences[1:] if not has_figures(s) and len(s.words) > 8]
    is_general = any(w.tag in ("VBZ", "VBP") for s in said for w in s.words)  # a law, not an event
    return Result(None if signs or is_general else False, signs)


def errors(response: Response, _: Demand) -> Result:
    found = response.saying(_ERRORS)
    return Result(True if found else None if response.saying(_MAY_BE_AN_ERROR) else False, found)


def paragraphs(response: Response, demand: Demand) -> Result:
    """Pasting can lose every break, so one long block proves nothing."""
    openings = list({s.paragraph: s for s in reversed(response.sentences)}.values())[::-1]
    if len(openings) >= demand.count:
        return Result(True, openings)
    is_one_block = len(openings) == 1 and len(response.sentences) >= 3 * demand.count
    return Result(None if is_one_block else False, openings)
