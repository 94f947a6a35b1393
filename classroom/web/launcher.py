"""Starts the pages and the scoring in one process, and stops them together."""

import asyncio
import gc
import signal
import socket
import sys
import tomllib
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from importlib import import_module
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import streamlit as st
import uvicorn
from filelock import FileLock, Timeout
from starlette.middleware import Middleware
from streamlit.web.bootstrap import load_config_options

from classroom.errors import RefusedError
from classroom.jobs.workers import WORKERS
from classroom.people import accounts
from classroom.settings import REDIS_URL, home_folder, redis_url
from classroom.web import doors, downloads, editing
from classroom.web.guard import Guard
from classroom.web.site import SITE
from scoring.locations import ASSETS, SHIPPED

USUAL_PORT = 8750
_LOOPBACK, _EVERY_ADDRESS = "127.0.0.1", "0.0.0.0"


@dataclass(frozen=True)
class Options:
    port: int | None = None
    browser: bool = True
    scoring: bool = True
    share: bool = False
    address: str | None = None
    url: str | None = None
    cert: Path | None = None
    key: Path | None = None


def launch(options: Options) -> None:
    _check(options)
    note = home_folder() / "address.txt"
    lock = FileLock(home_folder() / "running.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        if options.share or not note.exists():
            raise RefusedError("Marginote is already running. Stop it first.") from None
        _announce(f"Marginote is already running at {note.read_text()}", note.read_text(), options)
        return
    note.unlink(missing_ok=True)
    accounts.local_teacher()  # opens the database, so that any trouble with it is told here
    address = options.address or (_EVERY_ADDRESS if options.share else _LOOPBACK)
    listener = _listen(address, options.port)
    SITE.shared, SITE.url = options.share, _url(options, address, listener.getsockname()[1])
    note.write_text(SITE.url)
    _serve(listener, options)
    WORKERS.exit()


def _check(options: Options) -> None:
    if not options.share and (options.address or options.url or options.cert or options.key):
        raise RefusedError("--address, --url, --cert and --key need --share.")
    if not options.scoring and not redis_url():
        raise RefusedError(f"--no-scoring leaves the scoring to workers, which need {REDIS_URL}.")
    if bool(options.cert) != bool(options.key):
        raise RefusedError("Give --cert and --key together.")
    if options.url:
        parts = urlsplit(options.url)
        if parts.scheme not in ("http", "https") or not parts.netloc or parts.path.strip("/"):
            raise RefusedError("--url must look like https://essays.example.org, with no path.")
    if options.share and not accounts.usernames():
        raise RefusedError("Sharing needs an account first: run `marginote account add NAME`.")


def _serve(listener: socket.socket, options: Options) -> None:
    @asynccontextmanager
    async def lifespan(_: st.App) -> AsyncIterator[None]:
        if options.scoring:
            WORKERS.start(after_seconds=1.5)  # so that the first page does not wait behind them
        if options.share and not SITE.url.startswith("https:"):
            print("Without TLS, others on this network can read what is sent.", file=sys.stderr)
        message = f"Marginote is running at {SITE.url} (Ctrl-C stops it)"
        asyncio.get_running_loop().run_in_executor(None, _announce, message, SITE.url, options)
        yield

    # Streamlit would not find a config file of its own once Marginote is installed.
    settings = tomllib.loads((ASSETS / "app" / "streamlit.toml").read_text("utf-8"))
    # On meeting an origin that it does not know, Streamlit asks the internet for its own address.
    load_config_options(settings | {"browser.serverAddress": urlsplit(SITE.url).hostname})
    sys.path.insert(0, str(SHIPPED))
    app = st.App(
        import_module("app").main,  # a function, or Streamlit would route to pages/ by itself
        routes=[*downloads.ROUTES, *([*doors.ROUTES, *editing.ROUTES] if options.share else [])],
        middleware=[Middleware(Guard)],
        lifespan=lifespan,
    )
    config = uvicorn.Config(
        app,
        ssl_certfile=options.cert,
        ssl_keyfile=options.key,
        # Windows' default loop stops listening if a client drops while it is being accepted.
        loop="asyncio:SelectorEventLoop",
        access_log=False,  # students' links hold their codes
        log_level="warning",
        timeout_graceful_shutdown=3,
    )
    try:
        config.load()
    except OSError as error:
        raise RefusedError(f"The certificate or its key could not be read: {error}") from error
    gc.set_threshold(50_000)  # a click makes that many short-lived values
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


def _listen(address: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    if port is None:
        with suppress(OSError):
            return socket.create_server((address, USUAL_PORT), family=family)
    try:
        return socket.create_server((address, port or 0), family=family)
    except (OSError, OverflowError) as error:
        raise RefusedError(f"Marginote cannot listen on port {port}: {error}") from error


def _url(options: Options, address: str, port: int) -> str:
    if options.url:
        return options.url.rstrip("/").lower()
    host = _network_address() if address in (_EVERY_ADDRESS, "::") else address
    host = f"[{host}]" if ":" in host else host
    return f"{'https' if options.cert else 'http'}://{host}:{port}"


def _network_address() -> str:
    state = psutil.net_if_stats()
    for name, addresses in psutil.net_if_addrs().items():
        for found in addresses:
            if found.family == socket.AF_INET and name in state and state[name].isup:
                parsed = ip_address(found.address)
                if not parsed.is_loopback and not parsed.is_link_local:
                    return str(parsed)
    return socket.gethostname()


def _announce(message: str, url: str, options: Options) -> None:
    print(message, flush=True)
    if options.browser:
        webbrowser.open(url)
