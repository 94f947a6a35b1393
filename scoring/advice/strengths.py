"""Finds an essay's best sentence among the student's own, and what it does."""

import re
from collections.abc import Iterator

from scoring.advice.detail import detail_in, is_general, is_telling, particulars
from scoring.advice.finding import Context, Finding
from scoring.checklist import ingredients, interpreting, sourcing, stance
from scoring.checklist.response import cue, root_of, roots_in
from scoring.text.document import Sentence, overlaps

_FEWEST_WORDS, _LONG = 5, 34
_OWN_SHARE = 0.6
_SOME_DETAIL, _MUCH_DETAIL, _ENOUGH_DETAIL = 3, 5, 9
_PER_DETAIL, _PER_ERROR, _PER_WORD_OVER = 0.12, 0.12, 0.05
_PER_WORTH, _MOST_WORTH = 0.25, 2.0  # the reader's, where 1 is typical
_JUST_BEFORE = 6  # characters
_ALSO_TO_MEND = 0.25  # praise and the first step had better point at different places
_OF_THE_WRITER = cue(r"i|my|me|our")
_JOINS = cue(r"both|while|whereas|unlike")
_TURNS = cue(r"but|however|yet|still|although|though|even so|nevertheless")
_IS_AN_EXAMPLE = cue(r"for (?:example|instance)|as an example|(?<=\w )such as|like when")
_IS_A_REASON = cue(r"reasons?|first|second|also|another|finally|lastly")
_CAUSES = cue(
    r"because|since(?! \d| then)|which (?:means|makes|causes|leads)|as a result|(?<=, )so"
)


def best_passage(context: Context, faulted: list[Finding]) -> Finding | None:
    """None if every sentence is copied, mistaken or under criticism."""
    barred = [idea.evidence for idea in context.ideas if idea.status == "contradicted"]
    criticised = [f.passage for f in faulted if f.kind in ("be_specific", "keep_to_the_text")]
    avoided = {s.start for s in context.sentences_in([*filter(None, barred), *criticised])}
    avoided |= {f.passage.start for f in faulted if f.kind == "finish_the_essay"}
    essay = context.essay
    credited = {s.end: float(worth) for s, worth in zip(essay.sentences, essay.worth, strict=True)}
    mended = {s.start for s in context.sentences_in(f.passage for f in faulted[:1])}
    ranked = [
        (
            merit
            + _polish(context, sentence)
            + _PER_WORTH * min(credited[sentence.end], _MOST_WORTH)
            - _ALSO_TO_MEND * (sentence.start in mended),
            -sentence.start,
            kind,
            sentence,
        )
        for sentence in context.sentences
        if sentence.end in credited and sentence.start not in avoided
        for kind, merit in _merits(context, sentence)
    ]
    if not ranked:
        return None
    *_, kind, sentence = max(ranked, key=lambda entry: entry[:2])
    return Finding(kind, sentence)


def _polish(context: Context, sentence: Sentence) -> float:
    errors = sum(sentence.start <= fix.start < sentence.end for fix in context.essay.corrections)
    return (
        _PER_DETAIL * min(_ENOUGH_DETAIL, detail_in(context, sentence))
        - _PER_ERROR * min(errors, 4)
        - _PER_WORD_OVER * max(0, len(sentence.words) - _LONG)
    )


def _merits(context: Context, sentence: Sentence) -> Iterator[tuple[str, float]]:
    """Each thing that the sentence does, with how much of an achievement that is."""
    own = context.own_words(sentence)
    if len(own) < _OWN_SHARE * len(sentence.words):
        return
    made = [point.evidence for point in context.key_points if point.status == "made"]
    if overlaps(sentence.start, sentence.end, [span for span in made if span]):
        yield "makes_key_point", 1.6
    if len(own) < _FEWEST_WORDS or "off_topic" in context.feedback.flags:
        return
    # Where the answer is wrong or missing, fluent reasoning is nothing to praise.
    is_mistaken = any(idea.is_to_check for idea in context.ideas)
    if is_mistaken or (context.key_points and context.asked.is_short and not any(made)):
        if ingredients.has_figures(sentence) and context.asked.is_lab:
            yield "uses_figures", 0.5
        return
    detail = detail_in(context, sentence)
    if context.asked.form in ("narrative", "description"):
        yield from _in_a_story(context, sentence, detail)
    elif not is_general(context, sentence) and not sentence.text.endswith("?"):
        yield from _in_prose(context, sentence, detail)
    if _states_the_position(context, sentence):
        yield "clear_position", 0.5 + 0.25 * bool(_CAUSES.search(sentence.text))
    is_exact = sum(map(is_telling, particulars(context, sentence))) >= 2
    if detail >= _MUCH_DETAIL and is_exact:
        yield "exact_detail", 0.1
    if detail and not sentence.text.endswith("?"):
        yield "on_the_page", -0.3


def _in_a_story(context: Context, sentence: Sentence, detail: float) -> Iterator[tuple[str, float]]:
    senses = len(ingredients.SENSES.findall(sentence.text))
    has_a_simile = bool(ingredients.SIMILE.search(sentence.text))
    is_spoken = overlaps(sentence.start, sentence.end, context.quotations)
    is_vivid = (senses or has_a_simile) and not context.unmet("senses")
    if is_vivid and detail >= _SOME_DETAIL and not is_spoken:
        yield "paints_a_picture", 0.3 + 0.25 * min(senses, 3) + 0.4 * has_a_simile
    if is_spoken and len(sentence.words) < _LONG:
        yield "dialogue", 0.55
    is_late = sentence.start > 0.6 * len(context.text)
    if is_late and ingredients.REFLECTS.search(sentence.text) and not context.unmet("senses"):
        yield "reflects", 0.7


def _in_prose(context: Context, sentence: Sentence, detail: float) -> Iterator[tuple[str, float]]:
    form, own = context.asked.form, context.own_text(sentence)
    is_support = overlaps(sentence.start, sentence.end, context.elements("evidence"))
    is_theirs = overlaps(sentence.start, sentence.end, context.elements("counterclaim"))
    from_the_text = _shared_with_the_reading(context, sentence)
    if form == "summary":
        if from_the_text >= 2 and detail >= _SOME_DETAIL + 1 and not _OF_THE_WRITER.search(own):
            yield "sums_up", 0.4 + 0.05 * min(from_the_text, 6)
        return
    if _answers_the_other_side(context, sentence) and detail >= _SOME_DETAIL:
        yield "answers_other_side", 1.0
    if form == "documents" and interpreting.WEIGHS_A_SOURCE.search(own):
        yield "weighs_source", 1.3
    follows_a_quotation = own.startswith("This ") and any(
        0 <= sentence.start - quotation.end < _JUST_BEFORE for quotation in context.quotations
    )
    is_of_a_text = (form == "analysis" or follows_a_quotation) and not context.unmet("analysis")
    if is_of_a_text and detail >= _SOME_DETAIL and interpreting.interprets(context, sentence):
        yield "interprets", 0.9 + 0.3 * bool(interpreting.MEANING.search(own))
    if form == "comparison" and _compares(context, sentence):
        yield "compares", 1.0
    if is_theirs or stance.raises_the_other_side(sentence):
        return
    if context.asked.is_opinion and _is_a_reason(context, sentence):
        yield "gives_a_reason", 0.3
    if detail < _SOME_DETAIL:
        return
    cause = _CAUSES.search(sentence.text)
    given = [
        w
        for w in particulars(context, sentence)
        if cause and w.start > sentence.start + cause.start()
    ]
    if len(given) > 1 and not _states_the_position(context, sentence):
        yield "explains_cause", 0.55 if context.asked.is_opinion else 0.85
    if _has_a_measure(sentence):
        yield "uses_figures", 0.75
    if context.asked.is_opinion and _tells_of_the_writer(sentence) and not from_the_text:
        yield "own_experience", 0.9
    if context.asked.has_reading:
        if from_the_text >= (2 if sourcing.credits_the_text(sentence) else 3):
            yield "quotes_reading", 0.3 if context.unmet("analysis") else 0.5
    elif (
        is_support and form == "argument" and not context.unmet("position") and _is_a_case(sentence)
    ):
        yield "backs_up_claim", 0.55


def _states_the_position(context: Context, sentence: Sentence) -> bool:
    if context.unmet("position", "analysis") or context.asked.form in ("narrative", "summary"):
        return False
    is_mapped = overlaps(sentence.start, sentence.end, context.elements("position"))
    echoes = sum(not w.is_stop and root_of(w.lower) in context.prompt_roots for w in sentence.words)
    if context.asked.is_opinion:
        return is_mapped and echoes > 0 and stance.commits(sentence)
    # [The mood of the poem is restless and afraid], in the opening
    is_early = is_mapped or sentence == context.sentences[0]
    says_something = sum(not word.is_name for word in particulars(context, sentence)) >= 2
    is_a_case = context.asked.makes_a_case and not sentence.text.endswith("?")
    return is_a_case and is_early and echoes >= 2 and says_something


def _answers_the_other_side(context: Context, sentence: Sentence) -> bool:
    before = context.sentences[: context.sentences.index(sentence)][-2:]
    is_raised = any(
        stance.raises_the_other_side(s) for s in before if s.paragraph == sentence.paragraph
    )
    is_a_turn = _TURNS.search(" ".join(word.text for word in sentence.words[:3]))
    return bool(is_raised and is_a_turn) and not context.unmet("position")


def _compares(context: Context, sentence: Sentence) -> bool:
    is_of_both = sentence.end in context.about_every_subject
    is_joined = _JOINS.search(sentence.text)
    return not context.unmet("subject") and bool(is_of_both or is_joined)


def _is_a_reason(context: Context, sentence: Sentence) -> bool:
    is_claimed = overlaps(sentence.start, sentence.end, context.elements("claim"))
    return is_claimed and bool(_IS_A_REASON.search(sentence.text)) and not context.unmet("position")


def _is_a_case(sentence: Sentence) -> bool:
    return bool(_IS_AN_EXAMPLE.search(sentence.text)) or any(
        w.is_name and w.text.istitle() for w in sentence.words
    )


def _has_a_measure(sentence: Sentence) -> bool:
    """A date or the number of a paragraph measures nothing."""
    return any(
        word.text[0].isdigit()
        and not re.match(r"\d[\d:]* ?[ap]\.?m", sentence.text[word.start - sentence.start :])
        and word.dep == "nummod"
        and word.head_index > word.index_in_doc
        and not (len(word.text) == 4 and word.text.startswith(("1", "20")))
        for word in sentence.words
    )


def _tells_of_the_writer(sentence: Sentence) -> bool:
    past = {word.index_in_doc for word in sentence.words if word.tag == "VBD"}
    subjects = [w for w in sentence.words if w.dep.startswith("nsubj") and w.head_index in past]
    owned = any(word.lower in ("my", "our") for word in sentence.words)
    is_past = any(owned or word.lower == "i" for word in subjects)
    is_supposed = any(word.lower in ("if", "would") for word in sentence.words)
    return bool(_OF_THE_WRITER.search(sentence.text)) and is_past and not is_supposed


def _shared_with_the_reading(context: Context, sentence: Sentence) -> int:
    given = roots_in(context.task.source)
    telling = filter(is_telling, particulars(context, sentence))
    return sum(root_of(word.lower) in given for word in telling)
