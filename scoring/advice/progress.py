"""Which steps a revision met. A fault that went because its passage was cut was not mended."""

from collections.abc import Sequence

from scoring.advice.rewriting import Rewriting
from scoring.advice.steps import STEPS
from scoring.feedback import Correction, ElementKind, Feedback, Note

_ONE_PLACE = 0.5  # a need falls by 1 for a place fixed, and by over this for a missing part added
_FEWEST_NEW_WORDS = 4
_SMALL_CUT = 8  # words
_PARTS: dict[str, ElementKind] = {
    "add_conclusion": "conclusion",
    "add_lead": "lead",
    "add_counterclaim": "counterclaim",
    "answer_counterclaim": "rebuttal",
}
_MET_ANYWHERE = """answer_the_prompt own_words use_the_reading add_dialogue take_a_position
    answer_every_part finish_the_essay complete_the_answer look_again say_more use_more_sources
    use_data explain_why compare_directly say_what_changed add_senses
    analyse_not_retell tell_one_story""".split()
# One word, a citation or a cut can be the whole cure.
_MET_BY_ANY_CHANGE = (
    "cite_sources meet_the_checklist keep_to_the_text keep_the_main_points say_it_once".split()
)
_MET_WITHOUT_NEW_WORDS = (
    "break_paragraphs link_paragraph split_sentence vary_openers join_sentences".split()
)


def was_met(step: Note, before: Feedback, after: Feedback) -> bool | None:
    """None for a teacher's step, one with no measure or asked again, or an unscored revision."""
    kind = step.kind
    if not before.needs.get(kind) or kind not in STEPS or after.overall is None:
        return None
    was, now = before.needs[kind], after.needs.get(kind, 0.0)
    change = Rewriting.between(before.text, after.text)
    if patterns := STEPS[kind].patterns:
        slips = [slip for slip in before.corrections if slip.pattern in patterns]
        return now <= was / 2 <= mended(slips, int(now), change)
    if kind == "exact_words":  # as many may have been cut as its share of the essay holds
        return now + was * change.share_cut <= was / 2 <= change.written
    is_met = now <= was - _ONE_PLACE and _was_worked_on(step, after, change)
    passage = before.text[step.start : step.end]
    asked_again = (after.text[s.start : s.end] for s in after.next_steps if s.kind == kind)
    # “Done” would be untrue above the same request about the same words, and “Not yet” unkind.
    return None if is_met and passage and passage in asked_again else is_met


def mended(slips: Sequence[Correction], left: int, change: Rewriting) -> int:
    """How many of a draft's slips were put right, given how many the revision has."""
    cut = sum(change.cuts(slip, is_surplus=slip.operation == "U") for slip in slips)
    touched = sum(change.touches(slip) for slip in slips)
    return max(0, min(touched, len(slips) - left) - cut)


def _was_worked_on(step: Note, after: Feedback, change: Rewriting) -> bool:
    if step.kind in _PARTS:
        parts = [part for part in after.elements if part.kind == _PARTS[step.kind]]
        return sum(change.new_words(part) for part in parts) >= _FEWEST_NEW_WORDS
    if step.kind in _MET_ANYWHERE:
        return change.new_words() >= _FEWEST_NEW_WORDS
    if step.kind in _MET_BY_ANY_CHANGE:
        return bool(change.hunks)
    if step.kind == "check_the_facts":  # cutting a wrong fact does not put it right
        return change.touches(step) and change.in_paragraph_of(step).written > 0
    if step.kind == "do_not_announce":  # cutting that sentence, and little else, is the cure
        announcement = len(change.before[step.start : step.end].split())
        paragraph = change.in_paragraph_of(step)
        return change.touches(step) and paragraph.cut <= announcement + _SMALL_CUT
    # After a cut, only work at the place that the step named shows that it was followed.
    work = change if change.cut < _SMALL_CUT else change.in_paragraph_of(step)
    if step.kind in _MET_WITHOUT_NEW_WORDS:
        return work.written > 0 and work.cut < _SMALL_CUT
    return work.new_words() >= max(_FEWEST_NEW_WORDS, work.cut / 2)
