"""Finds the criteria in running text: a list of levels, or several lists under headings."""

import re
from dataclasses import dataclass, field

from classroom.importing.rubrics.building import (
    WHOLE_ESSAY,
    Described,
    criterion_of,
    criterion_worth,
)
from classroom.importing.rubrics.columns import is_footer, role_of
from classroom.importing.rubrics.labels import (
    NUMBERING,
    Heading,
    Label,
    read_heading,
    read_label,
    split_label,
)
from classroom.schemes import Criterion

_LONGEST_HEADING = 8  # words
_NEXT_LEVEL = re.compile(r"\n|[:;,.] (?=\d{1,2} ?=)")  # [Thesis: 2 = clear; 1 = vague]
_BULLETS = "•-–·▪◦"


@dataclass
class _Run:
    above: list[str]
    levels: list[tuple[Label, list[str]]] = field(default_factory=list)

    @property
    def described(self) -> list[Described]:
        return [(label, " ".join(lines)) for label, lines in self.levels]


def criteria_listed(text: str) -> list[Criterion]:
    lines = [line.strip() for line in _NEXT_LEVEL.split(text) if line.strip()]
    lines = [line for line in lines if not is_footer(line)]
    runs = [run for run in _runs(lines) if len(run.levels) > 1]
    if not runs or not all(any(words for _, words in run.described) for run in runs):
        return _by_points(lines)
    if len(runs) == 1:
        return [criterion_of(WHOLE_ESSAY, runs[0].described)]
    return [criterion_of(_heading(run, place), run.described) for place, run in enumerate(runs, 1)]


def table_of_lines(text: str) -> list[list[str]]:
    """A table that was copied out of a document can arrive with one cell on each line."""
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    is_level = [read_label(line).is_sure and not split_label(line)[1] for line in lines]
    start = next((i for i in range(len(lines) - 1) if is_level[i] and is_level[i + 1]), None)
    if start is None or all(is_level[start:]):
        return []
    end = is_level.index(False, start)
    width, cells = end - start + 1, ["Criteria", *lines[start:]]
    rows = [cells[place : place + width] for place in range(0, len(cells), width)]
    return rows if len(cells) % width == 0 else []


def _runs(lines: list[str]) -> list[_Run]:
    """A run of levels ends where one of them comes round again."""
    runs = [_Run([])]
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        label, words = split_label(line)
        run = runs[-1]
        if not _opens_a_level(line, run) or _is_numbered_heading(line, following):
            (run.levels[-1][1] if run.levels else run.above).append(line)
        elif _comes_round(run, label):
            runs.append(_Run(_take_heading(run), [(label, [words] * bool(words))]))
        else:
            run.levels.append((label, [words] * bool(words)))
    return runs


def _opens_a_level(line: str, run: _Run) -> bool:
    """[4 – Wizard: …] does. [Thesis (10 points): …] and [• Strong support] do not."""
    label, words = split_label(line)
    if label.points is not None:
        return label.is_sure or label.is_numbered_first
    is_counted = bool(run.levels) and run.levels[0][0].points is not None
    return label.is_sure and not is_counted and bool(words or line[0] not in _BULLETS)


def _is_numbered_heading(line: str, following: str) -> bool:
    """[1. Thesis] above [4 – The claim is clear] or [Excellent: The claim is clear]."""
    is_numbered = bool(NUMBERING.match(line)) and not NUMBERING.match(following)
    is_level = read_label(read_heading(line).name).is_sure
    return (
        is_numbered
        and not is_level
        and _is_heading(line)
        and _opens_a_level(following or ".", _Run([]))
    )


def _comes_round(run: _Run, label: Label) -> bool:
    labels = [each for each, _ in run.levels]
    if any(each.name == label.name for each in labels):
        return True
    points = [each.points for each in (*labels[-2:], label) if each.points is not None]
    return len(points) == 3 and (points[0] > points[1]) != (points[1] > points[2])


def _take_heading(run: _Run) -> list[str]:
    """The next criterion's heading was read as the end of this one's last descriptor."""
    lines = run.levels[-1][1]
    start = next((i for i in range(1, len(lines)) if _is_heading(lines[i])), len(lines))
    taken, lines[start:] = lines[start:], []
    return taken


def _is_heading(line: str) -> bool:
    name = read_heading(line).name
    opens = name[:1] == name[:1].upper() and line[:1] not in _BULLETS
    return bool(name) and opens and len(name.split()) <= _LONGEST_HEADING and line[-1] not in ".,;"


def _heading(run: _Run, place: int) -> Heading:
    lines = [line for line in run.above if not role_of(line)]
    start = max(
        (i for i, line in enumerate(lines) if _is_heading(line) and line[-1] != "?"), default=None
    )
    return (
        Heading(f"Criterion {place}") if start is None else read_heading("\n".join(lines[start:]))
    )


def _by_points(lines: list[str]) -> list[Criterion]:
    """[Thesis (10 points): It takes a side], with no levels."""
    headings = [read_heading(line) for line in lines]
    worth = [h for h in headings if h.most and 0 < len(h.name.split()) <= _LONGEST_HEADING]
    worth = [h for h in worth if "rubric" not in h.name.casefold()]
    is_a_list = len(worth) > 1 and len(worth) >= len(lines) / 4
    return list(map(criterion_worth, worth)) if is_a_list else []
