import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from classroom.importing import Columns, UnreadableFileError, read_files, read_roster

ONE = 'School should start later, because we are tired; we all are.\n\nShe said "no" — I don’t.'
TWO = "It should not change, since buses and jobs depend on the time when we finish."
QUESTION = "Should school start later? Explain, with reasons."
ROWS = [["Name", "Student ID", "Essay"], ["José Peña", "007", ONE], ["NA", "012", TWO]]
EXPECTED = [("José Peña", "007", ONE), ("NA", "012", TWO)]


def read(data, name="class.csv", columns=None):
    return read_files([(name, data)], columns)


def people(class_set):
    return [(essay.name, essay.student_id, essay.text) for essay in class_set.essays]


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_any_separator_and_encoding(make, separator, encoding):
    rows = [["Essay 1, period 3"], [], ROWS[0], ROWS[1], ["", "", ""], ROWS[2]]
    assert people(read(make.csv(rows, separator, encoding))) == EXPECTED


@pytest.mark.parametrize(
    "top",
    [
        [["NAME", "studentId", "FULL_TEXT"]],
        [["What is your name?", "Student #", QUESTION]],
        [["Teacher:", "Ms Okoro"], ["Prompt:", ONE * 3], ["Pupil", "ID", "My work"]],
        [["Name:", "Ms Okoro"], ["Student", "ID number", "Final draft"]],
        [["Name", "ID", "Reading response"]],
        [["Name", "ID", "Response to the prompt (300)"]],
        [],
    ],
)
def test_any_header_or_none(make, top):
    class_set = read(make.csv([*top, *ROWS[1:]]))
    assert (people(class_set), class_set.problems) == (EXPECTED, ())


def test_a_header_in_unknown_words_is_taken_and_reported(make):
    class_set = read(
        make.csv([["Classe :", "3e"], ["Nom", "Rédaction"], ["Ana Lee", ONE], ["Bo Wu", TWO]], ";")
    )
    assert people(class_set) == [("Ana Lee", "", ONE), ("Bo Wu", "", TWO)]
    assert "Row 2" in class_set.problems[0]


@pytest.mark.parametrize("top", [[], [["Essay"]], [["Period 3"], ["Essay"]]])
def test_essays_with_no_names(make, top):
    essays = read(make.csv([*top, [ONE], [TWO]])).essays
    assert [(essay.text, essay.named) for essay in essays] == [(ONE, False), (TWO, False)]
    assert essays[0].name == f"Row {len(top) + 1}"


def test_unquoted_commas_in_a_single_column_cut_nothing():
    assert [essay.text for essay in read(f"Essay\n{TWO}\n{TWO}!\n".encode()).essays] == [
        TWO,
        f"{TWO}!",
    ]


def test_split_names_namesakes_and_blank_essays_survive(make):
    rows = [["Last name", "First name", "Essay"], ["Lee", "Sam", ONE], ["Lee", "Sam", ""]]
    assert people(read(make.csv(rows))) == [("Sam Lee", "", ONE), ("Sam Lee", "", "")]


def test_a_sheet_saved_as_text(make):
    assert people(read(make.csv(ROWS, "\t", "utf-16"), "class.txt")) == EXPECTED


def test_tabs_with_unescaped_quotation_marks():
    text = '"Sleep," she said, "matters."'
    assert people(read(f"Name\tEssay\nAna\t{text}\n".encode(), "a.tsv")) == [("Ana", "", text)]


def test_a_prompt_or_feedback_column_is_not_the_essay(make):
    rows = [["Name", "Prompt", "Essay title", "Work", "Teacher feedback"]]
    rows += [["Ana", QUESTION, "Sleep", ONE, ONE * 3], ["Bo", QUESTION, "Jobs", TWO, TWO * 3]]
    class_set = read(make.csv(rows))
    assert (class_set.columns.essay, class_set.essay_choices) == ("Work", ())
    assert class_set.suggested_prompt == QUESTION


@pytest.mark.parametrize("header", [QUESTION, "Work"])
def test_students_who_hand_in_the_same_text(make, header):
    data = make.csv([["Name", header], ["Ana", ONE], ["Bo", ONE]])
    assert people(read(data, "class_101_2026_essays.csv")) == [("Ana", "", ONE), ("Bo", "", ONE)]


def test_a_short_answer_beats_its_long_question(make):
    data = make.csv([["Name", "Question 1", "Response 1"], ["Ana", ONE, "No."]])
    assert people(read(data)) == [("Ana", "", "No.")]


def test_two_essay_columns_ask_and_the_choice_is_obeyed(make):
    data = make.csv([["Name", "Draft 1", "Draft 2"], ["Ana", ONE, TWO]])
    assert set(read(data).essay_choices) == {"Draft 1", "Draft 2"}
    chosen = read(data, columns=Columns(essay="Draft 2"))
    assert (people(chosen), chosen.essay_choices) == ([("Ana", "", TWO)], ())
    assert not read(data, columns=Columns(name=None)).essays[0].named


def test_zipped_google_form(make):
    sheet = make.csv([["Timestamp", "Username", QUESTION], ["2026/10/01", "ana@x.org", ONE]])
    class_set = read(make.zip({"Form.csv": sheet}), "Form.csv.zip")
    assert (class_set.essays[0].email, people(class_set)) == ("ana@x.org", [("ana@x.org", "", ONE)])
    assert class_set.suggested_prompt == QUESTION


def test_microsoft_form_with_blank_names(make):
    header = ["ID", "Start time", "Completion time", "Email", "Name", "Your name", QUESTION]
    header += [f"Points - {QUESTION}", f"Feedback - {QUESTION}"]
    row = [1, "1/1/26", "1/1/26", "anonymous", None, "Ana Lee", ONE, 3, ONE * 2]
    class_set = read(make.xlsx([header, row]), "form.xlsx")
    assert (people(class_set), class_set.essays[0].email) == ([("Ana Lee", "", ONE)], "")


def test_canvas_quiz_takes_the_latest_attempt_with_writing(make):
    header = ["name", "id", "sis_id", "section", "section_id", "submitted", "attempt"]
    header += ["11: Pick one", "1.0", f"12: {QUESTION}", "1.0", "n correct", "n incorrect", "score"]

    def row(name, user, attempt, text):
        return [name, user, f"0{user}", "P3", 5, "2026", attempt, "Yes", 1, text, 0, 1, 0, 1]

    rows = [
        row("Ana", 1, 3, ""),
        row("Ana", 1, 2, ONE),
        row("Ana", 1, 1, TWO),
        row("Ana", 2, 1, TWO),
    ]
    class_set = read(make.csv([header, *rows]))
    assert people(class_set) == [("Ana", "01", ONE), ("Ana", "02", TWO)]
    assert [essay.canvas_id for essay in class_set.essays] == ["1", "2"]
    assert class_set.suggested_prompt == QUESTION
    assert "2 other attempts" in class_set.problems[0]


def test_moodle_quiz(make):
    header = ["Surname", "First name", "Email address", "State", "Started on", "Grade/2.00"]
    rows = [
        [*header, "Question 1", "Response 1"],
        ["Lee", "Ana", "a@x.org", "Finished", "1 May 2026", "Not yet graded", QUESTION, ONE],
        ["Wu", "Bo", "b@x.org", "Finished", "2 May 2026", "0.00", QUESTION, "-"],
        ["Overall average", "", "", "", "", "0.00", "", ""],
    ]
    class_set = read(make.csv(rows))
    assert people(class_set) == [("Ana Lee", "", ONE), ("Bo Wu", "", "")]
    assert class_set.suggested_prompt == QUESTION


def test_workbook_cells_read_as_they_show(make):
    def pad(workbook):
        workbook.active["B2"].number_format = "000"

    rows = [ROWS[0], ["=SUM(A1)", 7, "One._x000D_\nTwo."], ["Bo", 12.0, TWO]]
    assert people(read(make.xlsx(rows, edit=pad), "class.xlsx")) == [
        ("=SUM(A1)", "007", "One.\nTwo."),
        ("Bo", "12", TWO),
    ]


def test_workbook_tabs_of_one_layout_come_in_and_others_are_reported(make):
    rubric = [["Level", "Description"], [1, TWO * 2], [2, ONE * 2]]
    class_set = read(make.xlsx(rubric, ROWS[:2], [], [ROWS[0], ROWS[2]]), "class.xlsx")
    assert people(class_set) == EXPECTED
    assert "“Sheet”" in class_set.problems[0]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"Name,Essay\n", "no rows"),
        (b"Name,Email\nAna,a@x.org\n", "no column of essays"),
        (b'Name,Essay\nAna,"Never closed\nBo,Fine\n', "quotation mark in row 2"),
        (b"Name,Essay\nAna,Fine\nBo,Cut here, by a comma\n", "more cells in row 3"),
        (b"\x00\x01\x02\x03", "not text"),
        (b"Name,Essay\n" + b"Ana,Hello\n" * 5001, "5,000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_sheet_that_cannot_be_read_names_the_cause(data, cause):
    with pytest.raises(UnreadableFileError, match=f"class.csv .*{cause}"):
        read(data)


def test_an_over_long_essay_is_kept(make):
    assert len(read(make.csv([ROWS[0], ["Ana", 1, "word " * 50_000]])).essays[0].text) > 200_000


_TEXT = st.text(alphabet='ab é😀,;\t|"\n=', max_size=40).map(str.strip)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(texts=st.lists(_TEXT, min_size=1, max_size=4), separator=st.sampled_from(",;\t"))
def test_any_text_survives_a_csv(make, texts, separator):
    data = make.csv([["Name", "Essay"], *(["Ana", text] for text in texts)], separator)
    assert [essay.text for essay in read(data).essays] == texts


def test_roster_from_a_canvas_gradebook(make):
    rows = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Essay (12)"],
        ["", "", "", "", "", "Manual Posting"],
        ["    Points Possible", "", "", "", "", "10"],
        ["Lee, Ana", "31", "007", "ana@x.org", "P3", ""],
        ["Student, Test", "99", "", "f00d", "P3", ""],
    ]
    (ana,) = read_roster("grades.csv", make.csv(rows))
    assert (ana.name, ana.canvas_id, ana.student_id) == ("Ana Lee", "31", "007")
    assert ana.email == "ana@x.org"


@pytest.mark.parametrize(
    "data",
    [
        b"Ana Lee\nBo Wu\n",
        b"Name\nAna Lee\nBo Wu",
        b"First,Last\nAna,Lee\nBo,Wu",
        b"Ana,Lee\nBo,Wu",
    ],
)
def test_roster_from_a_plain_list(data):
    assert [student.name for student in read_roster("list.txt", data)] == ["Ana Lee", "Bo Wu"]


LONG = " ".join([TWO] * 10)


@pytest.mark.parametrize(
    "header",
    [
        "Final draft (word count 300+)",
        "Grade 9 essay",
        "Essay (see rubric)",
        "Draft after feedback",
        "Essay on the passage",
        "Work",
    ],
)
def test_a_short_reflection_is_not_taken_over_the_essay(make, header):
    rows = [["Name", "What did you find hardest about this essay?", header], ["Ana", TWO, LONG]]
    class_set = read(make.csv(rows))
    assert (people(class_set), class_set.essay_choices) == ([("Ana", "", LONG)], ())


@pytest.mark.parametrize(
    "headers",
    [("Answer", "Topic 2"), ("Q1", "Q2"), ("What is your claim?", "What is your evidence?")],
)
def test_a_long_text_is_never_passed_over_unasked(make, headers):
    short = TWO if headers[0] == "Answer" else TWO * 3
    assert set(read(make.csv([["Name", *headers], ["Ana", short, LONG]])).essay_choices) == {
        *headers
    }


def test_the_sections_of_an_essay_are_joined(make):
    header = ["Name", "Introduction", "Body paragraph 1", "Conclusion", "Teacher comments"]
    data = make.csv([header, ["Ana", TWO, LONG, "The end.", ONE]])
    assert people(read(data)) == [("Ana", "", f"{TWO}\n\n{LONG}\n\nThe end.")]
    chosen = Columns(essay="introduction + CONCLUSION")
    assert people(read(data, columns=chosen)) == [("Ana", "", f"{TWO}\n\nThe end.")]


@pytest.mark.parametrize("header", [["Date", "Count"], ["Name", "Description"]])
def test_a_long_unrelated_tab_costs_nothing(make, header):
    log = [
        header,
        *([f"Item {n}", "Was here, and left again at the usual time"] for n in range(5100)),
    ]
    assert people(read(make.xlsx(log, ROWS), "class.xlsx")) == EXPECTED


@pytest.mark.parametrize(
    ("encoding", "name", "text"),
    [
        ("mac_roman", "José Peña", ONE),
        ("cp1252", "Zoë Müller", TWO),
        ("cp1256", "أحمد علي", "يجب أن تبدأ المدرسة في وقت متأخر."),
        ("cp1256", "فاطمة حسن", TWO),
        ("cp932", "佐藤 花子", TWO),
    ],
)
def test_older_encodings(make, encoding, name, text):
    data = make.csv([["Name", "Essay"], [name, text]], encoding=encoding)
    assert people(read(data)) == [(name, "", text)]


def test_an_old_excel_workbook(make):
    rows = [ROWS[0], ["José Peña", 7, ONE], ["NA", 12, TWO]]
    assert people(read(make.xls(rows), "class.xls")) == EXPECTED


def test_an_opendocument_sheet(make):
    def cell(text):
        paragraphs = "".join(f"<text:p>{line}</text:p>" for line in text.split("\n"))
        return f"<table:table-cell>{paragraphs}</table:table-cell>"

    rest = '<table:table-cell table:number-columns-repeated="16000"/>'
    rows = "".join(
        f"<table:table-row>{''.join(map(cell, r))}{rest}</table:table-row>" for r in ROWS
    )
    rows += f'<table:table-row table:number-rows-repeated="1048000">{rest}</table:table-row>'
    data = make.opendocument("spreadsheet", [f'<table:table table:name="A">{rows}</table:table>'])
    assert people(read(data, "class.ods")) == EXPECTED


def test_canvas_new_quizzes(make):
    header = ["Name", "ID", "SISID", "SectionIDs", "Submitted", "Attempt", "ItemID", "ItemType"]
    header += [QUESTION, "EarnedPoints", "Status", "NumberOfCorrect", "OverallScore"]
    rows = [
        ["Ana Lee", 31, "007", 5, "2026-10-01", n, 9, "essay", f"<p>{text}</p>", 0, "Graded", 0, 0]
        for n, text in [(2, TWO), (1, "An earlier try.")]
    ]
    class_set = read(make.csv([header, *rows]))
    assert people(class_set) == [("Ana Lee", "007", TWO)]
    assert (class_set.essays[0].canvas_id, class_set.suggested_prompt) == ("31", QUESTION)


def test_an_unfinished_moodle_attempt_hides_nothing(make):
    rows = [["Surname", "First name", "Email address", "State", "Started on", "Response 1"]]
    for state, text in [("Finished", ONE), ("In progress", "I think"), ("Never submitted", "-")]:
        rows.append(["Lee", "Ana", "a@x.org", state, "1 May 2026", text])
    assert people(read(make.csv(rows))) == [("Ana Lee", "", ONE)]


def test_a_form_sent_twice(make):
    rows = [
        ["Timestamp", "Name", "Email Address", "Essay"],
        ["2026/10/02 9:00:00 AM", "Ana Lee", "ana@x.org", TWO],
        ["2026/10/01 9:00:00 PM", "ana lee", "ana@x.org", ONE],
        ["2026/10/01", "Bo Wu", "", ONE],
        ["2026/10/02", "Bo Wu", "", f"{ONE} Really."],
        ["2026/10/01", "Sam Lee", "", ONE],
        ["2026/10/02", "Sam Lee", "", TWO],
    ]
    assert [(e.row, e.is_in_doubt) for e in read(make.csv(rows)).essays] == [
        (2, False),
        (5, False),
        (6, False),
        (7, True),
    ]


def test_a_blank_in_a_later_sheet_is_no_essay(make):
    first = make.csv([["Name", "Essay"], ["Ana Lee", ONE], ["Bo Wu", ""]])
    late = make.csv([["Name", "Essay"], ["Ana Lee", ""], ["Bo Wu", TWO]])
    both = read_files([("first.csv", first), ("late.csv", late)])
    assert people(both) == [("Ana Lee", "", ONE), ("Bo Wu", "", TWO)]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"```csv\n" + data + b"```\n",
        lambda data: data.replace(b"buses", b"bus\0es"),
        lambda data: data.replace(b"007", b"007.0"),
    ],
    ids=["copied from a chat", "a stray NUL", "an id as a number"],
)
def test_a_sheet_that_passed_through_another_program(make, spoil):
    assert people(read(spoil(make.csv(ROWS)))) == EXPECTED


def test_a_note_sent_after_an_essay_does_not_replace_it(make):
    rows = [
        ["Timestamp", "Email Address", "Essay"],
        ["2026/03/04 10:00", "ana@x.org", TWO * 4],
        ["2026/03/04 10:02", "ana@x.org", "sorry, already sent"],
    ]
    assert [essay.text for essay in read(make.csv(rows)).essays] == [TWO * 4]


@pytest.mark.parametrize(
    ("headers", "cells"),
    [
        (["Pupil", "Forename"], ["Lee", "Ana"]),
        (["Nombre", "Apellidos"], ["Ana", "Lee"]),
        (["Name", "First name"], ["Ana Lee", "Ana"]),
        (["Who are you?", "Student ID"], ["Ana Lee", "idk"]),
    ],
)
def test_a_whole_name_and_nobody_else(make, headers, cells):
    rows = [[*headers, "Essay"], ["Period 2"], [*cells, TWO], ["Total: 1"]]
    assert people(read(make.csv(rows))) == [("Ana Lee", "", TWO)]
