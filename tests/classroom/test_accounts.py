import io
from datetime import timedelta

import pytest

from classroom.commands.cli import main
from classroom.coursework import intake, rescoring
from classroom.coursework.options import save_options
from classroom.errors import NotFoundError, RefusedError
from classroom.importing import Student, Submission
from classroom.jobs import leases
from classroom.marking import assignments, release, review
from classroom.marking.markbook import open_markbook
from classroom.people import accounts, roster
from classroom.settings import home_folder
from classroom.storage.backup import make_backup, restore_backup
from classroom.views import insights

PASSWORD = "a long test password"


def account(name):
    accounts.add_account(name, PASSWORD)
    return accounts.teacher_with(accounts.sign_in(name, PASSWORD, "here"))


def test_sharing_needs_an_account_made_on_the_command_line(teacher, monkeypatch, capsys):
    assert main(["serve", "--share", "--address", "127.0.0.1"]) == 2
    assert "marginote account add" in capsys.readouterr().err
    monkeypatch.setattr("sys.stdin", io.StringIO(f"short\n{PASSWORD}\n"))
    assert [main(["account", "add", "First"]) for _ in range(2)] == [2, 0]
    assert accounts.teacher_with(accounts.sign_in(" FIRST", PASSWORD, "here")) == teacher


def test_another_address_needs_sharing(teacher, capsys):
    assert main(["serve", "--address", "127.0.0.1"]) == 2
    assert "need --share" in capsys.readouterr().err


@pytest.mark.parametrize("teacher", ["laptop"], indirect=True)
def test_passwords_and_tokens_are_stored_only_as_hashes(teacher):
    accounts.add_account("first", PASSWORD)
    token = accounts.sign_in("first", PASSWORD, "here")
    stored = b"".join(path.read_bytes() for path in home_folder().iterdir())
    assert b"$argon2id$" in stored
    assert PASSWORD.encode() not in stored
    assert token.encode() not in stored


def test_guessing_is_stopped_and_the_lock_wears_off(teacher, monkeypatch):
    accounts.add_account("first", PASSWORD)
    for _ in range(5):
        with pytest.raises(RefusedError, match="do not match"):
            accounts.sign_in("first", "wrong", "here")
    with pytest.raises(accounts.TooManyTriesError):
        accounts.sign_in("first", PASSWORD, "here")
    token = accounts.sign_in("first", PASSWORD, "elsewhere")
    later = accounts.now() + accounts.LOGIN_LASTS + timedelta(seconds=1)
    monkeypatch.setattr(accounts, "now", lambda: later)
    assert accounts.teacher_with(token) is None
    assert accounts.teacher_with(accounts.sign_in("first", PASSWORD, "here")) == teacher


def test_signing_out_or_a_new_password_ends_a_sign_in(teacher):
    accounts.add_account("first", PASSWORD)
    one, other = (accounts.sign_in("first", PASSWORD, "here") for _ in range(2))
    accounts.sign_out(one)
    assert (accounts.teacher_with(one), accounts.teacher_with(other)) == (None, teacher)
    accounts.set_password("first", PASSWORD + "!")
    assert accounts.teacher_with(other) is None


def test_codes_are_long_forgiving_and_revocable(teacher):
    intake.add_students(teacher, "A", [Student(name="Ana Ruiz")])

    def ana():
        return roster.list_pupils(teacher, roster.list_classes(teacher))[0]

    assert roster.pupil_with("") is None
    roster.issue_codes(teacher, [ana().id])
    first = ana().code
    assert len(first.replace("-", "")) == 12
    assert roster.pupil_with(first.lower().replace("-", " ")) == ana().id
    roster.issue_codes(teacher, [ana().id])
    second = ana().code
    assert (roster.pupil_with(first), roster.pupil_with(second)) == (None, ana().id)
    roster.revoke_codes(teacher, [ana().id])
    assert roster.pupil_with(second) is None


def test_a_teacher_reaches_nothing_of_anothers(lesson):
    owner, other = account("first"), account("second")
    assert owner == lesson.teacher
    work, key = lesson.work(0), lesson.id
    pupil = work.pupil
    review.add_comment(owner, work.id, "Mine")
    similar = Submission(name="Sam", text="Text", origin="test")
    for action, *arguments in [
        (open_markbook, key),
        (leases.progress, key),
        (assignments.get_assignment, key),
        (rescoring.rescore, key),
        (assignments.change_policy, key),
        (save_options, key, {"title": "Mine"}, None),
        (assignments.delete_assignment, key),
        (intake.preview, ["Period 1"], [similar], key),
        (intake.bring_in, key, ["A"], [similar]),
        (intake.bring_in, assignments.Setup(task=lesson.task), ["A"], [similar], {0: pupil.id}),
        (insights.across_assignments, pupil.class_id),
        (release.release_ready, key),
        (release.release_one, work.id),
        (release.refresh, key, [work.id]),
        (release.take_back, [work.id]),
        (review.read_text, work.id),
        (review.set_checked, work.id),
        (review.add_comment, work.id, "Theirs"),
        (review.delete_draft, work.id),
        (roster.issue_codes, [pupil.id]),
        (roster.revoke_codes, [pupil.id]),
        (roster.change_pupil, pupil.id, similar),
        (roster.delete_pupil, pupil.id),
        (roster.rename_class, pupil.class_id, "Theirs"),
        (roster.delete_class, pupil.class_id),
    ]:
        with pytest.raises(NotFoundError):
            action(other, *arguments)
    restore_backup(other, make_backup(other))
    assert assignments.list_assignments(other) == roster.list_classes(other) == {}
    assert roster.list_pupils(other, [pupil.class_id]) == review.used_comments(other) == []
    assert len(lesson.book.latest) == 5
