"""Finds an essay's best sentence among the student's own, and what it does."""

import re
from collections.abc import Iterator

import numpy as np

from scoring.advice.detail import detail_in, is_general, particulars
from scoring.advice.finding import Context, Finding
from scoring.advice.reading import details_taken, follows_its_wording
from scoring.checklist import ingredients, interpreting, stance
from scoring.checklist.response import cue, root_of
from scoring.feedback import ElementKind
from scoring.text.document import Sentence, overlaps

_FEWEST_WORDS, _LONG, _TOO_LONG = 5, 30, 40  # the last could not be quoted whole
_OWN_SHARE, _GARBLED = 0.6, 0.14  # of its words; the second with a slip
_SOME_DETAIL, _MUCH_DETAIL, _ENOUGH_DETAIL = 3, 6, 9
_PER_DETAIL, _PER_ERROR, _PER_WORD_OVER = 0.1, 0.15, 0.04
_PER_WORTH, _LEAST_AND_MOST_WORTH = 0.5, (0.3, 2.0)  # the reader's, against the essay's mean
_JUST_BEFORE = 6  # characters
_ALSO_TO_MEND = 0.4  # praise and the first step had better point at different places
_MISREAD = 2.5  # a content score, below which a reading of the text may well be mistaken
_FAULTS_THE_SENTENCE = ("be_specific", "keep_to_the_text", "finish_the_essay", "say_it_once")
# Where one of these is the trouble, the details are not to the point.
_BESIDE_THE_POINT = ("be_specific", "analyse_not_retell", "keep_to_the_text", "answer_the_prompt")
_OF_THE_WRITER = cue(r"i|my|me|our")
_OF_THE_MIND = frozenset("think believe feel say want agree use begin decide know read".split())
_IS_FIRM = cue(r"(?:has|have) to be|is (?:just|only|clearly|not)|i (?:\w+ )?agree")
_ONE_DAY = cue(
    r"last \w+|when i|once|one (?:time|day|year)|personally|ago|for (?:example|instance)"
)
_A_SPOKEN_LINE = re.compile(r'(?<!\w)"\w+[,.]? [^"]+"')
_LEAVES_IT_OPEN = cue(r"(?:if|whether) .* or")
_JOINS = cue(r"both|while|whereas|unlike")
_TURNS = cue(r"but|however|yet|still|although|though|even so|nevertheless")
_IS_AN_EXAMPLE = cue(r"for (?:example|instance)|(?:as an|one|another) example|like when")
_IS_A_REASON = cue(r"reasons?|first|second|also|another|finally|lastly")
_CAUSES = cue(
    r"because|since(?! (?:the )?\d| then)|which (?:means|makes|causes|leads)|as a result|(?<=, )so"
    r"|therefore"
)


def best_passage(context: Context, faulted: list[Finding]) -> Finding | None:
    """None if nothing specific and true can be said, since a child knows empty praise."""
    barred = [idea.evidence for idea in context.ideas if idea.status == "contradicted"]
    criticised = [f.passage for f in faulted if f.kind in _FAULTS_THE_SENTENCE]
    avoided = {s.start for s in context.sentences_in([*filter(None, barred), *criticised])}
    is_astray = any(finding.kind in _BESIDE_THE_POINT for finding in faulted)
    true_anyway = ("makes_key_point", "clear_position" * context.asked.is_opinion)
    essay = context.essay
    standing = np.log(np.clip(essay.worth / (essay.worth.mean() + 1e-6), *_LEAST_AND_MOST_WORTH))
    credited = dict(zip((s.end for s in essay.sentences), standing.tolist(), strict=True))
    mended = {s.start for s in context.sentences_in(f.passage for f in faulted[:1])}
    ranked = [
        (
            merit
            + _polish(context, sentence)
            + _PER_WORTH * credited[sentence.end]
            - _ALSO_TO_MEND * (sentence.start in mended),
            -sentence.start,
            kind,
            sentence,
        )
        for sentence in context.sentences
        if sentence.end in credited and sentence.start not in avoided
        for kind, merit in _merits(context, sentence)
        if kind in true_anyway or not is_astray
    ]
    if not ranked:
        return None
    *_, kind, sentence = max(ranked, key=lambda entry: entry[:2])
    return Finding(kind, sentence)


def _slips_in(context: Context, sentence: Sentence) -> float:
    """A missing comma or capital does little to hide a thought."""
    return sum(
        1 if fix.category in ("spelling", "grammar") or fix.pattern == "run_on" else 0.4
        for fix in context.essay.corrections
        if sentence.start <= fix.start < sentence.end
    )


def _polish(context: Context, sentence: Sentence) -> float:
    return (
        _PER_DETAIL * min(_ENOUGH_DETAIL, detail_in(context, sentence))
        - _PER_ERROR * _slips_in(context, sentence)
        - _PER_WORD_OVER * max(0, len(sentence.words) - _LONG)
    )


def _merits(context: Context, sentence: Sentence) -> Iterator[tuple[str, float]]:
    """Each thing that the sentence does, with how much of an achievement that is."""
    own, length = context.own_words(sentence), len(sentence.words)
    if len(own) < _OWN_SHARE * length:
        return
    made = [point.evidence for point in context.key_points if point.status == "made"]
    if overlaps(sentence.start, sentence.end, [span for span in made if span]):
        if context.has_key_points_made and context.feedback.word_count < _FEWEST_WORDS:
            yield "right_answer", 2.0
        # One of a row of figures says little by itself.
        is_one_of_many = ingredients.has_figures(sentence) and length < 2 * _FEWEST_WORDS
        yield "makes_key_point", 1.6 - is_one_of_many
    if len(own) < _FEWEST_WORDS or "off_topic" in context.feedback.flags:
        return
    # Where the answer is wrong or missing, fluent reasoning is nothing to praise.
    is_mistaken = any(idea.is_to_check for idea in context.ideas)
    if is_mistaken or (context.key_points and context.asked.is_short and not any(made)):
        if ingredients.has_figures(sentence) and context.asked.is_lab:
            yield "uses_figures", 0.5
        return
    if _states_the_position(context, sentence):
        yield "clear_position", 0.55 + 0.25 * bool(_CAUSES.search(sentence.text))
    is_garbled = _slips_in(context, sentence) > _GARBLED * length or sentence.text[0] in ",.;"
    if is_garbled or length > _TOO_LONG or follows_its_wording(context, sentence):
        return
    detail = detail_in(context, sentence)
    if context.asked.form in ("narrative", "description"):
        yield from _in_a_story(context, sentence, detail)
    elif is_general(context, sentence) or sentence.text.endswith("?"):
        return
    else:
        yield from _in_prose(context, sentence, detail)


def _is_in(context: Context, sentence: Sentence, kind: ElementKind) -> bool:
    return overlaps(sentence.start, sentence.end, context.elements(kind))


def _in_a_story(context: Context, sentence: Sentence, detail: float) -> Iterator[tuple[str, float]]:
    senses = len(ingredients.SENSES.findall(sentence.text))
    has_a_simile = bool(ingredients.SIMILE.search(sentence.text))
    is_spoken = overlaps(sentence.start, sentence.end, context.quotations)
    is_vivid = (senses or has_a_simile) and not context.unmet("senses")
    if is_vivid and detail >= _SOME_DETAIL and not is_spoken:
        yield "paints_a_picture", 0.3 + 0.25 * min(senses, 3) + 0.4 * has_a_simile
    if _A_SPOKEN_LINE.search(sentence.text) and is_spoken and _slips_in(context, sentence) < 1:
        yield "dialogue", 0.45
    is_late = sentence.start > 0.6 * len(context.text)
    looks_back = ingredients.REFLECTS.search(sentence.text) and len(sentence.words) > 8
    if is_late and looks_back and not context.unmet("senses"):
        yield "reflects", 0.7


def _in_prose(context: Context, sentence: Sentence, detail: float) -> Iterator[tuple[str, float]]:
    form, own = context.asked.form, context.own_text(sentence)
    from_the_text = details_taken(context, sentence)
    if form == "summary":
        if from_the_text and detail >= _SOME_DETAIL and not _OF_THE_WRITER.search(own):
            yield "sums_up", 0.4 + 0.05 * min(from_the_text, 6)
        return
    if _answers_the_other_side(context, sentence) and detail >= _SOME_DETAIL:
        yield "answers_other_side", 1.0
    if form == "documents" and interpreting.WEIGHS_A_SOURCE.search(own):
        yield "weighs_source", 1.3
    follows_a_quotation = own.startswith("This ") and any(
        0 <= sentence.start - quotation.end < _JUST_BEFORE for quotation in context.quotations
    )
    may_misread = (
        context.asked.is_short and context.asked.has_reading and context.content < _MISREAD
    )
    if may_misread and from_the_text < 2:
        return
    is_of_a_text = form == "analysis" or follows_a_quotation
    if is_of_a_text and detail >= _SOME_DETAIL and interpreting.interprets(context, sentence):
        yield "interprets", 0.9 + 0.3 * bool(interpreting.MEANING.search(own))
    if form == "comparison" and _compares(context, sentence):
        yield "compares", 1.0
    if _is_in(context, sentence, "counterclaim") or stance.raises_the_other_side(sentence):
        return
    if _is_in(context, sentence, "conclusion"):  # which only restates what was done better before
        return
    if context.asked.is_opinion and _is_a_reason(context, sentence):
        yield "gives_a_reason", 0.3
    if detail < _SOME_DETAIL:
        return
    cause = _CAUSES.search(own) and _CAUSES.search(sentence.text)
    given = [
        w
        for w in particulars(context, sentence)
        if cause and w.start > sentence.start + cause.start()
    ]
    if len(given) > 1 and not (context.asked.is_opinion and _is_in(context, sentence, "position")):
        yield "explains_cause", 0.55 if context.asked.is_opinion else 0.85
    if _has_a_measure(sentence) and context.asked.is_lab:  # elsewhere they often prove nothing
        yield "uses_figures", 0.75
    if context.asked.is_opinion and _tells_of_the_writer(sentence) and not context.task.source:
        yield "own_experience", 0.7 + 0.3 * bool(_ONE_DAY.search(sentence.text))
    if context.asked.has_reading:
        is_quoting = overlaps(sentence.start, sentence.end, context.quotations)
        names_it = sentence == context.sentences[0] or ('"' in sentence.text and not is_quoting)
        if from_the_text >= 2 and not names_it:
            yield "quotes_reading", 0.5 if from_the_text > 2 else 0.2
    elif (
        form == "argument"
        and _is_in(context, sentence, "evidence")
        and _is_a_case(sentence, detail)
    ):
        yield "backs_up_claim", 0.55 * (not context.unmet("position"))


def _states_the_position(context: Context, sentence: Sentence) -> bool:
    if context.unmet("position", "analysis") or context.asked.form in ("narrative", "summary"):
        return False
    is_mapped = _is_in(context, sentence, "position")
    echoes = sum(not w.is_stop and root_of(w.lower) in context.prompt_roots for w in sentence.words)
    if context.asked.is_opinion:
        is_firm = stance.commits(sentence) or _IS_FIRM.search(sentence.text)
        is_open = _LEAVES_IT_OPEN.search(sentence.text) or sentence.text.endswith("?")
        return is_mapped and echoes > 0 and bool(is_firm) and not is_open
    # [The mood of the poem is restless and afraid], in the opening
    is_early = is_mapped or sentence == context.sentences[0]
    says_something = sum(not word.is_name for word in particulars(context, sentence)) >= 2
    is_a_case = context.asked.makes_a_case and not sentence.text.endswith("?")
    is_clear = _slips_in(context, sentence) < 2 and not is_general(context, sentence)
    return is_a_case and is_early and is_clear and echoes >= 2 and says_something


def _answers_the_other_side(context: Context, sentence: Sentence) -> bool:
    before = context.sentences[: context.sentences.index(sentence)][-2:]
    is_raised = any(
        stance.raises_the_other_side(s) for s in before if s.paragraph == sentence.paragraph
    )
    is_a_turn = _TURNS.search(" ".join(word.text for word in sentence.words[:3]))
    # [Some say that it is dear, but it lasts]
    is_both = stance.raises_the_other_side(sentence) and " but " in sentence.text
    return bool((is_raised and is_a_turn) or is_both) and not context.unmet("position")


def _compares(context: Context, sentence: Sentence) -> bool:
    is_of_both = sentence.end in context.about_every_subject
    is_joined = _JOINS.search(sentence.text)
    return not context.unmet("subject") and bool(is_of_both or is_joined)


def _is_a_reason(context: Context, sentence: Sentence) -> bool:
    is_claimed = _is_in(context, sentence, "claim")
    return is_claimed and bool(_IS_A_REASON.search(sentence.text)) and not context.unmet("position")


def _is_a_case(sentence: Sentence, detail: float) -> bool:
    """Marked as an example, or telling what somebody named once did."""
    is_named = any(word.is_name and word.text.istitle() for word in sentence.words)
    is_past = any(word.tag == "VBD" for word in sentence.words)
    return bool(_IS_AN_EXAMPLE.search(sentence.text)) or (
        is_named and is_past and detail > _MUCH_DETAIL
    )


def _has_a_measure(sentence: Sentence) -> bool:
    """A date, an age or the number of a paragraph measures nothing."""
    return len(sentence.words) > _FEWEST_WORDS + 2 and any(
        word.text[0].isdigit()
        and not re.match(
            r"\d[\d:]*[ -]?(?:[ap]\.?m|years?|grade|reasons|BC|AD)",
            sentence.text[word.start - sentence.start :],
        )
        and word.dep == "nummod"
        and word.head_index > word.index_in_doc
        and not (len(word.text) == 4 and word.text.startswith(("1", "20")))
        for word in sentence.words
    )


def _tells_of_the_writer(sentence: Sentence) -> bool:
    """[My cousin fell off a dock], but not [I thought so]."""
    words = sentence.words
    past = {w.index_in_doc for w in words if w.tag == "VBD" and w.lemma not in _OF_THE_MIND}
    subjects = [w for w in words if w.dep.startswith("nsubj") and w.head_index in past]
    is_owned = any(word.lower == "my" for word in words)
    is_supposed = any(word.lower in ("if", "would") for word in words)
    return any(is_owned or word.lower == "i" for word in subjects) and not is_supposed
