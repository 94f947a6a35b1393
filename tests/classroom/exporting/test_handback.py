import io
import re
import shutil
import zipfile

import pypdfium2
import pytest
from axe_playwright_python.sync_playwright import Axe
from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import sync_playwright

from classroom.exporting.contents import (
    EarlierComment,
    Handback,
    OutlineLine,
    RubricLine,
    ShownScore,
    Slip,
)
from classroom.exporting.handback import class_printout, handback_html, handback_pdf, handback_zip
from classroom.exporting.lessons import WorkedFix, lessons_for
from classroom.exporting.slips import slips_pdf
from scoring.feedback import Correction, Note, SetAside
from scoring.wording import PATTERNS

MARKUP = '<img src=x> $5 and $6 #panic("x") *a*'


def fix(start, end, replacement, category):
    return Correction(
        start=start,
        end=end,
        replacement=replacement,
        operation="R",
        category=category,
        message=f"A {category} reason.",
    )


HANDBACK = Handback(
    student="Ana Lee",
    title="Sleep",
    prompt="Why?",
    text=f"Teh cat sleps but I do not.\n\n{MARKUP}",
    highlights=(
        fix(0, 3, "The", "spelling"),
        fix(8, 13, None, "spelling"),
        fix(13, 13, ",", "punctuation"),
    ),
    passage_comments=(Note(start=1, end=6, message="Which cat?"),),
    essay_comments=(MARKUP,),
    went_well=("A clear claim.",),
    work_on=("Add evidence.",),
    scores=(ShownScore(label="Overall", value="B+"), ShownScore(label="Content", value="B")),
)


def pages(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in document]


def test_the_page_works_on_a_phone_by_tap_and_keyboard():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 360, "height": 700}, has_touch=True)
        page.set_content(handback_html(HANDBACK))
        marks, tip = page.locator("mark:visible"), page.locator("[role=tooltip]:visible")
        assert page.locator(".text:visible").last.inner_text() == MARKUP
        assert page.locator("img, script, link").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert page.locator(".note:visible").inner_text().endswith("Which cat?")
        marks.first.tap()
        assert "Change “Teh” to “The”" in tip.inner_text()
        assert Axe().run(page).violations_count == 0
        page.get_by_role("radio", checked=True).press("ArrowRight")
        page.keyboard.press("Tab")
        assert marks.count() == 1
        assert "Add a comma" in tip.inner_text()


def test_the_pdf_holds_everything_as_text():
    (page,) = pages(handback_pdf(HANDBACK))
    assert page.count(MARKUP) == 2
    for words in ("B+", "Which cat?", "A clear claim.", "Add evidence.", "Look again at “sleps”"):
        assert words in page


@pytest.mark.parametrize(
    "name", ["Nguyễn Łukasz", "Ольга", "Σοφία", "王小明", "김민준", "कमल", "د"]
)
def test_names_in_many_scripts_are_drawn(name):
    assert name in pages(handback_pdf(HANDBACK.model_copy(update={"student": name})))[0]


def test_a_character_that_no_font_has_shows_as_its_code():
    assert "[U+13E3]" in pages(handback_pdf(HANDBACK.model_copy(update={"student": "Ꮳ"})))[0]


def test_no_sheet_of_the_printout_holds_two_students():
    blank = Handback(student="Bo Wu", title="Sleep", prompt="", text="")
    ana, back, bo = pages(class_printout([HANDBACK, blank]))
    assert ("Ana Lee" in ana, back, "Bo Wu" in bo, "Overall" in bo) == (True, "", True, False)
    assert len(pages(class_printout([HANDBACK, blank], double_sided=False))) == 2


@pytest.mark.parametrize("kind", ["html", "pdf"])
def test_file_names_are_safe_and_distinct(kind):
    names = ["Sam Lee", "SAM LEE", "../a:b", "", "王" * 200]
    data = handback_zip([HANDBACK.model_copy(update={"student": name}) for name in names], kind)
    *files, long = zipfile.ZipFile(io.BytesIO(data)).namelist()
    assert files == [
        f"{name} - Sleep.{kind}" for name in ("Sam Lee", "SAM LEE (2)", "a b", "Student")
    ]
    assert len(long.encode()) < 255


def test_namesakes_files_say_whose_they_are_and_hide_nothing():
    twins = [
        HANDBACK.model_copy(update={"student": "Sam\u202e Lee\u2066\u200f", "detail": detail})
        for detail in ("Period 1", "0\u202d07")
    ]
    archive = zipfile.ZipFile(io.BytesIO(handback_zip(twins, "pdf")))
    assert archive.namelist() == ["Sam Lee (Period 1) - Sleep.pdf", "Sam Lee (007) - Sleep.pdf"]
    assert "Period 1" in pages(archive.read(archive.namelist()[0]))[0]


def test_both_files_hold_earlier_comments_the_reason_and_what_was_set_aside():
    shown = HANDBACK.model_copy(
        update={
            "earlier_comments": (EarlierComment(draft=1, text="Say more.", quote="Old words"),),
            "why_unscored": "It was too short.",
            "set_aside": (SetAside(start=18, end=26, kind="heading"),),
        }
    )
    html, (pdf,) = handback_html(shown), pages(handback_pdf(shown))
    assert '<span class="aside">I do not</span>' in html
    for words in ("On draft 1", "Old words", "Say more.", "It was too short.", "Grey text"):
        assert words in html and words in pdf


@pytest.mark.parametrize("site", ["http://10.0.0.12:8750", "https://essays.northside.example.org"])
def test_a_slips_link_never_breaks_inside_its_code(site):
    code = "WMWM-ABCD-2345"
    pdf = slips_pdf([Slip(student="Ana", link=f"{site}/s/{code}", code=code)], "Sleep")
    assert pages(pdf)[0].count(code) == 2


def test_no_slip_is_split_or_lost():
    slips = [Slip(student=f"Kid{n}.", link=f"http://host/{n}", code=f"CODE{n}.") for n in range(25)]
    printed = pages(slips_pdf(slips, "Sleep"))
    for slip in slips:
        (page,) = [page for page in printed if slip.student in page]
        assert slip.code in page


def test_a_prompt_that_is_also_the_title_is_printed_once():
    [printed] = pages(handback_pdf(HANDBACK.model_copy(update={"title": "Why?"})))
    assert printed.count("Why?") == 1


# Model-written.
TEXT = "My freind and i walks home, we dont run. Then i eat becuase i am hungry. Its wierd."


def slips(text, *fixes):
    found = [
        Correction(
            start=match.start(),
            end=match.end(),
            replacement=new,
            operation="R",
            category=PATTERNS[pattern]["category"],
            message=f"Write {new}.",
            pattern=pattern,
        )
        for old, new, pattern in fixes
        for match in re.finditer(old, text)
    ]
    return tuple(sorted(found, key=lambda slip: slip.start))


SLIPS = slips(
    TEXT,
    (r"\bi\b", "I", "capital_i"),
    ("freind", "friend", "spelling"),
    ("becuase", "because", "spelling"),
    ("wierd", None, "unknown_word"),
    (", we", ". We", "comma_splice"),
    ("dont", "don't", "contraction"),
    ("Its", "It's", "sound_alike"),
)


def brief(text=TEXT, found=SLIPS, *, hints=False, **more):
    lessons = lessons_for(text, found, "en", most=3, with_answer=not hints)
    return Handback(
        **{"student": "Ana", "title": "Home", "prompt": "", "text": text} | more,
        highlights=found,
        is_brief=True,
        hints_first=hints,
        lessons=lessons,
    )


def test_three_patterns_are_taught_once_each_from_the_students_own_words():
    shown = brief()
    assert [(each.name, each.count) for each in shown.lessons] == [
        ("Spelling", 3),
        ("Capital I", 3),
        ("Two sentences joined with a comma", 1),
    ]
    for fix in (lesson.example for lesson in shown.lessons):
        assert fix.lead + fix.wrong + fix.tail in TEXT
    [printed] = pages(handback_pdf(shown))
    assert "Fixed My friend and" in printed
    assert "because" not in printed and "don't" not in printed
    assert "Only some mistakes are marked" in printed


def test_hints_give_no_answer_before_the_end():
    shown = brief(hints=True)
    [printed] = pages(handback_pdf(shown))
    lessons, answers = printed.split("hungry")
    assert "friend" not in lessons and "friend" in answers
    assert "friend" not in re.sub("(?s)<details>.*?</details>", "", handback_html(shown))


def test_any_right_way_of_parting_two_sentences_is_accepted():
    [splice] = brief().lessons[2].exercises
    assert splice.wrong == "walks home, we dont"
    accepted = {each.removeprefix("walks home") for each in splice.accepted}
    assert {". We dont", "; we dont", ", and we don't"} <= accepted
    assert not {", we dont", ". we dont"} & accepted


def test_a_long_hand_back_is_cut_to_one_page_and_keeps_the_teachers_words():
    words = "The essay does this thing rather well, and says why it matters to a reader. "
    text = TEXT * 8
    shown = brief(
        text,
        SLIPS,
        prompt=words * 12,
        essay_comments=(f"{MARKUP} {words}",),
        went_well=(words * 2,),
        work_on=(words * 3,) * 3,
        rubric=[RubricLine(criterion=f"Row {n}", level="Good", words=words * 3) for n in range(7)],
        checklist=[OutlineLine(label=MARKUP, note=note) for note in ("Done", "Not yet")],
    )
    first, *rest = pages(handback_pdf(shown))
    assert len(rest) <= 1
    for kept in (MARKUP, "Row 6", "(not yet)", "Fix the place marked 3"):
        assert kept in first
    assert "<img" not in handback_html(shown)


def test_an_example_shows_only_the_words_that_change():
    assert dict(WorkedFix.of("I want go.", "I want to go.")) == {
        "lead": "I want ",
        "wrong": "go.",
        "right": "to go.",
        "tail": "",
    }


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.text("ab ,.\n’😀", max_size=30), st.data())
def test_an_exercise_is_the_essays_own_words_and_accepts_its_own_fix(text, data):
    start = data.draw(st.integers(0, len(text)))
    end = data.draw(st.integers(start, len(text)))
    slip = Correction(
        start=start, end=end, replacement="X", operation="R", category="grammar", message=""
    )
    [lesson] = lessons_for(text, [slip], "en", most=3, with_answer=True)
    [exercise] = lesson.exercises
    assert exercise.wrong in " ".join(text.split())
    assert "X" in exercise.right and exercise.right in exercise.accepted


def test_a_worked_example_stays_inside_its_sentence():
    text = "It ends. He feel guilty. My aunt agrees."
    slip = Correction(start=12, end=16, replacement="feels", category="grammar", operation="R", message="")  # fmt: skip
    [lesson] = lessons_for(text, [slip], "en", most=3, with_answer=True)
    assert (lesson.example.lead, lesson.example.tail) == ("He ", " guilty")
