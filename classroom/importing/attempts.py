"""A form or a quiz lists every time that a student sent it. One row counts."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress

from dateutil import parser
from rapidfuzz import fuzz

from classroom.importing.names import name_key
from classroom.importing.tables import Table
from classroom.importing.uploads import Submission

_SENT_AT = ("timestamp", "completion time", "completed", "submitted")
_SAME_ESSAY, _COMPARED = 70, 3_000
_NOTE_WORDS = 25  # "Sorry, I sent it twice" is no new version of an essay


def lists_attempts(table: Table) -> bool:
    return table.is_canvas_quiz or table.is_moodle_quiz or any(map(table.header, _SENT_AT[:2]))


def latest_attempts(table: Table, essays: Mapping[int, Submission]) -> list[Submission]:
    """By row number. A blank or unfinished attempt never replaces one that was handed in."""
    senders: dict[Hashable, list[int]] = defaultdict(list)
    for number, essay in essays.items():
        senders[_sender(number, essay)].append(number)
    kept: dict[int, Submission] = {}
    for numbers in senders.values():
        *earlier, last = _in_order(table, numbers, essays)
        kept[last] = latest = essays[last]
        if not _identifier(latest):  # two students can share a name, so only the teacher can tell
            for number in earlier:
                if essays[number].text and not _is_revised(essays[number], latest):
                    kept[number] = essays[number]
                    later = max(number, last)
                    kept[later] = essays[later].model_copy(update={"is_in_doubt": True})
    return [kept[number] for number in sorted(kept)]


def _identifier(essay: Submission) -> str:
    return (essay.email or essay.canvas_id or essay.student_id).casefold()


def _sender(number: int, essay: Submission) -> Hashable:
    if not essay.named:
        return number
    # With the name, since brothers may give one parent's email, and an id may be mistyped.
    return essay.canvas_id or (_identifier(essay), name_key(essay.name))


def _is_revised(earlier: Submission, later: Submission) -> bool:
    return fuzz.ratio(earlier.text[:_COMPARED], later.text[:_COMPARED]) >= _SAME_ESSAY


def _in_order(table: Table, numbers: list[int], essays: Mapping[int, Submission]) -> list[int]:
    """The one that counts comes last."""
    if len(numbers) == 1:
        return numbers

    def cell(number: int, words: str) -> str:
        return table.rows[number][table.header(words) or ""]

    sent_at = next((words for words in _SENT_AT if table.header(words)), "")
    # Canvas lists the newest first.
    listed = numbers[::-1] if table.is_canvas_quiz else numbers
    by_time = _by_time(listed, {number: cell(number, sent_at) for number in numbers})

    words = {number: len(essays[number].text.split()) for number in numbers}
    enough = min(_NOTE_WORDS, max(words.values()) / 5)

    def standing(number: int) -> tuple[bool, bool, bool, int]:
        attempt = cell(number, "attempt")[:9]
        is_finished = cell(number, "state").casefold() in ("", "finished")
        count = int(attempt) if attempt.isdecimal() else 0
        return bool(essays[number].text), is_finished, words[number] >= enough, count

    return sorted(by_time, key=standing)


def _by_time(numbers: Sequence[int], times: Mapping[int, str]) -> Sequence[int]:
    """As listed, unless the times are plain whichever of day and month comes first."""

    def read(day_first: bool) -> list[int]:
        # A date that opens with the year always has its month next.
        sent = {
            n: parser.parse(t[:60], dayfirst=day_first and not t[:4].isdecimal(), ignoretz=True)
            for n, t in times.items()
        }
        return sorted(numbers, key=sent.__getitem__)

    with suppress(ValueError, ArithmeticError):
        one, other = read(day_first=True), read(day_first=False)
        return one if one == other else numbers
    return numbers
