"""Whose a file is, with no roster to go by."""

import pytest

from classroom.importing import read_files, read_pasted_roster

TEXT = "School should start later, because we are all too tired to learn anything at seven."


def read(make, members):
    members = members if isinstance(members, dict) else dict.fromkeys(members, TEXT)
    return read_files([("download.zip", make.zip(members))])


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("Essay - Ana Lee.txt", "Ana Lee"),
        ("Ana Lee - Why Sleep Matters.txt", "Ana Lee"),
        ("Romeo and Juliet - Grace Hill.txt", "Grace Hill"),
        ("School Start - Will Smith.txt", "Will Smith"),
        ("Copy of Persuasive Essay - Nguyễn Thị Linh (1).txt", "Nguyễn Thị Linh"),
        ("AnaLee_Essay2.txt", "Ana Lee"),
        ("Ana Lee’s essay.txt", "Ana Lee"),
        ("María de la Cruz/sleep.txt", "María de la Cruz"),
        ("مقال - أحمد علي.txt", "أحمد علي"),
        ("Submitted files/River Song/Sleep/Version 1/Essay.txt", "River Song"),
        ("Ana Lee/Sleep/Version 1/Essay.txt", "Ana Lee"),
    ],
)
def test_one_file_is_named_by_the_part_that_looks_like_a_person(make, path, name):
    [essay] = read(make, [path]).essays
    assert (essay.name, essay.is_in_doubt) == (name, False)


@pytest.mark.parametrize(
    "paths",
    [
        ["Ana Lee/sleep.txt", "Bo Wu/final draft.txt"],
        ["My essay - Ana Lee.txt", "Sleep final - Bo Wu.txt"],
        ["Ana Lee - Julius Caesar.txt", "Bo Wu - Julius Caesar.txt"],
        ["Maria Gomez/Ana Lee/a.txt", "Maria Gomez/Bo Wu/b.txt"],
    ],
)
def test_files_side_by_side(make, paths):
    essays = read(make, paths).essays
    assert [(e.name, e.is_in_doubt) for e in essays] == [("Ana Lee", False), ("Bo Wu", False)]


@pytest.mark.parametrize(
    "paths",
    [
        ["Untitled document.txt"],
        ["Ana Lee - Julius Caesar.txt"],
        ["Ms Okoro/one.txt", "Ms Okoro/two.txt"],
        ["eng_101_3_ana.txt", "eng_101_3_ben.txt"],
        ["worldcivs_101_300_ana.txt", "worldcivs_101_300_ben.txt"],
    ],
)
def test_a_path_that_does_not_say_is_a_question(make, paths):
    class_set = read(make, paths)
    assert [(e.is_in_doubt, e.canvas_id) for e in class_set.essays] == [(True, "")] * len(paths)
    assert all(map(str.startswith, class_set.doubts, paths))
    assert len(class_set.doubts) == len(paths)


@pytest.mark.parametrize(
    ("path", "heading", "name", "is_in_doubt"),
    [
        ("essay.txt", "Ana Lee\nMs Okoro\nEnglish 9", "Ana Lee", False),
        ("essay.txt", "Harriet Tubman\nby Ana Lee", "Ana Lee", False),
        ("essay.txt", "Harriet Tubman", "essay", True),
        ("Ana Lee.txt", "Harriet Tubman", "Ana Lee", False),
        ("Bo Wu.txt", "Name: Ana Lee", "Bo Wu", True),
    ],
)
def test_the_essays_own_heading(make, path, heading, name, is_in_doubt):
    [essay] = read(make, {path: f"{heading}\n\n{TEXT}"}).essays
    assert (essay.name, essay.is_in_doubt) == (name, is_in_doubt)


def test_teams_takes_the_last_version_that_was_submitted(make):
    members = {
        "Submitted files/Ana Lee/Sleep/Version 10/a.txt": "Last.",
        "Submitted files/Ana Lee/Sleep/Version 9/a.txt": "An earlier one.",
        "Working files/Ana Lee/Sleep/a.txt": "Never handed in.",
    }
    class_set = read(make, members)
    assert [(essay.name, essay.text) for essay in class_set.essays] == [("Ana Lee", "Last.")]
    assert len(class_set.problems) == 2


def test_anonymous_canvas_files(make):
    members = {
        "anon_a1B2c_900_essay.txt": TEXT,
        "anon_a1B2c_901_sources.txt": "A list.",
        "anon_7xYz9_text.html": "<h1>Essay 1</h1><p>Typed.</p>",
    }
    assert [(e.name, e.canvas_id, e.text) for e in read(make, members).essays] == [
        ("Anonymous a1B2c", "", TEXT),
        ("Anonymous 7xYz9", "", "Typed."),
    ]


@pytest.mark.parametrize("group", ["Group A", "Team 3", "Red Dragons", "Default group"])
def test_a_moodle_groups_number_is_no_participants(make, group):
    [essay] = read(make, [f"{group}_7_assignsubmission_file/essay.txt"]).essays
    assert (essay.name, essay.moodle_id) == (group, "")


@pytest.mark.parametrize(
    ("ana", "bo"),
    [
        ("leeana_31_{}_work", "wubo_32_{}_work"),
        ("Ana Lee_41_assignsubmission_file/{}", "Bo Wu_42_assignsubmission_file/{}"),
        ("Ana Lee/{}", "Bo Wu/{}"),
    ],
)
def test_a_sheet_or_a_zip_that_a_student_attached_is_that_students(make, ana, bo):
    survey = make.csv([["Name", "Answer"], ["Cy Young", TEXT * 3]])
    members = {
        f"{ana.format(900)}.txt": TEXT,
        f"{ana.format(901)}.csv": survey,
        f"{bo.format(902)}.zip": make.zip({"essay.txt": "Zipped."}),
    }
    class_set = read(make, members)
    assert [essay.text for essay in class_set.essays] == [TEXT, "Zipped."]
    assert class_set.essays[1].name in ("wubo", "Bo Wu")
    assert ".csv was left out" in class_set.problems[0]


@pytest.mark.parametrize(
    "pasted",
    [
        "Ana Lee\t1001\tana@x.org\tPeriod 3",
        "3\tAna\tLee\tana@x.org\t1001",
        "Ana Lee, 1001, ana@x.org",
        "1. Ana Lee (1001) <ana@x.org>",
        "Name\nAna Lee 1001 ana@x.org\n",
        "Email\tLast\tFirst\tID\nana@x.org\tLee\tAna\t1001",
    ],
)
def test_a_pasted_roster_row(pasted):
    [ana] = read_pasted_roster(pasted)
    assert (ana.name, ana.student_id, ana.email) == ("Ana Lee", "1001", "ana@x.org")


def test_a_pasted_roster_with_headings_and_a_grade_column():
    people = read_pasted_roster("Period 2\nLee, Ana\t9\nWu, Bo\t9\nYoung, Cy\t10\nTotal: 3")
    assert [p.name for p in people] == ["Lee, Ana", "Wu, Bo", "Young, Cy"]
    assert not any(p.student_id for p in people)


def test_a_folder_named_after_a_subject_loses_no_essay(make):
    paths = ["Anne Frank/ana.txt", "Anne Frank/tom.txt", "Rosa Parks/maria.txt"]
    essays = read(make, paths).essays
    assert [(e.name, e.is_in_doubt) for e in essays[:2]] == [("ana", True), ("tom", True)]


def test_whom_an_essay_is_about_is_no_new_student(make):
    [essay] = read(make, ["Essay about Anne Frank.txt"]).essays
    assert (essay.named, essay.is_in_doubt) == (False, True)


@pytest.mark.parametrize(("essay", "longer"), [("Final2", "draft"), ("sleep", "Essay rubric")])
def test_a_files_name_counts_beside_its_length(make, essay, longer):
    members = {
        f"Ana Lee/{essay}.txt": TEXT,
        f"Ana Lee/{longer}.txt": f"{TEXT} It goes on a little.",
        "Bo Wu/a.txt": TEXT,
    }
    assert read(make, members).essays[0].text == TEXT


def test_teams_work_for_two_assignments_is_a_question(make):
    paths = [f"Submitted files/Ana Lee/{task}/Version 1/a.txt" for task in ("Sleep", "Poems")]
    assert [essay.is_in_doubt for essay in read(make, paths).essays] == [False, True]
