"""Gathers an upload's sheets, documents and zips into one class set."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import PurePosixPath

from classroom.importing import archives, authors
from classroom.importing.columns import guess_columns
from classroom.importing.formats import Kind, document_text, first_grid, grids_of, kind_of
from classroom.importing.html import html_heading_and_text
from classroom.importing.limits import MAX_ESSAYS, MAX_FILE_BYTES, MAX_UNPACKED_BYTES
from classroom.importing.sheets import label_of, read_sheet, students
from classroom.importing.tables import find_table
from classroom.importing.text import decode, one_line
from classroom.importing.uploads import (
    ClassSet,
    Columns,
    Student,
    Submission,
    TooManyEssaysError,
    UnreadableFileError,
)

_MAX_ZIP_DEPTH = 3


def read_files(files: Sequence[tuple[str, bytes]], columns: Columns | None = None) -> ClassSet:
    """Raises UnreadableFileError if no essay at all could be read, or there are too many."""
    upload = _Upload(columns)
    for name, data in files:
        path = archives.as_path(name)
        if len(files) == 1 or not archives.is_clutter(path):
            with upload.noting_problems():
                upload.add(path, data)
    return upload.class_set()


def read_roster(name: str, data: bytes) -> tuple[Student, ...]:
    table = find_table(name, first_grid(name, data))
    found = students(table, guess_columns(table, essay=None)).values()
    if not found:
        raise UnreadableFileError(
            f"{name} has no column of students, so head that column “Name” or “Email”."
        )
    return tuple(
        each.model_copy(update={"name": label_of(each) or f"Participant {each.moodle_id}"})
        for each in found
    )


def read_document(name: str, data: bytes) -> str:
    if text := document_text(name, data, kind_of(name, data)):
        return text
    raise UnreadableFileError(f"{name} has no text in it.")


class _Upload:
    def __init__(self, columns: Columns | None) -> None:
        self.columns = columns
        self.essays: list[Submission] = []
        self.problems: list[str] = []
        self.first_sheet: ClassSet | None = None
        self.loose: dict[int, PurePosixPath] = {}  # essays that can be named only side by side
        self.by_author: dict[tuple[str, str], int] = {}
        self.unpacked_bytes = 0

    @contextmanager
    def noting_problems(self) -> Iterator[None]:
        try:
            yield
        except TooManyEssaysError:
            raise
        except UnreadableFileError as error:
            self.problems.append(str(error))

    def add(self, path: PurePosixPath, data: bytes, depth: int = 0) -> None:
        name = _shown_name(path)
        kind = kind_of(name, data)
        author = authors.platform_author(path)
        if kind == "zip":
            self._add_zip(path, data, depth)
        elif kind in ("csv", "xlsx"):
            self._add_sheet(name, read_sheet(name, grids_of(name, data, kind), self.columns))
        elif author:
            self._add_submission(_submission(path, data, kind, author))
        else:
            self.essays.append(Submission(text=document_text(name, data, kind), origin=name))
            self.loose[len(self.essays) - 1] = path
        if len(self.essays) > MAX_ESSAYS:
            raise TooManyEssaysError(name)

    def _add_sheet(self, name: str, sheet: ClassSet) -> None:
        self.first_sheet = self.first_sheet or sheet
        # A preview asks about the first sheet's columns only.
        if sheet.essay_choices and set(sheet.essay_choices) != set(self.first_sheet.essay_choices):
            raise UnreadableFileError(
                f"Several columns of {name} hold essays, so bring it in alone and choose one."
            )
        self.essays += sheet.essays
        self.problems += sheet.problems

    def _add_zip(self, path: PurePosixPath, data: bytes, depth: int) -> None:
        name = _shown_name(path)
        if depth >= _MAX_ZIP_DEPTH:
            raise UnreadableFileError(f"{name} lies inside too many zips, so unzip it first.")
        archive = archives.open_zip(name, data)
        members = archives.members(archive)
        if not members:
            raise UnreadableFileError(f"{name} is an empty zip.")
        if len(members) > MAX_ESSAYS:
            raise TooManyEssaysError(name)
        for inner, member in members:
            with self.noting_problems():
                shown = _shown_name(inner)
                if _is_bomb(member.file_size, member.compress_size, self.unpacked_bytes):
                    raise UnreadableFileError(
                        f"{shown} in {name} would unpack to far more than any essay "
                        "(a zip bomb, or a huge file), so it was left out."
                    )
                self.unpacked_bytes += member.file_size
                self.add(path / inner, archives.unpack(shown, archive, member), depth + 1)

    def _add_submission(self, essay: Submission) -> None:
        """A student can hand in several files, such as an essay and its sources."""
        place = self.by_author.setdefault((essay.canvas_id, essay.moodle_id), len(self.essays))
        if place == len(self.essays):
            self.essays.append(essay)
            return
        shorter, longer = sorted((self.essays[place], essay), key=lambda each: len(each.text))
        self.essays[place] = longer
        if shorter.text:
            self.problems.append(
                f"{shorter.origin} was left out, as {longer.name} also handed in the longer "
                f"{longer.origin}."
            )

    def class_set(self) -> ClassSet:
        if not self.essays:
            raise UnreadableFileError(_one_sentence(self.problems))
        names = authors.loose_names(list(self.loose.values()))
        for place, name in zip(self.loose, names, strict=True):
            self.essays[place] = self.essays[place].model_copy(update={"name": name})
        return (self.first_sheet or ClassSet()).model_copy(
            update={"essays": tuple(self.essays), "problems": tuple(self.problems)}
        )


def _is_bomb(size: int, packed_size: int, unpacked_so_far: int) -> bool:
    # Prose packs to a third of its size, and markup to a tenth or so.
    too_dense = size > MAX_FILE_BYTES / 20 and size > 200 * packed_size
    return too_dense or size > MAX_FILE_BYTES or unpacked_so_far + size > MAX_UNPACKED_BYTES


def _shown_name(path: PurePosixPath) -> str:
    """Moodle gives everybody's file the same name, in a folder that says whose it is."""
    in_own_folder = "_assignsubmission_" in path.parent.name
    return one_line(f"{path.parent.name}/{path.name}" if in_own_folder else path.name)


def _submission(path: PurePosixPath, data: bytes, kind: Kind, author: Student) -> Submission:
    name = _shown_name(path)
    if authors.is_canvas_link(path):
        raise UnreadableFileError(f"{name} is only a link, so download the essay that it leads to.")
    if authors.is_typed_into_canvas(path):
        heading, text = html_heading_and_text(decode(name, data))
        author = authors.with_full_name(author, heading)
    else:
        text = document_text(name, data, kind)
    return Submission(**author.model_dump(), text=text, origin=name)


def _one_sentence(problems: list[str]) -> str:
    if len(problems) > 1:
        return f"None of the {len(problems)} files could be read: the first, {problems[0]}"
    return problems[0] if problems else "The upload has no essays in it."
