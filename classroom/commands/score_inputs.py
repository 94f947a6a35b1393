"""Reads what `marginote score` was given, before any model loads."""

import argparse
import sys
from pathlib import Path

from pydantic import ValidationError

from classroom.commands.output import check_writable
from classroom.errors import RefusedError
from classroom.importing import ClassSet, Columns, read_document, read_files
from classroom.importing.formats import check_file_size
from classroom.importing.headers import is_called
from classroom.importing.rubrics import read_rubric
from classroom.importing.text import tidy
from classroom.marking.linking import with_suggested_links
from classroom.scales import Scale, ScaleKind
from classroom.schemes import MarkScheme
from scoring.feedback import MAX_ESSAY_WORDS, Task
from scoring.text.words import WORD, plain


class BadInputError(Exception):
    """Its message is one sentence."""


def load(path: Path) -> tuple[str, bytes]:
    if path.is_dir():
        raise BadInputError(f"{path} is a folder, so zip it or name the files in it.")
    try:
        check_file_size(path.name, path.stat().st_size)
        return path.as_posix(), path.read_bytes()
    except OSError as error:
        raise BadInputError(f"{path} cannot be opened: {error.strerror}.") from error


def read_task(args: argparse.Namespace, prompt: str, model_answer: str) -> Task:
    if not tidy(prompt):
        raise BadInputError("--prompt is blank, so give the question that the class answered.")
    if args.words is not None and not 1 <= args.words <= MAX_ESSAY_WORDS:
        raise BadInputError(f"--words must be from 1 to {MAX_ESSAY_WORDS:,}.")
    listed = read_document(*load(args.word_list)) if args.word_list else ""
    try:
        return Task(
            prompt=tidy(prompt),
            model_answer=tidy(model_answer),
            source=read_document(*load(args.source)) if args.source else "",
            grade=args.grade,
            language=args.language,
            text_type=args.text_type,
            words=args.words,
            known_words=tuple(WORD.findall(plain(listed))),
        )
    except ValidationError as error:
        first = error.errors()[0]
        option = str(first["loc"][0]).replace("_", "-")
        limit = first["ctx"]["max_length"]
        raise BadInputError(f"--{option} is past the limit of {limit:,} characters.") from error


def read_scheme(args: argparse.Namespace, task: Task) -> MarkScheme | None:
    if args.rubric is None:
        return None
    return with_suggested_links(read_rubric(*load(args.rubric)), task)


def read_class(args: argparse.Namespace) -> ClassSet:
    files = [load(path) for path in args.files]
    named = {"essay": args.essay_column, "mark": args.marks_column}
    chosen = {role: header for role, header in named.items() if header}
    class_set = read_files(files, Columns(**chosen))
    taken = class_set.columns or Columns()
    if args.marks_column and not taken.mark:
        raise BadInputError(_no_column(args.marks_column, class_set))
    if args.essay_column and not is_called(taken.essay or "", args.essay_column):
        raise BadInputError(_no_column(args.essay_column, class_set))
    if not class_set.essay_choices:
        return class_set
    asked = [header for header in class_set.essay_choices if is_called(header, args.prompt)]
    if len(asked) != 1:
        raise BadInputError(
            f"Several columns of {class_set.essays[0].origin} hold essays "
            f"({_listed(class_set.essay_choices)}), so name one with --essay-column, "
            "join some as “A + B”, or score them all with --questions."
        )
    return read_files(files, Columns(**chosen, essay=asked[0]))


def _listed(headers: tuple[str, ...]) -> str:
    return ", ".join(f"“{header}”" for header in headers)


def _no_column(typed: str, class_set: ClassSet) -> str:
    others = f", only {_listed(class_set.headers)}" if class_set.headers else ""
    return f"{class_set.essays[0].origin} has no column “{typed}”{others}."


def read_marks(class_set: ClassSet, args: argparse.Namespace, kind: ScaleKind) -> dict[int, float]:
    """On 1–6, by the essay's position."""
    scale = Scale(kind=kind)
    marks = {}
    for position, essay in enumerate(class_set.essays):
        try:
            if essay.mark.strip("-–— "):
                marks[position] = scale.read(essay.mark).score
        except RefusedError as error:
            raise BadInputError(
                f"In row {essay.row} of {essay.origin}, {str(error).rstrip('.')}, "
                "so correct it or set --marks-scale."
            ) from error
    if args.marks_column and not marks:
        print(f"“{args.marks_column}” holds no marks, so nothing is calibrated.", file=sys.stderr)
    return marks


def check_output(args: argparse.Namespace) -> None:
    """Before the scoring, which can take many minutes."""
    output: Path | None = args.output
    if output is None:
        return
    inputs = [
        p for p in (*args.files, *vars(args).values()) if isinstance(p, Path) and p is not output
    ]
    if output.exists() and any(output.samefile(path) for path in inputs):
        raise BadInputError(f"--output would overwrite {output}, which is also being read.")
    try:
        check_writable(output)
    except OSError as error:
        raise BadInputError(unwritable(output, error)) from error


def unwritable(output: Path, error: OSError) -> str:
    return f"{output} cannot be written: {error.strerror}."
