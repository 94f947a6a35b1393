"""The `marginote` command."""

import sys
from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import fields
from getpass import getpass
from pathlib import Path

from classroom import score_command
from classroom.errors import RefusedError
from scoring.downloads.part import MissingPartError

_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    args = _parser().parse_args(arguments)
    try:
        return int(args.run(args))
    except (RefusedError, MissingPartError) as error:
        print(error, file=sys.stderr)
        return 2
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

    score = commands.add_parser("score", help="score a file of essays, with no app or account")
    score_command.add_arguments(score)
    score.set_defaults(run=score_command.run)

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


def _account(args: Namespace) -> int:
    from classroom import accounts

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
