import pytest

from classroom.coursework import intake, word_list
from classroom.errors import NotFoundError, RefusedError
from classroom.importing import Submission
from classroom.jobs import leases
from classroom.marking.assignments import Setup
from classroom.marking.markbook import open_markbook
from classroom.people import accounts, roster
from classroom.storage.backup import make_backup, restore_backup
from classroom.views.shared_words import shared_words
from scoring.feedback import Task

MEAL = Task(prompt="Describe a meal.")
ESSAYS = {"Ana": "My Halmeoni’s soup is the best.", "Ben": "I like toast."}


@pytest.fixture
def drafts(teacher, score_once):
    """Ana's and Ben's in one class, and a third like Ana's in another."""
    setup = Setup(task=MEAL)
    for group, essays in (("First", ESSAYS), ("Second", {"Cy": ESSAYS["Ana"]})):
        handed_in = [Submission(name=name, text=text, origin="") for name, text in essays.items()]
        tally = intake.bring_in(teacher, setup, [group], handed_in)
    for draft, _ in leases.unclaimed():
        leases.score_draft(draft, score_once, pytest.fail)
    return {work.pupil.name: work for work in open_markbook(teacher, tally.assignment_id).latest}


def test_a_word_reaches_the_scorer_for_the_essays_of_that_class_that_use_it(
    teacher, drafts, score_once
):
    word_list.add_word(teacher, drafts["Ben"].id, "halmeoni")
    assert leases.unclaimed() == [(drafts["Ana"].id, False)]
    told = []

    def score(text, task, overrides):
        told.append(task.known_words)
        return score_once(text, task, overrides)

    leases.score_draft(drafts["Ana"].id, score, pytest.fail)
    word_list.add_word(teacher, drafts["Ben"].id, "halmeoni")
    assert (told, leases.unclaimed()) == ([("halmeoni",)], [])
    word_list.remove_word(teacher, drafts["Ben"].id, "Halmeoni")
    assert leases.unclaimed() == [(drafts["Ana"].id, False)]


def test_a_word_that_classmates_share_stays_marked_until_the_teacher_adds_it(teacher, score_once):
    texts = ["The teacher drew a cicrle on the board.", "We sat in a cicrle and it was wierd."]
    essays = [Submission(name=n, text=t, origin="") for n, t in zip(ESSAYS, texts, strict=True)]
    key = intake.bring_in(teacher, Setup(task=MEAL), ["First"], essays).assignment_id

    def shared():
        for draft, _ in leases.unclaimed():
            leases.score_draft(draft, score_once, pytest.fail)
        return [(each.word, each.students) for each in shared_words(open_markbook(teacher, key))]

    assert shared() == [("cicrle", 2)]
    word_list.change_words(teacher, roster.list_classes(teacher), add="cicrle")
    assert shared() == []


def test_an_edit_keeps_what_another_window_added_and_a_backup_keeps_it_all(teacher, drafts):
    ana = drafts["Ana"]
    word_list.rewrite_words(teacher, ana.pupil.class_id, "agoge, helot", "")
    word_list.add_word(teacher, ana.id, "jollof")
    word_list.rewrite_words(teacher, ana.pupil.class_id, "helot;\nephor", "agoge, helot")
    roster.set_learning_english(teacher, ana.pupil.id, True)
    restore_backup(teacher, make_backup(teacher))
    first = min(roster.list_classes(teacher))
    assert word_list.list_words(teacher, first) == ["ephor", "helot", "jollof"]
    assert [p.learning_english for p in roster.list_pupils(teacher, [first])] == [True, False]


def test_a_list_is_its_teachers_own_and_has_limits(teacher, drafts):
    accounts.add_account("first", "a long test password")
    accounts.add_account("other", "a long test password")
    other = accounts.teacher_with(accounts.sign_in("other", "a long test password", "test"))
    with pytest.raises(NotFoundError):
        word_list.add_word(other, drafts["Ana"].id, "jollof")
    with pytest.raises(RefusedError, match="2,000"):
        word_list.add_word(teacher, drafts["Ana"].id, " ".join(f"w{n}" for n in range(2_001)))
    assert word_list.list_words(teacher, drafts["Ana"].pupil.class_id) == []
