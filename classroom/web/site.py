"""How this process is being served, and who a request is from."""

from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import sha256

from classroom.people import accounts

TEACHER_COOKIE, STUDENT_COOKIE = "marginote_teacher", "marginote_student"
UNCACHED = {"Cache-Control": "no-store"}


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
    return accounts.student_with(cookies.get(STUDENT_COOKIE, "")) if SITE.shared else None


def sign_in_tag(cookies: Mapping[str, str]) -> str:
    """Names a live sign-in without opening it, so that a page can ask if it is still its own."""
    for cookie, person_of in ((TEACHER_COOKIE, teacher_of), (STUDENT_COOKIE, student_of)):
        if cookie in cookies and person_of(cookies) is not None:
            return sha256(f"tag:{cookies[cookie]}".encode()).hexdigest()[:16]
    return ""


def student_link(code: str) -> str:
    return f"{SITE.url}/s/{code}"
