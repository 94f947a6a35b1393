"""Turns away requests that another site, or a name that is not ours, sent here."""

import socket
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from classroom.errors import StorageError
from classroom.web.site import SITE, teacher_of

_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip")
_PRIVATE = ("/files/", "/editor/", "/door/")
_HEADERS = {
    "Content-Security-Policy": (
        "img-src 'self' data: blob:; form-action 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        async def turn_away(reason: str, status: int) -> None:
            if scope["type"] == "websocket":
                await send({"type": "websocket.close", "code": 1008})
            else:
                await PlainTextResponse(reason, status)(scope, receive, send)

        try:
            if scope["type"] != "lifespan" and (refusal := await _refusal(HTTPConnection(scope))):
                await turn_away(refusal, 403)
            else:
                await self._app(scope, receive, send_with_headers)
        except StorageError as error:
            await turn_away(str(error), 503)


async def _refusal(request: HTTPConnection) -> str | None:
    headers, path = request.headers, request.scope["path"]
    host = headers.get("host", "")
    if not _is_ours(host):
        return "Marginote does not answer to this name. Start it with --share and --url."
    if not SITE.shared and any(name in headers for name in _PROXY_HEADERS):
        return "Marginote works behind a proxy only when it is started with --share."
    # Links from elsewhere may open a page, and nothing else. A socket always names its origin.
    from_elsewhere = headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
    opens_page = request.scope.get("method", "GET") == "GET" and not path.startswith(_PRIVATE)
    ours = (None, f"http://{host}", f"https://{host}", SITE.url)
    if headers.get("origin") not in ours or (from_elsewhere and not opens_page):
        return "Marginote does not take requests from other sites."
    uploads = path.startswith("/_stcore/upload_file")
    if uploads and await run_in_threadpool(teacher_of, request.cookies) is None:
        return "Sign in first."
    return None


def _is_ours(host: str) -> bool:
    """A hostile page can point its own name at this machine, but it cannot be a bare address."""
    try:
        name = urlsplit(f"//{host}").hostname or ""
        machine = socket.gethostname().lower()
        shared_names = (urlsplit(SITE.url).hostname, machine, f"{machine}.local")
        if name == "localhost" or (SITE.shared and name in shared_names):
            return True
        return ip_address(name).is_loopback or SITE.shared
    except ValueError:
        return False
