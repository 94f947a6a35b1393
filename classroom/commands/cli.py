"""The `marginote` command."""

import os
import signal
import sys
import time
from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import fields
from getpass import getpass
from io import TextIOWrapper
from pathlib import Path

from classroom.commands import score, set_up
from classroom.errors import DamagedError, RefusedError, StorageError
from classroom.settings import DATABASE_URL, REDIS_URL, redis_url
from scoring.downloads.part import MissingPartError
from scoring.downloads.parts import fetch_all

_INTERRUPTED, _PIPE_CLOSED = 130, 141  # as a shell reports SIGINT and SIGPIPE


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, TextIOWrapper):  # a user's name may be outside Windows' code page
        sys.stdout.reconfigure(errors="backslashreplace")
    args = _parser().parse_args(arguments)
    try:
        status = int(args.run(args))
        sys.stdout.flush()
        return status
    except BrokenPipeError:
        for stream in (sys.stdout, sys.stderr):  # or Python complains as it flushes them at exit
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        return _PIPE_CLOSED
    except (RefusedError, MissingPartError) as error:
        print(error, file=sys.stderr)
        return 2
    except DamagedError as error:
        print(error, file=sys.stderr)
        return 1
    except (StorageError, OSError) as error:
        print(error, "“marginote doctor” can say more.", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED


def _parser() -> ArgumentParser:
    # With no defaults here, an option counts on either side of `serve`.
    starting = ArgumentParser(add_help=False, argument_default=SUPPRESS)
    starting.add_argument("--port", type=int, help="default: 8750, or any free one if it is taken")
    starting.add_argument(
        "--no-browser", dest="browser", action="store_false", help="do not open the browser"
    )
    parser = ArgumentParser(
        prog="marginote",
        description="Essay feedback for the classroom. With no command, it starts the app.",
        parents=[starting],
    )
    parser.set_defaults(run=_serve)
    commands = parser.add_subparsers(title="commands")

    serve = commands.add_parser("serve", parents=[starting], help="start the app, or share it")
    serve.add_argument("--share", action="store_true", help="open it to the school network")
    serve.add_argument("--address", help="the address to listen on (default: all of them)")
    serve.add_argument("--url", help="where people reach it, such as https://essays.example.org")
    serve.add_argument("--cert", type=Path, help="a TLS certificate chain, in PEM")
    serve.add_argument("--key", type=Path, help="its private key, in PEM")
    serve.add_argument(
        "--no-scoring", dest="scoring", action="store_false", help="leave scoring to the workers"
    )

    worker = commands.add_parser("worker", help="score a school's queue, on any machine")
    worker.set_defaults(run=_work)

    setup = commands.add_parser("setup", help="fetch everything now, to work offline later")
    set_up.add_arguments(setup)
    setup.set_defaults(run=set_up.run)

    doctor = commands.add_parser("doctor", help="check the installation, and say what is wrong")
    doctor.set_defaults(run=_examine)

    scoring = commands.add_parser("score", help="score a file of essays, with no app or account")
    score.add_arguments(scoring)
    scoring.set_defaults(run=score.run)

    account = commands.add_parser("account", help="manage teachers' accounts, for sharing")
    account.set_defaults(run=_account)
    actions = account.add_subparsers(dest="action", required=True)
    actions.add_parser("add", help="make an account").add_argument("name")
    actions.add_parser("password", help="set a new password").add_argument("name")
    actions.add_parser("list", help="list the accounts")
    return parser


def _serve(args: Namespace) -> int:
    from classroom.web.launcher import Options, launch

    launch(Options(**{f.name: getattr(args, f.name) for f in fields(Options) if f.name in args}))
    return 0


def _work(_: Namespace) -> int:
    from classroom.jobs.workers import WORKERS
    from classroom.people import accounts

    if not redis_url():
        raise RefusedError(f"A worker needs {DATABASE_URL} and {REDIS_URL}, as the app has them.")
    accounts.local_teacher()  # opens the database, so that any trouble with it is told here
    fetch_all()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        WORKERS.start()
        print("The worker is running (Ctrl-C stops it)", flush=True)
        while True:
            time.sleep(3600)  # unlike a wait on a lock, Ctrl-C ends this on Windows too
    WORKERS.exit()


def _examine(_: Namespace) -> int:
    from classroom.commands.doctor import examine

    return 0 if examine() else 1


def _account(args: Namespace) -> int:
    from classroom.people import accounts

    if args.action == "list":
        print(*accounts.usernames(), sep="\n")
        return 0
    save = accounts.add_account if args.action == "add" else accounts.set_password
    save(args.name, _ask_password())
    print(f"Saved the account {args.name}.", file=sys.stderr)
    return 0


def _ask_password() -> str:
    if not sys.stdin.isatty():
        return sys.stdin.readline().rstrip("\r\n")
    password = getpass("Password: ")
    if getpass("The same again: ") != password:
        raise RefusedError("The two passwords differ.")
    return password
