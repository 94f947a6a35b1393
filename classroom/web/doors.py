"""Signing in and out. A cookie outlives a refresh, which Streamlit's own state does not."""

import re
from urllib.parse import parse_qsl, urlencode, urlsplit

from jinja2 import Template
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.routing import Route

from classroom.coursework import student
from classroom.errors import RefusedError
from classroom.people import accounts, roster
from classroom.web.site import (
    SITE,
    STUDENT_COOKIE,
    TEACHER_COOKIE,
    UNCACHED,
    sign_in_tag,
    student_of,
    teacher_of,
)
from scoring.locations import ASSETS

_LONGEST_FORM = 4096


async def _sign_in(request: Request) -> Response:
    form = await _form(request)
    address = request.client.host if request.client else ""
    try:
        token = await run_in_threadpool(
            accounts.sign_in, form.get("username", ""), form.get("password", ""), address
        )
    except accounts.TooManyTriesError:
        return _redirect(_bookmark(request, "tries"))
    except RefusedError:
        return _redirect(_bookmark(request, "password"))
    return await run_in_threadpool(_become, request, _bookmark(request), {TEACHER_COOKIE: token})


async def _type_code(request: Request) -> Response:
    return await run_in_threadpool(_enter, request, (await _form(request)).get("code", ""))


def _follow_link(request: Request) -> Response:
    code = request.path_params["code"]
    if teacher_of(request.cookies) is None:
        return _enter(request, code)
    pupil = roster.pupil_with(code)
    page = Template((ASSETS / "doors" / "student_link.html").read_text("utf-8"), autoescape=True)
    name = None if pupil is None else student.my_name(pupil)
    return HTMLResponse(page.render(name=name, code=code), headers=UNCACHED)


def _enter(request: Request, code: str) -> Response:
    pupil = student_of(request.cookies)
    if pupil is not None and pupil == roster.pupil_with(code):
        return _redirect("/")  # a new sign-in would clear the student's other tabs
    try:
        return _become(request, "/", {STUDENT_COOKIE: accounts.sign_in_student(code)})
    except RefusedError:
        # On a shared Chromebook, a dead link must not open the last student's work.
        return _become(request, "/?problem=code", {})


async def _sign_out(request: Request) -> Response:
    """A button left over from one person's page must not sign out the next person."""
    meant = (await _form(request)).get("tag")
    live = await run_in_threadpool(sign_in_tag, request.cookies)
    if meant and live and meant != live:
        return _redirect("/")
    return await run_in_threadpool(_become, request, "/", {})


def _who(request: Request) -> Response:
    return JSONResponse({"tag": sign_in_tag(request.cookies)}, headers=UNCACHED)


def _become(request: Request, page: str, tokens: dict[str, str]) -> Response:
    """A browser is one person at a time, so whoever was signed in is so no longer."""
    response, secure = _redirect(page), SITE.url.startswith("https:")
    for cookie in (TEACHER_COOKIE, STUDENT_COOKIE):
        if ended := request.cookies.get(cookie):
            accounts.sign_out(ended)
        if cookie in tokens:
            response.set_cookie(
                cookie, tokens[cookie], httponly=True, samesite="lax", secure=secure
            )
        else:
            response.delete_cookie(cookie)
    return response


def _bookmark(request: Request, problem: str = "") -> str:
    """The page of ours on which the form was filled in."""
    address = urlsplit(request.headers.get("referer", ""))
    path = address.path if re.fullmatch("/[a-z_]*", address.path) else "/"
    query = dict(parse_qsl(address.query)) | {"problem": problem}
    return f"{path}?{urlencode({k: v for k, v in query.items() if v})}".rstrip("?")


async def _form(request: Request) -> dict[str, str]:
    if int(request.headers.get("content-length", _LONGEST_FORM)) >= _LONGEST_FORM:
        raise HTTPException(413)
    async with request.form(max_files=0) as form:
        return {name: str(value) for name, value in form.items()}


def _redirect(page: str) -> Response:
    return RedirectResponse(page, 303, UNCACHED)


ROUTES = [
    Route("/door/teacher", _sign_in, methods=["POST"]),
    Route("/door/student", _type_code, methods=["POST"]),
    Route("/door/out", _sign_out, methods=["POST"]),
    Route("/door/who", _who),
    Route("/s/{code}", _follow_link),
]
