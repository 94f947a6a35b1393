"""Every rubric here is model-written."""

import csv
import io

import docx
import pytest
import typst
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from classroom.importing import UnreadableFileError
from classroom.importing.rubrics import read_pasted_rubric, read_rubric, starter_rubrics

TABLE = [
    ["Criteria", "Excellent (3)", "Fair (2)", "Weak (1)"],
    ["Thesis", "The claim is clear.", "The claim is vague, or narrow.", "There is no claim."],
    ["Use of evidence", "Two apt quotations.", "Some support", "Missing"],
]
LEVELS = [("Excellent", 3), ("Fair", 2), ("Weak", 1)]


def points(scheme):
    return {c.name: [(level.name, level.points) for level in c.levels] for c in scheme.criteria}


def as_csv(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue().encode()


def as_xlsx(rows):
    book, file = Workbook(), io.BytesIO()
    for row in [["Our essay rubric"], [], *rows]:
        book.active.append([None, *row])
    book.save(file)
    return file.getvalue()


def as_docx(*tables, captions=("Persuasive essay rubric",)):
    document, file = docx.Document(), io.BytesIO()
    document.add_table(1, 2).rows[0].cells[0].text = "Name:"
    for caption, rows in zip(captions, tables, strict=True):
        document.add_paragraph(caption)
        table = document.add_table(0, len(rows[0]))
        for row in rows:
            for cell, text in zip(table.add_row().cells, row, strict=True):
                cell.text = text
        total = table.add_row().cells
        total[0].merge(total[-1]).text = "Total: ____ / 6"
    document.save(file)
    return file.getvalue()


def as_pdf(rows):
    cells = ", ".join(f'"{cell}"' for row in rows for cell in row)
    page = "#set page(width: 12cm, height: 3.2cm, margin: 5mm)"  # so it runs over
    return typst.compile(f"{page}\n#table(columns: {len(rows[0])}, {cells})".encode())


def as_html(rows):
    body = "".join("<tr>" + "".join(f"<td><p>{c}</p></td>" for c in row) for row in rows)
    return f"<h1>Rubric</h1><table><tr><th colspan=4>Levels</th></tr>{body}</table>".encode()


def as_markdown(rows):
    lines = [rows[0], ["---"] * len(rows[0]), *rows[1:]]
    return "\n".join("| " + " | ".join(row) + " |" for row in lines).encode()


WRITERS = {
    "csv": as_csv,
    "txt": lambda rows: as_csv(rows, "\t"),
    "xlsx": as_xlsx,
    "docx": as_docx,
    "pdf": as_pdf,
    "html": as_html,
    "md": as_markdown,
}


@pytest.mark.parametrize("ending", WRITERS)
@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize("rising", [False, True])
def test_a_table_reads_the_same_in_any_file_and_any_way_round(ending, turned, rising):
    rows = [[row[0], *row[:0:-1]] for row in TABLE] if rising else TABLE
    rows = list(zip(*rows, strict=True)) if turned else rows
    scheme = read_rubric(f"Our_rubric.{ending}", WRITERS[ending](rows))
    assert scheme.title == "Our rubric"
    assert points(scheme) == {"Thesis": LEVELS, "Use of evidence": LEVELS}
    assert [[level.descriptor for level in c.levels] for c in scheme.criteria] == [
        row[1:] for row in TABLE[1:]
    ]


def named(*pairs):
    return list(zip(pairs[::2], pairs[1::2], strict=True))


PASTED = {
    "names without points": (
        "\tBeginning\tApproaching\tMeets standard\nIdeas\ta b\tc d\te f",
        {"Ideas": named("Meets standard", 3, "Approaching", 2, "Beginning", 1)},
    ),
    "a school's own names": (
        "Criteria\tSeed\tSprout\tTree\nIdeas\tNo ideas\tTwo ideas\tRich ideas",
        {"Ideas": named("Tree", 3, "Sprout", 2, "Seed", 1)},
    ),
    "a school's own names, down the side": (
        "Level\tIdeas\tVoice\nTree\tRich ideas\tLively\nSeed\tNo ideas\tNot heard",
        {name: named("Tree", 2, "Seed", 1) for name in ("Ideas", "Voice")},
    ),
    "points on a second line": (
        "Category\tGood\tPoor\n\t10\t2,5\nIdeas\ta b\tc d",
        {"Ideas": named("Good", 10, "Poor", 2.5)},
    ),
    "names on a second line": (
        "Category\t4\t1\n\tGood\tPoor\nIdeas\ta b\tc d",
        {"Ideas": named("Good", 4, "Poor", 1)},
    ),
    "points in the cells": (
        "Criteria\tGood\tPoor\nIdeas\tRich (10 pts)\tThin (4 pts)\nVoice\t5 pts: Lively\t0 pts: Flat",
        {"Ideas": named("Good", 10, "Poor", 4), "Voice": named("Good", 5, "Poor", 0)},
    ),
    "points under each row": (
        "Criteria\tGood\tPoor\nIdeas\tRich\tThin\n\t10\t4\nVoice\tLively\tFlat\n\t5\t0",
        {"Ideas": named("Good", 10, "Poor", 4), "Voice": named("Good", 5, "Poor", 0)},
    ),
    "only points in the cells": (
        "Criteria\tGood\tPoor\nIdeas\t10\t4\nVoice\t5\t0",
        {"Ideas": named("Good", 10, "Poor", 4), "Voice": named("Good", 5, "Poor", 0)},
    ),
    "weights in headings": (
        "Criteria\t4\t1\n1. Ideas (x2)\ta b\tc d\n2. Voice (20 points)\ta b\tc d",
        {"Ideas": named("4", 8, "1", 2), "Voice": named("4", 20, "1", 5)},
    ),
    "a column of weights, and room for notes": (
        "Criteria,Weight,Level 2,Level 1,Score,Comments\nIdeas,75%,a b,c d,,\nVoice,25%,a b,c d,,",
        {
            "Ideas": named("Level 2", 75, "Level 1", 37.5),
            "Voice": named("Level 2", 25, "Level 1", 12.5),
        },
    ),
    "a row that is worth less, and one with no words": (
        "Criteria\t3\t2\t1\nPART ONE\nIdeas\ta b\tc d\te f\nSpelling\t\tc d\te f\nCreativity\nTotal",
        {
            "Ideas": named("3", 3, "2", 2, "1", 1),
            "Spelling": named("2", 2, "1", 1),
            "Creativity": named("3", 3, "2", 2, "1", 1),
        },
    ),
    "a lost corner": ("2\t1\nIdeas\ta b\tc d", {"Ideas": named("2", 2, "1", 1)}),
    "criteria in a later column, beside a column of codes": (
        "Code,Criteria,3 Essays at this level:,2,1\nW.1,Ideas,a b,c d,e f",
        {"Ideas": named("3", 3, "2", 2, "1", 1)},
    ),
    "a column of points for each level": (
        "Criteria\tGood\tPoints\tPoor\tPoints\nIdeas\tRich.\t10\tThin.\t4",
        {"Ideas": named("Good", 10, "Poor", 4)},
    ),
    "other levels further down": (
        "Score\t3\t2\t1\nIdeas\ta b\tc d\te f\nScore\t1\t0\nSpelling\ta b\tc d",
        {"Ideas": named("3", 3, "2", 2, "1", 1), "Spelling": named("1", 1, "0", 0)},
    ),
    "two columns under headings": (
        "Criterion A: Ideas\nLevel\tDescriptor\n0\tNot met.\n1–2\tIt is thin.\n"
        "Criterion B: Voice\nLevel\tDescriptor\n0\tNot met.\n1–2\tIt is flat.",
        {name: named("1–2", 2, "0", 0) for name in ("Ideas", "Voice")},
    ),
    "a list with as many commas on each line": (
        "2: It is clear, strong, and complete.\n1: It is thin, weak, and incomplete.",
        {"Overall": named("2", 2, "1", 1)},
    ),
    "a criterion a line": (
        "Ideas: 3 = rich; 2 = fine; 1 = thin\nVoice: 3 = lively; 2 = fine; 1 = flat",
        {name: named("3", 3, "2", 2, "1", 1) for name in ("Ideas", "Voice")},
    ),
    "a level a row": (
        "Criterion,Level,Points,Descriptor\nIdeas,Good,5,a b\n,Poor,1,c d\nVoice,Top,2,e\nVoice,Low,0,f",
        {"Ideas": named("Good", 5, "Poor", 1), "Voice": named("Top", 2, "Low", 0)},
    ),
    "Canvas's file": (
        "Rubric Name,Criteria Name,Criteria Description,Criteria Enable Range,Rating Name,"
        "Rating Description,Rating Points,Rating Name,Rating Description,Rating Points\n"
        "Essay,Ideas,What it says,false,Full Marks,a b,5,No Marks,c d,0",
        {"Ideas": named("Full Marks", 5, "No Marks", 0)},
    ),
    "Canvas's page": (
        'Criteria\tRatings\t\tPts\nIdeas\t"5 pts\nFull Marks\nRich ideas."\t"0 pts\nNo Marks"\t5 pts',
        {"Ideas": named("Full Marks", 5, "No Marks", 0)},
    ),
    "blocks": (
        "Ideas\t\t\nWhat it says\t\t\n\t5\t1\n\tGood\tPoor\n\ta b\tc d\nVoice\t\t\n\t2\t0\n\tYes\tNo",
        {"Ideas": named("Good", 5, "Poor", 1), "Voice": named("Yes", 2, "No", 0)},
    ),
    "a cell a line": (
        "Criteria\nGood\nPoor\nIdeas\nThey are rich.\nThey are thin.\nVoice\nIt is lively.\nIt is flat.",
        {name: named("Good", 2, "Poor", 1) for name in ("Ideas", "Voice")},
    ),
    "a holistic table": (
        "Score\tDescription\n2\tIt is right.\n1\tPart is right.\n0\tIt is wrong.",
        {"Overall": named("2", 2, "1", 1, "0", 0)},
    ),
    "a holistic table with criteria for descriptors": (
        "Score\tCriteria\n2\tIt is right.\n1\tPart is right.",
        {"Overall": named("2", 2, "1", 1)},
    ),
    "a holistic table across": (
        "A\tB\tC\nIt is right.\tPart is right.\tIt is wrong.",
        {"Overall": named("A", 3, "B", 2, "C", 1)},
    ),
    "a holistic list": (
        "Read each essay twice, on a scale of 1 to 3.\n\nSCORE OF 3: It is clear,\nand full.\n"
        "SCORE OF 2: It has\n2 reasons or more.\nSCORE OF 1: It is thin.",
        {"Overall": named("Score of 3", 3, "Score of 2", 2, "Score of 1", 1)},
    ),
    "a list with names and bullets": (
        "4 - Exemplary\n• Clear claim\n• Strong support\n2 - Developing\n• Some support\n• Weak ending",
        {"Overall": named("Exemplary", 4, "Developing", 2)},
    ),
    "a list of ranges": (
        "A (90-100): It is clear.\nB (80–89): It is sound.\nF (0-79): It is thin.",
        {"Overall": named("A", 100, "B", 89, "F", 79)},
    ),
    "lists under headings": (
        "Essay rubric\nIdeas (x2)\n2: Rich.\n1: Thin.\n\nVoice\nIs it the writer's?\n2: Lively.\n1: Flat.",
        {"Ideas": named("2", 4, "1", 2), "Voice": named("2", 2, "1", 1)},
    ),
    "lists under numbered headings": (
        "1. Ideas\n- Good: Rich.\n- Poor: Thin.\n2. Voice\n- Good: Lively.\n- Poor: Flat.",
        {name: named("Good", 2, "Poor", 1) for name in ("Ideas", "Voice")},
    ),
    "numbered lists under numbered headings": (
        "1. Ideas\n3 - Rich.\n2 - Fine.\n1 - Thin.\n2. Voice\n3 - Lively.\n2 - Fine.\n1 - Flat.",
        {name: named("3", 3, "2", 2, "1", 1) for name in ("Ideas", "Voice")},
    ),
}


@pytest.mark.parametrize("layout", PASTED)
def test_pasted_layouts(layout):
    text, expected = PASTED[layout]
    assert points(read_pasted_rubric(text)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Thesis (8 points): It takes a side.\nTitle - 1 pt\nTotal: 9 points",
        "Criteria\tPoints\tDescription\nThesis\t8\tIt takes a side.\nTitle\t1\t\nTotal\t9\t",
    ],
)
def test_a_row_with_points_and_no_levels_is_marked_in_steps(text):
    thesis, title = read_pasted_rubric(text).criteria
    assert [level.points for level in thesis.levels] == [8, 6, 4, 2, 0]
    assert (thesis.name, thesis.about.rstrip(".")) == ("Thesis", "It takes a side")
    assert [level.points for level in title.levels] == [1, 0]


def test_a_range_keeps_both_ends():
    best = read_pasted_rubric(PASTED["a list of ranges"][0]).criteria[0].levels[0]
    assert (best.least, best.points, best.descriptor) == (90, 100, "It is clear.")


def test_each_criterion_may_have_a_table_of_its_own():
    rows = [["Level", "Descriptor"], ["Good", "It is rich."], ["Poor", "It is thin."]]
    scheme = read_rubric("a.docx", as_docx(rows, rows, captions=("Ideas (x2)", "Voice")))
    assert points(scheme) == {
        "Ideas": named("Good", 4, "Poor", 2),
        "Voice": named("Good", 2, "Poor", 1),
    }


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "does not read as a rubric"),
        ("School should start later. First, we are tired.\nSecond, it is dark.", "does not read"),
        ("Name,Score,Essay\nAna,4,I agree with it.\nBen,3,I do not agree.", "does not read"),
        ("Criteria,4,1\nIdeas,a b,c d\nIdeas,e f,g h", "two criteria called “Ideas”"),
        ("Criteria,Good (4),Poor\nIdeas,a b,c d", "points to only some levels under “Ideas”"),
        ("Criteria,Good (4),Poor (-1)\nIdeas,a b,c d", "not from 0"),
        ("Criteria,Weight,2,1\nIdeas,2,a b,c d\nVoice,?,a b,c d", "no weight for “Voice”"),
        ("word " * 50_000, "far more than any rubric"),
    ],
    ids=range(8),
)
def test_what_is_not_a_rubric_is_refused_with_the_cause(text, why):
    with pytest.raises(UnreadableFileError, match=why):
        read_pasted_rubric(text)


CELLS = ["", "4", "0", "Good", "Poor (1)", "Criteria", "Level", "Points", "Weight", "Description"]
CELLS += ["Ideas (x2)", "It is clear.", "3: Fine", "N/A", "Total", "Rating Name", "(5)", "-"]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.lists(st.lists(st.sampled_from(CELLS), max_size=5), max_size=6),
    st.sampled_from(["\t", ",", "\n", " "]),
)
def test_any_text_is_read_or_refused(rows, between):
    try:
        scheme = read_pasted_rubric("\n".join(map(between.join, rows)))
    except UnreadableFileError:
        return
    for criterion in scheme.criteria:
        assert criterion.name
        assert criterion.most == max(level.points for level in criterion.levels) > 0


def test_the_starters_describe_every_level():
    starters = starter_rubrics()
    assert len(starters) == 5
    assert all(level.descriptor for s in starters for c in s.criteria for level in c.levels)


@pytest.mark.parametrize(
    "rows",
    [
        [["Concerns", "Criteria", "Advanced"], ["", "Thesis: It takes a side.", ""], ["", "Voice: It sounds like you.", ""]],
        [["Criteria", "Proficient", "Comments"], ["Thesis", "It takes a side", ""], ["Voice", "It sounds like you", ""]],
    ],
    ids=["between two margins", "beside its name"],
)  # fmt: skip
def test_a_single_point_rubric_gets_a_level_on_each_side_of_its_standard(rows):
    levels = [("Exceeds", 3), ("Meets", 2), ("Not yet", 1)]
    for scheme in (read_rubric("r.docx", as_docx(rows)), read_rubric("r.csv", as_csv(rows))):
        assert points(scheme) == {"Thesis": levels, "Voice": levels}
        assert scheme.criteria[0].level("Meets").descriptor == "It takes a side"
