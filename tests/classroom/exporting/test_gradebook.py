import csv
import io

import pytest

from classroom.exporting.contents import Grade
from classroom.exporting.gradebook import Instructions, assignment_columns, fill_gradebook
from classroom.importing import Student, UnreadableFileError

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (11),Essay (12),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,6.00,20.00,(read only)
"Peña, José",31,007,jose@x.org,P3,EX,,91.5
"Lee, Sam",32,008,sam1@x.org,P3, 5.0,,
"Lee, Sam",33,009,sam2@x.org,P3,,,
"""
MOODLE = """\
Identifier;Full name;Email address;Grade;Maximum Grade;Last modified (grade);Feedback comments
Participant 41;Sam Lee;sam1@x.org;;50,00;-;
Participant 42;Sam Lee;sam2@x.org;;50,00;-;Mine
"""


def grade(**who):
    return Grade(points=3.5, out_of=6, percent=83, **who)


def cells(text, separator=","):
    return list(csv.reader(io.StringIO(text), delimiter=separator))


def fill(sheet, *grades, title="essay", others=(), **told):
    given, told = dict(enumerate(grades)), Instructions(**told)
    return fill_gradebook("book.csv", sheet.encode(), given, title=title, others=others, told=told)


def outcomes(filled):
    return [line.outcome for line in filled.lines]


def test_canvas_gets_the_percent_of_its_own_maximum_and_nothing_else_changes():
    filled = fill(CANVAS, grade(name="jose pena"), grade(name="leesam", canvas_id="33"))
    expected = cells(CANVAS)
    expected[3][6] = expected[5][6] = "16.6"
    assert cells(filled.data.decode()) == expected
    assert (filled.column, filled.filled, outcomes(filled)[1]) == ("Essay (12)", 2, "ungraded")


def test_a_column_on_the_teachers_scale_gets_the_points():
    assert assignment_columns("book.csv", CANVAS.encode()) == ["Quiz (11)", "Essay (12)"]
    filled = fill(CANVAS, grade(name="Sam Lee", student_id="9"), column="Quiz (11)")
    assert cells(filled.data.decode())[5][5] == "3.5"


def test_a_new_column_is_out_of_100_and_stands_before_the_totals():
    rows = cells(fill(CANVAS, grade(email="JOSE@x.org"), title="=Sleep (1)").data.decode())
    assert [row.pop(7) for row in rows] == ["'=Sleep (1) essay", "", "100", "83", "", ""]
    assert rows == cells(CANVAS)


@pytest.mark.parametrize(
    "who",
    [
        {"name": "Sam Lee"},
        {"name": "José Peña", "canvas_id": "77"},
        {"name": "José Peña", "student_id": "555"},
        {"name": "Ana Wu", "student_id": "007"},
        {"name": "José Wu", "student_id": "7"},
    ],
)
def test_a_doubtful_match_is_reported_and_not_written(who):
    filled = fill(CANVAS, grade(**who))
    assert (filled.unmatched, cells(filled.data.decode())) == ((0,), cells(CANVAS))


def test_moodle_keeps_its_separator_decimal_mark_and_comments():
    filled = fill(MOODLE, *(grade(moodle_id=n, comment="=1 <b>") for n in ("41", "42")))
    expected = cells(MOODLE, ";")
    expected[1][3] = expected[2][3] = "41,5"
    expected[1][6] = "<p>=1 &lt;b&gt;</p>"
    assert cells(filled.data.decode(), ";") == expected


def test_another_sheet_is_refused():
    with pytest.raises(UnreadableFileError, match="neither"):
        fill("Name,Grade\nAna,\n")


def test_filled_cells_are_kept_until_the_teacher_says():
    given = grade(name="José Peña"), grade(canvas_id="32")
    kept = fill(CANVAS, *given, column="Quiz (11)")
    assert (kept.data.decode().splitlines(), kept.filled) == (CANVAS.splitlines(), 0)
    assert [(line.before, line.grade) for line in kept.lines[:2]] == [("EX", "3.5"), ("5.0", "3.5")]
    told = fill(CANVAS, *given, column="Quiz (11)", replace={kept.lines[1].number})
    assert outcomes(told) == ["kept", "replaced", "ungraded"]
    assert [row[5] for row in cells(told.data.decode())[3:]] == ["EX", "3.5", ""]
    assert outcomes(fill(told.data.decode(), *given, column="Quiz (11)"))[1] == "same"


def test_the_teacher_pairs_what_is_in_doubt_but_cannot_take_a_sure_row():
    given = grade(name="Sam Lee"), grade(name="José Peña"), grade(name="Pepe")
    jose, _, sam = (line.number for line in fill(CANVAS, *given).lines)
    filled = fill(CANVAS, *given, pairs={0: sam, 2: jose})
    assert [line.student for line in filled.lines] == [1, None, 0]


def test_a_namesake_with_no_grade_puts_a_name_in_doubt():
    filled = fill(CANVAS, grade(name="José Peña"), others=[Student(name="Jose Pena")])
    assert (filled.filled, filled.unmatched) == (0, (0,))


@pytest.mark.parametrize(
    ("name", "rows"), [("Group 1", 0), ("Team Lee", 0), ("Ana Wu", 0), ("Lee Sam", 1)]
)
def test_a_moodle_id_counts_only_with_the_participants_name(name, rows):
    assert fill(MOODLE, grade(name=name, moodle_id="41")).filled == rows


@pytest.mark.parametrize("separator", ",;")
def test_canvas_gets_no_needless_quotes(separator):
    sheet = "\ufeff" + CANVAS.replace(", ", " ").replace('"', "").replace(",", separator)
    text = fill(sheet, grade(canvas_id="31"), title="New").data.decode()
    assert text.startswith("\ufeffStudent")
    assert '"' not in text


@pytest.mark.parametrize("assignment", [("Quiz (11),", "5,", ","), ("", "", "")])
def test_a_new_column_is_one_that_canvas_reads(assignment):
    header, maximum, blank = assignment
    sheet = (
        f"Student,ID,SIS User ID,Section,Notes,{header}Essays Current Score,Override Score\n"
        f"Points Possible,,,,(read only),{maximum}(read only),\n"
        f"Ana Wu,31,7,P3,,{blank},\n"
    )
    rows = cells(fill(sheet, grade(name="Ana Wu"), title="Final Grade 9 Essay").data.decode())
    assert [row[-3] for row in rows] == ["Final-Grade 9 Essay", "100", "83"]
