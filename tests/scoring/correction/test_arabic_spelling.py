import pytest

from classroom.views.revisions import changes
from scoring.feedback import Task

TASK = Task(prompt="اكتب عن مدرستك.", language="ar")


@pytest.mark.parametrize(
    ("text", "fixes"),
    [
        ("ذهبت إلى مدرسه كبيرة مع أخي في الصباح.", [("مدرسه", "مدرسة")]),
        ("تعلمنا كثيرا من انواع الرياضة في هذا العام.", [("انواع", "أنواع")]),
        ("الطلاب كانو في الصف قبل وصول المعلم.", [("كانو", "كانوا")]),
    ],
)
def test_a_highlight_covers_one_word_and_offers_its_fix(scorer, text, fixes):
    found = scorer.score(text, TASK).corrections
    assert [(text[fix.start : fix.end], fix.replacement) for fix in found] == fixes


def test_a_change_takes_in_the_whole_word_with_its_vowel_marks():
    pieces = changes("في الْمَدْرَسَه اليوم", "في الْمَدْرَسَة اليوم")
    assert [piece.text for piece in pieces if piece.kind != "equal"] == ["الْمَدْرَسَه", "الْمَدْرَسَة"]
