"""The student's editor talks to these routes, where it can tell if it was heard.

Streamlit's socket drops what is sent during a network cut, and says nothing.
"""

from collections.abc import Callable
from typing import Literal

from pydantic import ValidationError
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from classroom.coursework import student
from classroom.errors import ChangedElsewhereError, NotFoundError, RefusedError
from classroom.web.site import UNCACHED, student_of
from scoring.feedback import Value

_MOST_BYTES = 2 * 6 * student.MOST_TYPED + 1000  # two texts, with every character escaped


class _Typing(Value):
    action: Literal["save", "hand_in", "shelve"]
    text: str
    base: str  # what the editor last knew to be stored


class _Reply(Value):
    outcome: Literal["done", "already_in", "clash", "refused"] = "done"
    reason: str = ""


def path(pupil: int, assignment_id: int) -> str:
    return f"/editor/{pupil}/{assignment_id}"


def _receive(pupil: int, assignment_id: int, sent: _Typing) -> _Reply:
    try:
        if sent.action == "shelve":
            student.shelve(pupil, assignment_id, sent.text)
        else:
            save = student.hand_in if sent.action == "hand_in" else student.keep_typing
            save(pupil, assignment_id, sent.text, sent.base)
    except ChangedElsewhereError:
        return _Reply(outcome="clash")
    except student.AlreadyInError as error:
        return _Reply(outcome="already_in", reason=str(error))
    except RefusedError as error:
        return _Reply(outcome="refused", reason=str(error))
    return _Reply()


def _answer(request: Request, make: Callable[[int, int], object]) -> Response:
    """The address names the student whose page it was: the cookie may be the next one's by now."""
    pupil = request.path_params["pupil"]
    if student_of(request.cookies) != pupil:
        return Response(status_code=403)
    try:
        return JSONResponse(make(pupil, request.path_params["assignment"]), headers=UNCACHED)
    except NotFoundError:
        return Response(status_code=404)


async def _save(request: Request) -> Response:
    if int(request.headers.get("content-length", _MOST_BYTES)) >= _MOST_BYTES:
        return Response(status_code=413)
    try:
        sent = _Typing.model_validate_json(await request.body())
    except ValidationError:
        return Response(status_code=400)

    def save(pupil: int, assignment_id: int) -> object:
        reply = _receive(pupil, assignment_id, sent)
        return reply.model_dump() | _state(pupil, assignment_id)

    return await run_in_threadpool(_answer, request, save)


def _state(pupil: int, assignment_id: int) -> dict[str, object]:
    return {"stored": student.editor_state(pupil, assignment_id).model_dump()}


def _earlier(pupil: int, assignment_id: int) -> object:
    return [each.model_dump(mode="json") for each in student.earlier_texts(pupil, assignment_id)]


_PATH = "/editor/{pupil:int}/{assignment:int}"
ROUTES = [
    Route(_PATH, _save, methods=["POST"]),
    Route(_PATH, lambda request: _answer(request, _state)),
    Route(f"{_PATH}/earlier", lambda request: _answer(request, _earlier)),
]
