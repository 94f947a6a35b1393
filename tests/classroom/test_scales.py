import pytest
from hypothesis import given
from hypothesis import strategies as st

from classroom.errors import RefusedError
from classroom.scales import DEFAULT_TABLE, SCALE_NAMES, Scale, ScaleStep


@pytest.mark.parametrize(
    ("kind", "shown"),
    [("six", "3.0 of 6"), ("four", "2.2 of 4"), ("percent", "77%"), ("letters", "C+")],
)
def test_a_three_is_an_ordinary_pass_on_every_scale(kind, shown):
    mark = Scale(kind=kind).show(3.0)
    assert (mark.long, mark.percent) == (shown, 77)


@given(st.sampled_from(list(SCALE_NAMES)), st.floats(1, 6), st.floats(1, 6))
def test_a_higher_score_never_shows_lower_and_a_shown_mark_reads_back(kind, one, other):
    scale = Scale(kind=kind)
    low, high = scale.show(min(one, other)), scale.show(max(one, other))
    assert low.points <= high.points
    assert scale.show(scale.read(high.value).score).value == high.value


def test_a_mark_below_the_table_stays_as_typed():
    scale = Scale(kind="percent")
    assert scale.restate(scale.read("0")).long == "0%"


def test_a_letter_outlasts_a_change_to_the_table():
    mark = Scale(kind="letters").read("b+")
    table = (
        ScaleStep(score=1, percent=40, letter="F"),
        ScaleStep(score=2, percent=88, letter="B+"),
    )
    restated = Scale(kind="letters", table=table).restate(mark)
    assert (restated.value, restated.percent) == ("B+", 88)
    assert Scale(kind="six").restate(mark).value == "4.2"


@pytest.mark.parametrize("typed", ["7", "0", "nan", "good"])
def test_a_mark_off_the_scale_is_refused(typed):
    with pytest.raises(RefusedError, match="from 1 to 6"):
        Scale().read(typed)


@pytest.mark.parametrize("table", [DEFAULT_TABLE[1:], DEFAULT_TABLE[:1] * 2, ()])
def test_a_table_with_a_gap_or_a_repeat_is_refused(table):
    with pytest.raises(RefusedError):
        Scale(table=table).check()


def test_points_run_in_a_straight_line_and_keep_their_share():
    two = Scale(kind="points", out_of=2)
    assert [two.show(score).long for score in (1, 3.4, 4.9, 6)] == [
        "0 of 2",
        "1 of 2",
        "1.5 of 2",
        "2 of 2",
    ]
    mark = two.read("1,5")
    assert (mark.points, mark.out_of, mark.percent, mark.score) == (1.5, 2, 75, 4.75)
    assert Scale(kind="points", out_of=10).restate(mark).long == "7.5 of 10"
    assert Scale(kind="points", out_of=1.2).show(6).long == "1.2 of 1.2"
    with pytest.raises(RefusedError, match="from 0 to 2"):
        two.read("3")
