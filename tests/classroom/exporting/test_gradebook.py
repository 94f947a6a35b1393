import csv
import io

import pytest

from classroom.exporting.contents import Grade
from classroom.exporting.gradebook import assignment_columns, fill_gradebook
from classroom.importing import UnreadableFileError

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


def fill(sheet, *grades, title="essay", **options):
    return fill_gradebook("book.csv", sheet.encode(), grades, title=title, **options)


def test_canvas_gets_the_percent_of_its_own_maximum_and_nothing_else_changes():
    filled = fill(CANVAS, grade(name="jose pena"), grade(name="leesam", canvas_id="33"))
    expected = cells(CANVAS)
    expected[3][6] = expected[5][6] = "16.6"
    assert cells(filled.data.decode()) == expected
    assert (filled.column, filled.filled, filled.ungraded) == ("Essay (12)", 2, ("Sam Lee",))


def test_a_column_on_the_teachers_scale_gets_the_points():
    assert assignment_columns("book.csv", CANVAS.encode()) == ["Quiz (11)", "Essay (12)"]
    filled = fill(CANVAS, grade(name="Sam Lee", student_id="9"), column="Quiz (11)")
    assert cells(filled.data.decode())[5][5] == "3.5"


def test_a_new_column_stands_before_the_totals():
    rows = cells(fill(CANVAS, grade(email="JOSE@x.org"), title="=Sleep (1)").data.decode())
    assert [row.pop(7) for row in rows] == ["'=Sleep (1) essay", "", "6", "3.5", "", ""]
    assert rows == cells(CANVAS)


@pytest.mark.parametrize(
    "who",
    [
        {"name": "Sam Lee"},
        {"name": "José Peña", "canvas_id": "77"},
        {"name": "José Peña", "student_id": "555"},
        {"name": "Ana Wu", "student_id": "007"},
    ],
)
def test_a_doubtful_match_is_reported_and_not_written(who):
    filled = fill(CANVAS, grade(**who))
    assert (filled.unmatched, cells(filled.data.decode())) == ((who["name"],), cells(CANVAS))


def test_moodle_keeps_its_separator_decimal_mark_and_comments():
    filled = fill(MOODLE, *(grade(moodle_id=n, comment="=1 <b>") for n in ("41", "42")))
    expected = cells(MOODLE, ";")
    expected[1][3] = expected[2][3] = "41,5"
    expected[1][6] = "<p>=1 &lt;b&gt;</p>"
    assert cells(filled.data.decode(), ";") == expected


def test_another_sheet_is_refused():
    with pytest.raises(UnreadableFileError, match="neither"):
        fill("Name,Grade\nAna,\n")
