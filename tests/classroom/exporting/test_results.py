import csv
import io

from openpyxl import load_workbook

from classroom.exporting.contents import Result
from classroom.exporting.results import results_csv, results_xlsx
from scoring.feedback import Feedback, Score

FEEDBACK = Feedback(
    text="Text.",
    model_version="1",
    word_count=1,
    overall=Score(score=3.456, low=3, high=4, baseline=3.456, reasons=()),
)
RESULTS = [
    Result(name="=SUM(A1)", student_id="007", feedback=FEEDBACK, overall=3.456, comment="-a\x07"),
    Result(name="José", feedback=FEEDBACK, overall=5, traits={"content": 2.5}, grade="A"),
    Result(name="Absent"),
]


def test_csv():
    drafted, changed, absent = csv.DictReader(io.StringIO(results_csv(RESULTS).decode("utf-8-sig")))
    assert (drafted["student"], drafted["student_id"]) == ("'=SUM(A1)", "007")
    assert (drafted["overall"], drafted["overall_low"]) == ("3.46", "3.0")
    assert (changed["student"], changed["content"], changed["overall_low"]) == ("José", "2.5", "")
    assert [cell for cell in absent.values() if cell] == ["Absent"]


def test_xlsx_holds_text_and_numbers_and_no_formula():
    sheet = load_workbook(io.BytesIO(results_xlsx(RESULTS))).active
    first = {heading.value: cell.value for heading, cell in zip(sheet[1], sheet[2], strict=True)}
    assert (first["student"], first["student_id"], first["overall"]) == ("=SUM(A1)", "007", 3.46)
    assert {cell.data_type for row in sheet for cell in row} == {"s", "n"}


def test_grades_on_the_teachers_scale_are_numbers_in_xlsx():
    results = [
        Result(name="A\ufffe\uffff", student_id="12", grade="84%", trait_grades={"content": "79%"}),
        Result(name="B", grade="3.0"),
        Result(name="C", grade="B+", trait_grades={"content": "A-"}),
    ]
    headers, *rows = load_workbook(io.BytesIO(results_xlsx(results))).active.values
    wanted = [headers.index(name) for name in ("student", "student_id", "grade", "content_grade")]
    assert [[row[place] for place in wanted] for row in rows] == [
        ["A", "12", 84, 79],
        ["B", None, 3, None],
        ["C", None, "B+", "A-"],
    ]
    assert "content_grade" not in results_csv(RESULTS).decode()
