"""Signing in and out. A cookie outlives a refresh, which Streamlit's own state does not."""

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from classroom.errors import RefusedError
from classroom.people import accounts, roster
from classroom.web.site import SITE, STUDENT_COOKIE, TEACHER_COOKIE

_LONGEST_FORM = 4096


async def _sign_in(request: Request) -> Response:
    form = await _form(request)
    address = request.client.host if request.client else ""
    try:
        token = await run_in_threadpool(
            accounts.sign_in, form.get("username", ""), form.get("password", ""), address
        )
    except accounts.TooManyTriesError:
        return _home("?problem=tries")
    except RefusedError:
        return _home("?problem=password")
    return await run_in_threadpool(_become, request, TEACHER_COOKIE, token)


async def _type_code(request: Request) -> Response:
    return await run_in_threadpool(_enter, request, (await _form(request)).get("code", ""))


def _follow_link(request: Request) -> Response:
    return _enter(request, request.path_params["code"])


def _enter(request: Request, code: str) -> Response:
    if roster.pupil_with(code) is not None:
        return _become(request, STUDENT_COOKIE, roster.tidy_code(code))
    # On a shared Chromebook, a dead link must not open the last student's work.
    response = _home("?problem=code")
    response.delete_cookie(STUDENT_COOKIE)
    return response


def _sign_out(request: Request) -> Response:
    return _become(request, None, "")


def _become(request: Request, cookie: str | None, value: str) -> Response:
    """A browser is one person at a time."""
    if token := request.cookies.get(TEACHER_COOKIE):
        accounts.sign_out(token)
    response = _home()
    for other in {TEACHER_COOKIE, STUDENT_COOKIE} - {cookie}:
        response.delete_cookie(str(other))
    if cookie:
        secure = SITE.url.startswith("https:")
        response.set_cookie(cookie, value, httponly=True, samesite="lax", secure=secure)
    return response


async def _form(request: Request) -> dict[str, str]:
    if int(request.headers.get("content-length", _LONGEST_FORM)) >= _LONGEST_FORM:
        raise HTTPException(413)
    async with request.form(max_files=0) as form:
        return {name: str(value) for name, value in form.items()}


def _home(query: str = "") -> Response:
    return RedirectResponse(f"/{query}", 303, {"Cache-Control": "no-store"})


ROUTES = [
    Route("/door/teacher", _sign_in, methods=["POST"]),
    Route("/door/student", _type_code, methods=["POST"]),
    Route("/door/out", _sign_out, methods=["POST"]),
    Route("/s/{code}", _follow_link),
]
