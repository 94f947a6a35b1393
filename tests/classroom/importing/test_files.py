import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from classroom.importing import FILE_TYPES, UnreadableFileError, read_files
from classroom.importing.names import name_key, same_name


def test_canvas_submissions(make):
    members = {
        "penajose_LATE_31_900_my_essay-1.docx": make.docx("<p><r><t>The essay.</t></r></p>"),
        "penajose_LATE_31_901_sources.txt": "A list.",
        "leeana_32_text.html": "<h1>Essay 1: Ana Lee</h1><table><td>Typed.</td></table>",
        "wubo_33_link.html": "<a href='x'>Click here</a>",
    }
    class_set = read_files([("submissions.zip", make.zip(members))])
    assert [(e.name, e.canvas_id, e.text) for e in class_set.essays] == [
        ("penajose", "31", "The essay."),
        ("Ana Lee", "32", "Typed."),
    ]
    assert [problem.split()[0] for problem in class_set.problems] == list(members)[1::2]


def test_moodle_submissions(make):
    members = {
        "Ana Lee_41_assignsubmission_file/essay.txt": "One.",
        "Ana Lee_42_assignsubmission_onlinetext_/onlinetext.html": "<h1>Title</h1><p>Two.</p>",
        "José Peña_43_assignsubmission_file_essay.txt": "Three.",
    }
    essays = read_files([("course.zip", make.zip(members))]).essays
    assert [(e.name, e.moodle_id, e.text) for e in essays] == [
        ("Ana Lee", "41", "One."),
        ("Ana Lee", "42", "Title\n\nTwo."),
        ("José Peña", "43", "Three."),
    ]


@pytest.mark.parametrize(
    "paths",
    [
        ["Class/Ana Lee - Essay - final.txt", "Class/Bo Wu - Essay.txt"],
        ["Essay - Ana Lee.txt", "Essay - Bo Wu.txt"],
        ["Ana Lee/essay.txt", "Bo Wu/essay.txt"],
        ["Ana_Lee.TXT", "Bo Wu.txt"],
    ],
)
def test_loose_files_are_named_by_the_part_that_differs(make, paths):
    clutter = dict.fromkeys(["__MACOSX/._a.txt", "Class/.DS_Store", "~$a.docx"], b"\0\1")
    class_set = read_files([("a.zip", make.zip(dict.fromkeys(paths, "Text.") | clutter))])
    assert ([e.name for e in class_set.essays], class_set.problems) == (["Ana Lee", "Bo Wu"], ())


@pytest.mark.parametrize("start", ["essay_2026_10_", "grade_9_2026_", "run_123_456_x/"])
def test_a_date_or_a_folder_is_not_a_canvas_id(start):
    files = [(f"{start}{name}.txt", b"Text.") for name in ("ana", "bo")]
    assert [essay.canvas_id for essay in read_files(files).essays] == ["", ""]


def test_bad_files_cost_only_themselves(make):
    members = {"Ana.txt": "Fine.", "Bo.docx": "broken", "bomb.txt": b"a" * 20_000_000, "Cy.txt": ""}
    class_set = read_files([("a.zip", make.zip(members)), ("b.zip", b"PK\x03\x04")])
    assert [(e.name, e.text) for e in class_set.essays] == [("Ana", "Fine."), ("Cy", "")]
    assert [problem.split()[0] for problem in class_set.problems] == [
        "Bo.docx",
        "bomb.txt",
        "b.zip",
    ]


def test_a_locked_zip(make):
    data = bytearray(make.zip({"Ana.txt": "Text."}))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    with pytest.raises(UnreadableFileError, match=r"Ana\.txt is locked"):
        read_files([("a.zip", bytes(data))])


def test_too_many_essays_stop_the_whole_upload():
    sheet = b"Name,Essay\n" + b"Ana,Hello\n" * 2501
    with pytest.raises(UnreadableFileError, match="5,000"):
        read_files([("a.csv", sheet), ("b.csv", sheet)])


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    data=st.data(), ending=st.sampled_from(sorted(set(FILE_TYPES) - {"htm", "pdf", "tsv", "txt"}))
)
def test_a_damaged_file_is_read_or_refused_but_never_crashes(make, data, ending):
    name = f"a.{ending}"
    rows = [["Name", "Essay"], ["Ana", "One, two."]]
    content = {
        "a.csv": lambda: make.csv(rows),
        "a.docx": lambda: make.docx("<p><r><t>One.</t></r></p>"),
        "a.xlsx": lambda: make.xlsx(rows),
        "a.xls": lambda: make.xls(rows),
        "a.ods": lambda: make.opendocument("spreadsheet", ['<table:table table:name="A"/>']),
        "a.odt": lambda: make.opendocument("text", ["<text:p>One.</text:p>"]),
        "a.rtf": lambda: rb"{\rtf1\ansicpg1252{\fonttbl{\f0\fcharset77 A;}}\'e9\u233?{\bin1 x}}",
        "a.md": lambda: b"# A\n\n![b](data:image/png;base64,AA) *One*[^1] <sup>2</sup>",
        "a.zip": lambda: make.zip({"Ana.txt": "One."}),
        "a.html": lambda: b"<!doctype html><h1>A</h1><![if x]><p>One &#38; two</p>",
    }[name]()
    place = int(data.draw(st.floats(0, 1)) * len(content))
    noise = data.draw(st.binary(min_size=1, max_size=3))
    with contextlib.suppress(UnreadableFileError):
        assert read_files([(name, content[:place] + noise + content[place + len(noise) :])]).essays


def test_names_match_across_systems():
    assert name_key("Peña, José") == name_key("jose PENA")
    assert same_name("delacruzmariaelena", "María Elena de la Cruz")
    assert same_name("obriensam", "Sam O’Brien")
    assert not same_name("Ana Lee", "Ana Li")
    assert not same_name("", "")
