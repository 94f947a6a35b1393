import pytest

from classroom.importing import Columns, UnreadableFileError, read_files
from classroom.importing.question_lists import read_question_list, with_columns

WHY, NAME = "Why does ice float on water?", "Name two sources of energy."
ANA = ("It is less dense than water.", "The sun and wind.")
BEN = ("", "Coal and also gas.")


def as_quiz(data, name="quiz.csv"):
    """As the page takes it when the teacher changes nothing."""
    guessed = read_files([(name, data)])
    assert guessed.is_quiz
    written = tuple(question.header for question in guessed.questions if question.is_written)
    return read_files([(name, data)], Columns(questions=written))


@pytest.mark.parametrize(
    ("rows", "given"),
    [
        (
            [["Name", f"1. {WHY} (3 points)", f"Q2: {NAME} [1 mark]"], ["Ana Lee", *ANA], ["Ben Ox", *BEN]],
            [("", 3), ("", 1)],
        ),
        (
            [
                ["Timestamp", "Please write your full name here", "Which period are you in?", WHY, f"{WHY} [Score]", f"{WHY} [Feedback]", NAME],
                ["2027/01/02 9:00", "Ana Lee", "Period 2 in room 9", "Because it is cold.", "-- / 4", "", ANA[1]],
                ["2027/01/02 9:05", "Ben Ox", "Period 3 in room 9", BEN[0], "-- / 4", "Do try this one", BEN[1]],
            ],
            [("", 4), ("", None)],
        ),
        (
            [
                ["name", "id", "sis_id", "attempt", f"71: {WHY}", "2.0", f"72: {NAME}", "2.0", "n correct"],
                ["Ana Lee", "5", "", "2", ANA[0], "0", ANA[1], "0", "0"],
                ["Ana Lee", "5", "", "1", "It is made of air.", "0", "I do not know.", "0", "0"],
                ["Ben Ox", "6", "", "1", BEN[0], "0", BEN[1], "0", "0"],
            ],
            [("", 2), ("", 2)],
        ),
        (
            [
                ["Surname", "First name", "Question 1", "Response 1", "Right answer 1", "Question 2", "Response 2", "Right answer 2"],
                ["Lee", "Ana", WHY, ANA[0], "Lower density", NAME, ANA[1], "-"],
                ["Ox", "Ben", WHY, "-", "Lower density", NAME, BEN[1], "-"],
            ],
            [("Lower density", None), ("", None)],
        ),
        (
            [["Student", WHY, NAME], ["ANSWER KEY", "Ice is less dense.", "Any two."], ["Ana Lee", *ANA], ["Ben Ox", *BEN]],
            [("Ice is less dense.", None), ("Any two.", None)],
        ),
    ],
    ids=["own sheet", "google", "canvas", "moodle", "with a key"],
)  # fmt: skip
def test_each_question_keeps_its_own_answers_model_answer_and_points(make, rows, given):
    quiz = as_quiz(make.csv(rows))
    assert [question.prompt for question in quiz.questions] == [WHY, NAME]
    assert [(question.model_answer, question.points) for question in quiz.questions] == given
    assert [essay.name for essay in quiz.essays] == ["Ana Lee", "Ben Ox"]
    assert (quiz.essays[0].answers[1], quiz.essays[1].answers) == (ANA[1], BEN)
    assert "air" not in quiz.essays[0].text


def test_choices_are_offered_but_not_taken_and_an_essay_stays_an_essay(make):
    picked = "Which of these is a liquid at room temperature?"
    rows = [[f"Kid {n}", f"{ANA[0]} {n}", "Only the mercury is", f"{ANA[1]} {n}"] for n in range(6)]
    found = read_files([("quiz.csv", make.csv([["Name", "Why?", picked, NAME], *rows]))])
    assert [question.is_written for question in found.questions] == [True, False, True]
    essay = [
        ["Name", WHY, "What was hardest about this?"],
        ["Ana", ANA[0] * 30, "It was the ending."],
    ]
    assert not read_files([("class.csv", make.csv(essay))]).is_quiz


def test_a_file_without_those_questions_is_named_and_never_filed_under_one(make):
    files = [
        ("quiz.csv", make.csv([["Name", WHY, NAME], ["Ana Lee", *ANA]])),
        ("late.csv", make.csv([["Name", NAME, WHY], ["Ben Ox", *BEN[::-1]]])),
        ("other.csv", make.csv([["Name", WHY, "What is a watt?"], ["Cy Young", *ANA]])),
        ("Dee Park.txt", b"An essay by itself."),
    ]
    quiz = read_files(files, Columns(questions=(WHY, NAME)))
    assert [essay.answers for essay in quiz.essays] == [ANA, BEN]
    assert [problem.split()[0] for problem in quiz.problems] == ["Dee", "other.csv"]


def test_a_shuffled_quiz_is_refused(make):
    headers = ["First name", "Question 1", "Response 1", "Question 2", "Response 2"]
    rows = [["Ana", WHY, ANA[0], NAME, ANA[1]], ["Ben", NAME, BEN[1], WHY, "It is very light."]]
    with pytest.raises(UnreadableFileError, match="different questions"):
        as_quiz(make.csv([headers, *rows]))


def test_a_list_of_questions_is_paired_by_wording_or_number_and_never_by_guess(make):
    listed = [["Question", "Model answer", "Points"], [NAME.lower(), "Sun", "1,5"], [WHY, "", ""]]
    questions = read_question_list("key.csv", make.csv(listed))
    assert [(q.model_answer, q.points) for q in questions] == [("Sun", 1.5), ("", None)]

    def paired(*headers):
        sheet = read_files([("quiz.csv", make.csv([["Name", *headers], ["Ana", *ANA]]))])
        return [question.header for question in with_columns(questions, sheet)]

    assert paired(f"1. {WHY}", f"2. {NAME}") == [f"2. {NAME}", f"1. {WHY}"]
    assert paired("Q1", "Q2") == ["Q1", "Q2"]
    with pytest.raises(UnreadableFileError, match="question 1"):
        paired("What is a watt, in words?", WHY)
    with pytest.raises(UnreadableFileError, match="“Ideal reply”"):
        read_question_list(
            "key.csv", make.csv([["Question", "Ideal reply", "Points"], *listed[1:]])
        )
    with pytest.raises(UnreadableFileError, match=r"row 2 .* “lots”"):
        read_question_list("key.csv", make.csv([listed[0], [WHY, "", "lots"], listed[2]]))


def test_a_word_or_a_number_is_a_question_once_the_key_answers_it(make):
    asked = ["What is the capital of France?", "What is 7 times 8?", "Which one is a mammal?"]
    rows = [["Name", *asked], ["Answer key", "Paris", "56", "B"], ["Ana Lee", "Lyon", "56", "C"]]
    sheet = read_files([("quiz.csv", make.csv(rows))])
    assert sheet.is_quiz and [q.is_written for q in sheet.questions] == [True, True, False]
