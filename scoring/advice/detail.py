"""Tells sentences that say something particular from those that could be about anything."""

from collections.abc import Iterator

from scoring.advice.finding import Context, Finding, words_in
from scoring.advice.reading import details_taken, is_telling, reported
from scoring.checklist.response import root_of, roots_in
from scoring.text.document import Sentence, Word
from scoring.text.lexicon import commonness

# Words that name no particular thing, act or quality.
_GENERAL = roots_in(
    """
    thing stuff way aspect factor element issue topic subject matter situation circumstance context
    process concept idea point reason example kind type sort part role area level variety number lot
    multitude range impact effect consequence outcome result influence benefit advantage
    disadvantage difference similarity change development improvement progress success opportunity
    possibility potential importance significance value meaning message purpose goal choice decision
    problem concern challenge experience perspective viewpoint view opinion side society world life
    lives history future today time day year generation people person individual everybody community
    expert research study evidence conclusion question feature quality characteristic condition step
    event moment place action skill knowledge information reader audience author writer technique
    language word feeling emotion thought fact case
    good bad great nice fun cool awesome amazing wonderful interesting fascinating important
    significant crucial vital essential fundamental key major main big huge considerable substantial
    tremendous profound meaningful powerful effective helpful useful beneficial valuable positive
    negative different various numerous certain specific particular overall general special unique
    complex relevant necessary modern better best worse right wrong true real clear evident strong
    deep wide broad compelling pivotal similar common possible able entire new famous pretty alot
    affect involve play lead cause create provide offer contribute occur happen help improve shape
    achieve consider think believe feel know learn understand see look show demonstrate use make
    need want go get come add continue remain become exist mean agree disagree discuss talk say
    relate enjoy love like work try find take give
    extremely truly definitely certainly clearly obviously undoubtedly ultimately simply greatly
    deeply widely especially actually basically firstly secondly lastly finally additionally
    furthermore seriously carefully
    """
)
_EVERYDAY = 5.3  # on the Zipf scale
_FEWEST_WORDS = 5
_MOSTLY_GENERAL, _NEARLY_ALL, _A_FEW = 0.54, 0.75, 5
# Content scores that call for a stretch, and not for mending. Short answers score higher.
_SOUND, _SOUND_IF_SHORT, _SOUND_IF_RICH, _SOUND_IF_BRIEF = 4.2, 5.0, 3.8, 3.0
_RICH, _SPARSE = 0.2, 0.13  # detail for each word
_FEW_ERRORS = 2  # in a hundred words
_FROM_THE_TEXT = 6  # details; with more, it is about something
_A_WHOLE_PIECE, _BRIEF = 0.28, 0.65  # of the length expected


def particulars(context: Context, sentence: Sentence) -> list[Word]:
    return [
        word
        for word in context.new_words(sentence)
        if _GENERAL.isdisjoint((root_of(word.lower), root_of(word.lemma)))
        and (word.pos == "NUM" or word.is_name or commonness(word.lower) < _EVERYDAY)
    ]


def detail_in(context: Context, sentence: Sentence) -> float:
    slips = {fix.start for fix in context.essay.corrections if fix.category == "spelling"}
    return sum(
        1.5 if is_telling(word) else 1.0
        for word in {w.lemma: w for w in particulars(context, sentence)}.values()
        if word.start not in slips
    )


def is_general(context: Context, sentence: Sentence) -> bool:
    """The reader finds that it adds nothing, or its words name nothing in particular."""
    return sentence.end in context.empty_at or _has_only_general_words(context, sentence)


def _has_only_general_words(context: Context, sentence: Sentence) -> bool:
    new, particular = len(context.new_words(sentence)), len(particulars(context, sentence))
    return len(context.own_words(sentence)) >= _FEWEST_WORDS and particular <= 0.26 * new


def is_sound(context: Context) -> bool:
    """Its ideas score well, or it is brief but careful and full of particulars."""
    essay, is_short = context.essay, context.asked.is_short
    if context.content >= (_SOUND_IF_SHORT if is_short else _SOUND):
        return True
    # The corrector also marks much that is only a matter of taste.
    slips = [fix for fix in essay.corrections if fix.category in ("spelling", "grammar")]
    is_brief = context.length < _BRIEF and not is_short
    # A reading's particulars are no sign of the writer's own thought.
    is_retold = words_in(reported(context)) > words_in(context.sentences) / 3
    return (
        context.content >= (_SOUND_IF_BRIEF if is_brief else _SOUND_IF_RICH)
        and context.length >= _A_WHOLE_PIECE
        and essay.per_100_words(len(slips)) < _FEW_ERRORS
        and _density(context) >= _RICH
        and len(essay.empty) < _MOSTLY_GENERAL * len(essay.sentences)
        and (context.asked.text_type == "summary" or not is_retold)
    )


def _density(context: Context) -> float:
    sentences = context.essay.sentences
    return sum(detail_in(context, sentence) for sentence in sentences) / words_in(sentences)


def about_generalities(context: Context) -> Iterator[Finding]:
    full = [s for s in context.essay.sentences if len(context.own_words(s)) >= _FEWEST_WORDS]
    general = [sentence for sentence in full if is_general(context, sentence)]
    if len(general) < 2 or context.has_key_points_made or context.asked.text_type == "summary":
        return
    share = sum(_has_only_general_words(context, sentence) for sentence in full) / len(full)
    empty = sum(sentence.end in context.empty_at for sentence in full) / len(full)
    # An opening or an ending may well be general, so the plainest case is taken from the body.
    body = [s for s in general if full[0].start < s.start < 0.8 * full[-1].end] or general
    emptiest = max(body, key=lambda s: len(context.new_words(s)) - 4 * len(particulars(context, s)))
    # In a few sentences, two general ones may be chance.
    most = _MOSTLY_GENERAL if len(full) > _A_FEW else _NEARLY_ALL
    density = _density(context)
    is_vague = (share >= most and density < _SPARSE) or (empty >= most and density < _RICH)
    is_of_the_text = details_taken(context, *context.sentences) > _FROM_THE_TEXT or (
        context.quotations and context.asked.has_reading
    )
    is_sure = is_vague and len(full) > 2 and not (is_of_the_text or is_sound(context))
    yield Finding("be_specific", emptiest, len(general), is_sure)
