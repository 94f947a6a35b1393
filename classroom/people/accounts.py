"""Teachers' accounts and everybody's sign-ins, which matter only while the app is shared."""

import hashlib
import secrets
from datetime import timedelta
from functools import cache

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError
from sqlalchemy import delete, func, select

from classroom.errors import RefusedError
from classroom.people.roster import tidy_code
from classroom.storage.database import reading, writing
from classroom.storage.tables import (
    AttemptRow,
    LoginRow,
    StudentLoginRow,
    StudentRow,
    TeacherRow,
    now,
)

LOGIN_LASTS = timedelta(hours=12)
SHORTEST_PASSWORD = 10
_WINDOW = timedelta(minutes=15)
# The wider limit keeps one prankster from locking a teacher out from another machine.
_TRIES_AT_ONE_ADDRESS, _TRIES_IN_ALL = 5, 30
_HASHER = PasswordHasher()


class TooManyTriesError(RefusedError):
    pass


def local_teacher() -> int:
    with reading() as session:
        return session.execute(select(func.min(TeacherRow.id))).scalar_one()


def usernames() -> list[str]:
    with reading() as session:
        names = session.scalars(select(TeacherRow.username).order_by(TeacherRow.id))
        return [name for name in names if name]


def add_account(username: str, password: str) -> None:
    """The first account takes over whatever was made with sharing off."""
    username, password_hash = _tidy(username), _hash_password(password)
    if not username:
        raise RefusedError("An account needs a name.")
    with writing() as session:
        if session.scalar(select(TeacherRow).filter_by(username=username)):
            raise RefusedError(f"There is already an account named {username}.")
        teacher = session.scalar(select(TeacherRow).filter_by(username=None)) or TeacherRow()
        teacher.username, teacher.password_hash = username, password_hash
        session.add(teacher)


def set_password(username: str, password: str) -> None:
    """Also signs the teacher out everywhere, and lifts a lock."""
    username, password_hash = _tidy(username), _hash_password(password)
    with writing() as session:
        teacher = session.scalar(select(TeacherRow).filter_by(username=username))
        if teacher is None:
            raise RefusedError(f"There is no account named {username}.")
        teacher.password_hash = password_hash
        session.execute(delete(LoginRow).filter_by(teacher_id=teacher.id))
        session.execute(delete(AttemptRow).filter_by(username_hash=_digest(username)))


def sign_in(username: str, password: str, address: str) -> str:
    """The token for the browser's cookie."""
    username = _tidy(username)
    _count_try(_digest(username), address)
    with reading() as session:
        teacher = session.scalar(select(TeacherRow).filter_by(username=username))
    stored = teacher.password_hash if teacher else None
    # An unknown name takes as long as a wrong password.
    if not _matches(stored or _decoy_hash(), password) or teacher is None:
        raise RefusedError("That name and password do not match.")
    token, started = secrets.token_urlsafe(32), now()
    with writing() as session:
        tries = delete(AttemptRow).filter_by(username_hash=_digest(username), address=address)
        session.execute(tries)
        session.execute(delete(LoginRow).where(LoginRow.expires_at < started))
        ends = started + LOGIN_LASTS
        session.add(LoginRow(token_hash=_digest(token), teacher_id=teacher.id, expires_at=ends))
    return token


def sign_in_student(code: str) -> str:
    """The token for the browser's cookie, which therefore never holds the code."""
    code, token, started = tidy_code(code), secrets.token_urlsafe(32), now()
    with writing() as session:
        pupil = session.scalar(select(StudentRow.id).filter_by(code=code))
        if pupil is None:
            raise RefusedError("That code does not work.")
        session.execute(delete(StudentLoginRow).where(StudentLoginRow.expires_at < started))
        ends = started + LOGIN_LASTS
        session.add(
            StudentLoginRow(token_hash=_digest(token), student_id=pupil, code=code, expires_at=ends)
        )
    return token


def sign_out(token: str) -> None:
    """A teacher's token or a student's."""
    with writing() as session:
        for logins in (LoginRow, StudentLoginRow):
            session.execute(delete(logins).filter_by(token_hash=_digest(token)))


def student_with(token: str) -> int | None:
    query = select(StudentLoginRow.student_id).filter_by(token_hash=_digest(token)).join(StudentRow)
    live = StudentLoginRow.code == StudentRow.code, StudentLoginRow.expires_at > now()
    with reading() as session:
        return session.scalar(query.where(*live))


def teacher_with(token: str) -> int | None:
    query = select(LoginRow.teacher_id).filter_by(token_hash=_digest(token))
    with reading() as session:
        return session.scalar(query.where(LoginRow.expires_at > now()))


def _count_try(username_hash: str, address: str) -> None:
    """Counted before the password is checked, so that guesses sent at once cannot slip past."""
    with writing() as session:
        session.execute(delete(AttemptRow).where(AttemptRow.made_at < now() - _WINDOW))
        query = select(AttemptRow.address).filter_by(username_hash=username_hash)
        earlier = list(session.scalars(query))
        if earlier.count(address) >= _TRIES_AT_ONE_ADDRESS or len(earlier) >= _TRIES_IN_ALL:
            raise TooManyTriesError("Too many tries. Wait 15 minutes, then try again.")
        session.add(AttemptRow(username_hash=username_hash, address=address))


def _matches(password_hash: str, password: str) -> bool:
    try:
        return _HASHER.verify(password_hash, password)
    except VerifyMismatchError:
        return False


def _hash_password(password: str) -> str:
    if len(password) < SHORTEST_PASSWORD:
        raise RefusedError(f"A password needs at least {SHORTEST_PASSWORD} characters.")
    return _HASHER.hash(password)


@cache
def _decoy_hash() -> str:
    return _HASHER.hash(secrets.token_hex())


def _tidy(username: str) -> str:
    return username.strip().casefold()


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
