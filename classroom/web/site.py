"""How this process is being served, and who a request is from."""

from collections.abc import Mapping
from dataclasses import dataclass

from classroom.people import accounts, roster

TEACHER_COOKIE, STUDENT_COOKIE = "marginote_teacher", "marginote_student"


@dataclass
class Site:
    shared: bool = False
    url: str = ""  # where people reach it, with no slash at the end


SITE = Site()


def teacher_of(cookies: Mapping[str, str]) -> int | None:
    """An address never grants access: behind a proxy, every request looks local."""
    if not SITE.shared:
        return accounts.local_teacher()
    return accounts.teacher_with(cookies.get(TEACHER_COOKIE, ""))


def student_of(cookies: Mapping[str, str]) -> int | None:
    return roster.pupil_with(cookies.get(STUDENT_COOKIE, "")) if SITE.shared else None


def student_link(code: str) -> str:
    return f"{SITE.url}/s/{code}"
