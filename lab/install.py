"""Install a wheel, and the last commit by its git URL, outside the checkout, and use each.

On Linux, with strace, it also fails if either connects to anything but loopback.
"""

import json
import os
import re
import shutil
import subprocess
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

from lab.command import print_table
from lab.live.chromium import chromium
from lab.live.processes import App
from scoring.locations import ASSETS, SHIPPED

_PLATFORMS = ("x86_64-pc-windows-msvc", "aarch64-apple-darwin", "x86_64-manylinux_2_28")
_PYTHONS = ("3.11", "3.13")


def _output(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def _use(source: str, folder: Path) -> None:
    _output("uv", "venv", "--quiet", folder)
    _output("uv", "pip", "install", "--quiet", "--python", folder, source)
    marginote, trace = str(next(folder.glob("*/marginote*"))), folder / "connections"
    _output(marginote, "setup")
    strace = ("strace", "-DfqA", "--seccomp-bpf", "-e", "connect,sendto,sendmsg,sendmmsg")
    command = [*strace, "-o", str(trace), marginote] if shutil.which("strace") else [marginote]

    essays = sorted((ASSETS / "sample_class/essays").glob("*.txt"))
    task = tomllib.loads((ASSETS / "sample_class/task.toml").read_text("utf-8"))
    lines = _output(*command, "score", *essays, "--prompt", task["prompt"], "--format", "jsonl")
    scores = [json.loads(line)["overall"] for line in lines.splitlines()]
    _require(len(scores) == len(essays) and any(scores), "the command line scored nothing")
    arabic = folder / "arabic.txt"
    arabic.write_text("أحب القراءة لأنها تفتح لي أبواب المعرفة كل يوم. " * 9, "utf-8")
    judged = _output(*command, "score", arabic, "--prompt", "القراءة", "--language", "ar")
    _require("language_not_scored" in judged, "an Arabic essay was not read")

    with App(folder / "home", command=command) as app, chromium() as browser:
        page = browser.new_page()
        page.set_default_timeout(240_000)
        page.goto(app.url)
        page.get_by_role("button", name="Try a sample class").click()
        page.get_by_text("Mark these first").wait_for()
        page.get_by_role("button", name="Start reviewing").click()
        page.get_by_role("tab", name="Relevance").wait_for()
        pdf = page.request.get(f"{app.url}/files/preview?assignment=1&draft=1")
        _require(pdf.body().startswith(b"%PDF"), "the app made no PDF")
        page.wait_for_timeout(20_000)  # telemetry is sent on a timer

    if trace.exists():
        addresses = set(re.findall(r'inet_(?:addr|pton)\([^"]*"([^"]+)"', trace.read_text()))
        _require(bool(addresses), "strace saw nothing")
        outside = {a for a in addresses if not re.fullmatch(r"(::ffff:)?127\..*|::1?", a)}
        _require(not outside, f"it connected to {outside}")
    print(f"{source} works{', on loopback alone' if trace.exists() else ''}.")


def _require(holds: bool, fault: str) -> None:
    if not holds:
        raise SystemExit(f"Failed: {fault}.")


def _download_size(platform: str, python: str) -> str:
    """Fails unless every dependency has a wheel."""
    target = ("--python-platform", platform, "--python-version", python, "--only-binary", ":all:")
    plan = _output(
        "uv", "pip", "compile", "-q", SHIPPED / "pyproject.toml", "--format", "pylock.toml", *target
    )
    wheels = [package["wheels"] for package in tomllib.loads(plan)["packages"]]
    return f"{sum(max(wheel['size'] for wheel in each) for each in wheels) / 1e6:,.0f}"


def main() -> None:
    os.environ["MACOSX_DEPLOYMENT_TARGET"] = "14.0"
    os.environ.pop("PYTHONPATH", None)
    print_table(
        ["Platform", *(f"MB of wheels, Python {python}" for python in _PYTHONS)],
        ([name, *(_download_size(name, python) for python in _PYTHONS)] for name in _PLATFORMS),
    )
    with TemporaryDirectory() as folder:
        os.chdir(folder)
        _output("uv", "build", "--quiet", "--wheel", "--out-dir", folder, SHIPPED)
        _use(str(next(Path(folder).glob("*.whl"))), Path(folder, "from-wheel"))
        _use(f"git+{SHIPPED.as_uri()}", Path(folder, "from-git"))
        os.chdir(SHIPPED)


if __name__ == "__main__":
    main()
