"""Gathers an upload's sheets, documents and zips into one class set."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from operator import itemgetter
from pathlib import PurePosixPath

from classroom.importing import archives, platforms
from classroom.importing.authors import guess_authors
from classroom.importing.formats import (
    SHEET_KINDS,
    Kind,
    document_text,
    grids_of,
    kind_of,
)
from classroom.importing.grids import Grid
from classroom.importing.handins import Paper, one_essay_each
from classroom.importing.html import html_heading_and_text
from classroom.importing.limits import MAX_ESSAYS, MAX_FILE_BYTES, MAX_UNPACKED_BYTES
from classroom.importing.names import name_key
from classroom.importing.platforms import Author
from classroom.importing.sheets import read_sheet
from classroom.importing.text import decode, join_paragraphs, one_line
from classroom.importing.uploads import (
    ClassSet,
    Columns,
    Submission,
    TooManyEssaysError,
    UnreadableFileError,
)

_MAX_ZIP_DEPTH = 3
_SENTENCE_WORDS = 8


def read_files(files: Sequence[tuple[str, bytes]], columns: Columns | None = None) -> ClassSet:
    """Raises UnreadableFileError if no essay at all could be read, or there are too many."""
    upload = _Upload()
    paths = [archives.as_path(name) for name, _ in files]
    for path, (_, data), author in zip(
        paths, files, platforms.platform_authors(paths), strict=True
    ):
        if len(files) == 1 or not archives.is_clutter(path):
            with upload.noting_problems():
                upload.add(path, data, author)
    return upload.class_set(columns)


def read_document(name: str, data: bytes) -> str:
    if text := document_text(name, data, kind_of(name, data)):
        return text
    raise UnreadableFileError(f"{name} has no text in it.")


@dataclass(frozen=True)
class _Sheet:
    path: PurePosixPath
    grids: list[Grid]

    def class_sets(self, columns: Columns | None, first: ClassSet | None) -> list[ClassSet]:
        name = one_line(self.path.name)
        tabs = read_sheet(name, self.grids, columns)
        # A preview asks about the first sheet's columns only.
        choices = set(tabs[0].essay_choices)
        if first and choices and choices != set(first.essay_choices):
            raise UnreadableFileError(
                f"Several columns of {name} hold essays, so bring it in alone and choose one."
            )
        return tabs

    def attached_by(self, author: Author | None) -> Paper:
        """As one student's file, whose rows are not classmates. Its sentences are its text."""
        cells = (cell for grid in self.grids for row in grid.rows.values() for cell in row)
        text = join_paragraphs(cell for cell in cells if len(cell.split()) >= _SENTENCE_WORDS)
        return Paper(self.path, _shown_name(self.path), text, author, is_sheet=True)


class _Upload:
    def __init__(self) -> None:
        self.files: list[Paper | _Sheet] = []
        self.problems: list[str] = []
        self.unpacked_bytes = 0

    @contextmanager
    def noting_problems(self) -> Iterator[None]:
        try:
            yield
        except TooManyEssaysError:
            raise
        except UnreadableFileError as error:
            self.problems.append(str(error))

    def add(self, path: PurePosixPath, data: bytes, author: Author | None, depth: int = 0) -> None:
        name = _shown_name(path)
        kind = kind_of(name, data)
        if kind == "zip":
            self._add_zip(path, data, author, depth)
        elif kind in SHEET_KINDS:
            sheet = _Sheet(path, grids_of(name, data, kind))
            self.files.append(sheet.attached_by(author) if author else sheet)
        else:
            self.files.append(_paper(path, data, kind, author))
        if len(self.files) > MAX_ESSAYS:
            raise TooManyEssaysError(name)

    def _add_zip(self, path: PurePosixPath, data: bytes, owner: Author | None, depth: int) -> None:
        name = _shown_name(path)
        if depth >= _MAX_ZIP_DEPTH:
            raise UnreadableFileError(f"{name} lies inside too many zips, so unzip it first.")
        archive = archives.open_zip(name, data)
        members = archives.members(archive)
        if not members:
            raise UnreadableFileError(f"{name} is an empty zip.")
        if len(members) > MAX_ESSAYS:
            raise TooManyEssaysError(name)
        folder = PurePosixPath(path.stem)  # a download of one folder is named after it
        authors = platforms.platform_authors([folder / inner for inner, _ in members])
        for (inner, member), author in zip(members, authors, strict=True):
            with self.noting_problems():
                shown = _shown_name(inner)
                if _is_bomb(member.file_size, member.compress_size, self.unpacked_bytes):
                    raise UnreadableFileError(
                        f"{shown} in {name} would unpack to far more than any essay "
                        "(a zip bomb, or a huge file), so it was left out."
                    )
                self.unpacked_bytes += member.file_size
                content = archives.unpack(shown, archive, member)
                self.add(path / inner.as_posix().lstrip("/"), content, owner or author, depth + 1)

    def class_set(self, columns: Columns | None) -> ClassSet:
        files = _with_attachments(self.files)
        papers = {place: file for place, file in enumerate(files) if isinstance(file, Paper)}
        if columns and columns.questions:
            self.problems += [
                f"{paper.shown} was left out, as it has no column for each question."
                for paper in papers.values()
            ]
            papers = {}
        essays, left_out = one_essay_each(papers)
        groups = {place: [essay] for place, essay in essays.items()}
        tabs: list[tuple[int, ClassSet]] = []
        for place, file in enumerate(files):
            if isinstance(file, _Sheet):
                with self.noting_problems():
                    found = file.class_sets(columns, tabs[0][1] if tabs else None)
                    tabs += [(place, tab) for tab in found]
                    self.problems += [problem for tab in found for problem in tab.problems]
        in_order = sorted(
            [*groups.items(), *((p, list(t.essays)) for p, t in tabs)], key=itemgetter(0)
        )
        taken = _without_blank_repeats([group for _, group in in_order])
        if not taken:
            raise UnreadableFileError(_one_sentence(self.problems))
        if len(taken) > MAX_ESSAYS:
            raise TooManyEssaysError(taken[-1].origin)
        return (tabs[0][1] if tabs else ClassSet()).model_copy(
            update={"essays": tuple(taken), "problems": (*left_out, *self.problems)}
        )


def _with_attachments(files: list[Paper | _Sheet]) -> list[Paper | _Sheet]:
    """Among loose documents, a sheet that is named like them is one more student's file."""
    loose = [file for file in files if isinstance(file, _Sheet) or not file.author]
    if len({type(file) for file in loose}) < 2:
        return files
    guesses = guess_authors([(file.path, "") for file in loose])
    attached = {file.path for file, guess in zip(loose, guesses, strict=True) if guess.is_sure}
    return [
        file.attached_by(None) if isinstance(file, _Sheet) and file.path in attached else file
        for file in files
    ]


def _without_blank_repeats(sheets: list[list[Submission]]) -> list[Submission]:
    """A sheet of late essays lists the whole class, with blanks for those in the first sheet."""

    def who(essay: Submission) -> tuple[str, ...]:
        return name_key(essay.name), essay.student_id, essay.canvas_id, essay.moodle_id

    wrote_in = {who(e): place for place, sheet in enumerate(sheets) for e in sheet if e.text}
    return [
        essay
        for place, sheet in enumerate(sheets)
        for essay in sheet
        if essay.text or essay.mark or not essay.named or wrote_in.get(who(essay), place) == place
    ]


def _is_bomb(size: int, packed_size: int, unpacked_so_far: int) -> bool:
    # Prose packs to a third of its size, and markup to a tenth or so.
    too_dense = size > MAX_FILE_BYTES / 20 and size > 200 * packed_size
    return too_dense or size > MAX_FILE_BYTES or unpacked_so_far + size > MAX_UNPACKED_BYTES


def _shown_name(path: PurePosixPath) -> str:
    """With its folders inside a zip, since everybody's file may have the same name."""
    zips = [place for place, part in enumerate(path.parts[:-1]) if part.lower().endswith(".zip")]
    return one_line("/".join(path.parts[zips[0] + 1 if zips else -1 :]))


def _paper(path: PurePosixPath, data: bytes, kind: Kind, author: Author | None) -> Paper:
    name = _shown_name(path)
    if author and platforms.is_from_canvas(path, "_link.html"):
        raise UnreadableFileError(f"{name} is only a link, so download the essay that it leads to.")
    if author and platforms.is_from_canvas(path, "_text.html"):
        heading, text = html_heading_and_text(name, decode(name, data))
        student = platforms.with_full_name(author.student, heading)
        return Paper(path, name, text, replace(author, student=student))
    return Paper(path, name, document_text(name, data, kind), author)


def _one_sentence(problems: list[str]) -> str:
    if len(problems) > 1:
        return f"None of the {len(problems)} files could be read: the first, {problems[0]}"
    return problems[0] if problems else "The upload has no essays in it."
