"""Works out whose a loose document is, from every part of its path and from its own heading."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, takewhile
from pathlib import PurePosixPath

import regex

from classroom.importing.likeness import (
    Likeness,
    is_ordinary,
    is_school_word,
    leads_to_another,
    likeness,
)
from classroom.importing.names import name_key, share_a_name
from classroom.importing.platforms import version_of
from classroom.importing.text import one_line
from scoring.text.proper import EssayProper

_DIVIDER = re.compile(r" [-–—]+ |[–—()\[\]|:]|__")
_WORD = regex.compile(r"\p{L}[\p{L}\p{M}]*(?:['’]\p{L}+)?(?:-\p{L}[\p{L}\p{M}'’]*)*[.,]?|\d+")
_LABELLED = re.compile(r"(?i)((student(['’]s)? )?name|student|author|الاسم) ?:|(written )?by\b:?")
_HEADING_LINES, _HEADING_WORDS = 6, 10
_ENDING = 1_500  # characters
_LONGEST_PART, _DEEPEST = 255, 8


@dataclass(frozen=True)
class Guess:
    name: str
    is_sure: bool
    is_person: bool  # False if the name is only what the file is called
    clues: tuple[str, ...]  # to try against a roster: the path's parts, the heading, the sign-off
    folder: PurePosixPath | None = None  # if the name is a folder's, all in it are one hand-in


@dataclass(frozen=True)
class _Candidate:
    name: str
    likeness: Likeness
    is_whole: bool  # it stands alone between dashes or slashes
    slot: tuple[int, int]  # which part, from the end of the path, and which piece of that part


def guess_authors(files: Sequence[tuple[PurePosixPath, str]]) -> list[Guess]:
    """Each is a path and a text. Side by side, they show which part of a path is the name."""
    paths = [path for path, _ in files]
    shared = _shared_folders(paths)
    found = [list(_candidates(path, shared)) for path in paths]
    uses = Counter(key for each in found for key in {name_key(c.name) for c in each})
    grouping = _grouping_folders(paths, found)
    found = [_without_the_title(each, uses, len(paths)) for each in found]
    found = [
        [c for c in each if not c.slot[0] or path.parents[c.slot[0] - 1] not in grouping]
        for path, each in zip(paths, found, strict=True)
    ]
    bests = [_best(each) for each in found]
    usual = Counter(
        best[0].slot for best in bests if len(best) == 1 and best[0].likeness == Likeness.FULL_NAME
    )
    slot = next((slot for slot, count in usual.most_common(1) if count >= len(paths) / 2), None)
    labels = _labels(paths)
    guesses = [
        _guess(path, text, candidates, slot, label, shared)
        for (path, text), candidates, label in zip(files, found, labels, strict=True)
    ]
    return [
        replace(guess, is_sure=False) if path.parent in grouping else guess
        for path, guess in zip(paths, guesses, strict=True)
    ]


def _grouping_folders(
    paths: Sequence[PurePosixPath], found: Sequence[list[_Candidate]]
) -> set[PurePosixPath]:
    """Anne Frank/ana.docx and Anne Frank/ben.docx may be two students' essays on one subject."""
    inside: dict[PurePosixPath, set[str]] = defaultdict(set)
    for path, candidates in zip(paths, found, strict=True):
        best = _best(candidates)
        if len(best) == 1 and best[0].slot[0] == 1 and best[0].likeness == Likeness.FULL_NAME:
            own = [c for c in candidates if not c.slot[0] and c.likeness >= Likeness.LIKELY]
            if own and not share_a_name(own[0].name, best[0].name):
                inside[path.parent].add(name_key(own[0].name))
    return {folder for folder, names in inside.items() if len(names) > 1}


def _guess(
    path: PurePosixPath,
    text: str,
    candidates: list[_Candidate],
    usual_slot: tuple[int, int] | None,
    label: str,
    shared: int,
) -> Guess:
    heading = _heading(text)
    sign_off = _sign_off(text)
    clues = (*_parts(path, shared), *heading, *sign_off)
    signed = _signature(heading)
    best = _best(candidates)
    in_heading = {name_key(line) for line in (*heading, signed)}
    in_slot = [c for c in candidates if c.slot == usual_slot and c.is_whole]
    if in_slot and not (best and best[0].likeness == Likeness.FULL_NAME):
        best = [replace(_best(in_slot)[0], likeness=Likeness.FULL_NAME)]
    if len(best) > 1:
        best = (
            [c for c in best if name_key(c.name) == name_key(signed)]
            or [c for c in best if c.slot == usual_slot]
            or [c for c in best if not signed and name_key(c.name) not in in_heading]
        )
    chosen = best[0] if len(best) == 1 and best[0].likeness >= Likeness.LIKELY else None
    if chosen is None:
        return Guess(signed or label, bool(signed), bool(signed), clues)
    depth = chosen.slot[0]
    folder = path.parents[depth - 1] if depth else None
    if signed and chosen.likeness < Likeness.FULL_NAME:
        agree = share_a_name(signed, chosen.name)
        return Guess(signed, agree or not chosen.is_whole, True, clues, folder if agree else None)
    is_sure = chosen.likeness == Likeness.FULL_NAME or chosen.is_whole
    is_disputed = bool(signed) and not share_a_name(signed, chosen.name)
    return Guess(chosen.name, is_sure and not is_disputed, True, clues, folder)


def _shared_folders(paths: Sequence[PurePosixPath]) -> int:
    """How many folders, from the top, hold everything: they are the teacher's, or the class's."""
    levels = zip(*(path.parts[:-1] for path in paths), strict=False)
    shared = len(list(takewhile(lambda level: len(set(level)) == 1, levels)))
    if versions := [len(path.parts) for path in paths if version_of(path)]:
        return max(min(shared, min(versions) - 4), 0)  # <student>/<assignment>/Version 1/<file>
    if len(paths) != 1:
        return shared
    # One file shows nothing, so its own folder counts, and so does all that was zipped with it.
    zips = [place for place, part in enumerate(paths[0].parts) if part.lower().endswith(".zip")]
    return max(min([shared - 1, *zips]), 0)


def _parts(path: PurePosixPath, shared: int) -> list[str]:
    """The file's own name first, then its folders outward."""
    folders = [re.sub(r"(?i)\.zip$", "", part) for part in path.parts[shared:-1]]
    return [one_line(part[:_LONGEST_PART]) for part in [path.stem, *folders[::-1]][:_DEEPEST]]


def _candidates(path: PurePosixPath, shared: int) -> Iterator[_Candidate]:
    for depth, part in enumerate(_parts(path, shared)):
        pieces = [piece for piece in _DIVIDER.split(part) if piece.strip()]
        for place, piece in enumerate(pieces):
            slot = (depth, -1 if 0 < place == len(pieces) - 1 else place)
            for candidate in _names_in(piece, slot):
                if not depth or candidate.is_whole or candidate.likeness == Likeness.FULL_NAME:
                    yield candidate


def _names_in(piece: str, slot: tuple[int, int]) -> Iterator[_Candidate]:
    if " " not in piece.strip():  # "ana-lee-essay", "ana.lee" and "AnaLee"
        piece = re.sub("[-.]", " ", piece) if "_" not in piece else piece
        piece = regex.sub(r"(?<=\p{L}\p{Ll})(?<!Mac|Mc|\bDe|\bLa)(?=\p{Lu})", " ", piece)
    words = [re.sub(r"['’]s$", "", word) for word in _WORD.findall(piece) if word not in ("s", "S")]
    stretches = _runs(words, lambda word: is_school_word(word) or word.isdecimal())
    for stretch in stretches:
        is_whole = len(stretch) == len(words)
        runs = [stretch, *(run for run in _runs(stretch, is_ordinary) if run != stretch)]
        for run in runs:
            rank = likeness(run)
            # "Romeo" in "Romeo and Juliet" is part of a title.
            if run is not stretch and rank < Likeness.FULL_NAME:
                rank = min(rank, Likeness.POSSIBLE)
            if leads_to_another(words[: words.index(run[0])]):
                rank = min(rank, Likeness.POSSIBLE)
            if rank or (is_whole and run is stretch and _is_capitalised(run)):
                name = " ".join(run).rstrip(",")
                yield _Candidate(name, rank, is_whole and run is stretch, slot)


def _is_capitalised(words: list[str]) -> bool:
    return 2 <= len(words) <= 3 and all(word[0].isupper() for word in words)


def _runs(words: list[str], divides: Callable[[str], bool]) -> list[list[str]]:
    return [list(run) for is_divider, run in groupby(words, divides) if not is_divider]


def _without_the_title(
    candidates: list[_Candidate], uses: Counter[str], files: int
) -> list[_Candidate]:
    """What most files say is the title, even "Julius Caesar", unless they say nothing else."""
    own = [c for c in candidates if uses[name_key(c.name)] <= max(1, files / 2)]
    is_named = any(c.likeness >= Likeness.LIKELY for c in own)
    return own if is_named or files > 3 else candidates


def _best(candidates: list[_Candidate]) -> list[_Candidate]:
    """More than one means a tie between different names."""

    def rank(candidate: _Candidate) -> tuple[Likeness, bool]:
        return candidate.likeness, candidate.is_whole

    top = max(map(rank, candidates), default=None)
    return list({name_key(c.name): c for c in candidates if rank(c) == top}.values())


def _heading(text: str) -> list[str]:
    lines = (one_line(line) for line in text[:1000].splitlines() if line.strip())
    short = takewhile(lambda line: len(line.split()) <= _HEADING_WORDS, lines)
    return [line for line in short if not line.endswith((",", "?", "!"))][:_HEADING_LINES]


def _sign_off(text: str) -> list[str]:
    """Only for a roster: a letter may be signed with any name."""
    ending = text[-_ENDING:]
    spans = (span for span in EssayProper.of(ending).set_aside if span.kind == "sign_off")
    return [one_line(ending[span.start : span.end]) for span in spans]


def _signature(heading: list[str]) -> str:
    """A labelled name, or one that opens a heading. A name on its own may be the title."""
    for line in heading:
        if label := _LABELLED.match(line):
            words = _WORD.findall(line[label.end() :])
            name = list(takewhile(lambda word: not is_school_word(word) and word != "Date", words))
            if likeness(name) >= Likeness.LIKELY:
                return " ".join(name).rstrip(".,")
    opens = len(heading) > 1 and likeness(heading[0].split()) == Likeness.FULL_NAME
    return heading[0] if opens else ""


def _labels(paths: Sequence[PurePosixPath]) -> list[str]:
    """For files that name nobody: as much of the path as tells them apart."""
    halves = [path.stem.split(" - ") for path in paths]
    title = set(halves[0]).intersection(*halves) if len(paths) > 1 else set()
    stems = Counter(path.stem for path in paths)
    labels = []
    for path, pieces in zip(paths, halves, strict=True):
        own = " - ".join(piece for piece in pieces if piece not in title)
        label = path.parent.name if stems[path.stem] > 1 else own
        labels.append(one_line((label or path.stem).replace("_", " ")) or path.name)
    return labels
