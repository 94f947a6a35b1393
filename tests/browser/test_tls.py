"""Sharing over TLS, served by Marginote itself and by nginx, set up as the manual says."""

import os
import re
import shlex
import shutil
import socket
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from playwright.sync_api import expect

from classroom.people import accounts
from classroom.storage.backup import make_backup
from lab.live.processes import Running, wait_until
from lab.live.servers import free_port

from . import driver
from .students import SmallClass, click, says, write

MANUAL = (Path(__file__).parents[2] / "docs" / "school-it.md").read_text("utf-8")
NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")


def from_manual(heading, language, swaps):
    """The section's first block of code, with our ports and paths in place of a school's."""
    block = re.search(rf"## {heading}\n.*?```{language}\n(.*?)```", MANUAL, re.DOTALL)[1]
    for theirs, ours in swaps.items():
        assert theirs in block
        block = block.replace(theirs, str(ours))
    return block.replace("\\\n", "")


def serve(home, heading, swaps, *extra):
    return Running(home, *shlex.split(from_manual(heading, "sh", swaps))[1:], *extra)


@contextmanager
def by_itself(folder, port):
    swaps = {"essays.example.org": "127.0.0.1", "8443": port}
    swaps |= {name: folder / name for name in ("fullchain.pem", "privkey.pem")}
    with serve(folder, "TLS", swaps, "--address", "127.0.0.1", "--no-browser"):
        yield


@contextmanager
def behind_nginx(folder, port):
    if not NGINX and not os.environ.get("CI"):
        pytest.skip("nginx is not installed")
    inner = free_port()
    swaps = {"listen 443": f"listen 127.0.0.1:{port}", "8750": inner, "/etc/ssl/essays": folder}
    site = from_manual("Behind a proxy", "nginx", swaps | {"essays.example.org": "127.0.0.1"})
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/nginx.pid; events {{}} http {{ access_log off; {scratch} {site} }}"
    )
    swaps = {"8750": inner, "essays.example.org": f"127.0.0.1:{port}"}
    command = [NGINX, "-e", "stderr", "-c", folder / "nginx.conf"]
    with serve(folder, "Behind a proxy", swaps), subprocess.Popen(command) as nginx:
        try:
            yield
        finally:
            nginx.terminate()


def listens(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True


@pytest.mark.parametrize("serving", [by_itself, behind_nginx])
def test_a_lesson_over_tls(serving, tmp_path, monkeypatch, new_page):
    monkeypatch.setenv("MARGINOTE_HOME", str(tmp_path))
    accounts.add_account("owner", driver.PASSWORD)
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -keyout privkey.pem -out fullchain.pem"
    subprocess.run(certify.split(), cwd=tmp_path, check=True, capture_output=True)
    port = free_port()
    school = SmallClass(f"https://127.0.0.1:{port}", accounts.local_teacher())
    with serving(tmp_path, port):
        wait_until(lambda: listens(port), 60)
        pupil = school.open(new_page(ignore_https_errors=True))
        other_tab = school.open(pupil.context.new_page())
        [cookie] = (c for c in pupil.context.cookies() if c["name"] == "marginote_student")
        assert cookie["secure"] and cookie["httpOnly"]
        write(pupil, "Sent over TLS.")
        click(pupil, "Hand in")
        says(pupil, "Your newest draft is in")
        assert school.handed_in == ["Sent over TLS."]
        # Through a proxy every request comes from this machine, which must open nothing.
        assert pupil.request.get(f"{school.url}/files/backup").status == 403
        click(pupil, "Sign out")
        expect(other_tab.get_by_label("The code on your slip")).to_be_visible()
        assert accounts.student_with(cookie["value"]) is None

        teacher = new_page(ignore_https_errors=True)
        driver.sign_in(teacher, school.url, "owner")
        driver.visit(teacher, "Backup")
        assert driver.download(teacher, "Download a backup").startswith(b"PK")
        file = {"name": "b.zip", "mimeType": "application/zip", "buffer": make_backup(1)}
        teacher.locator("input[type=file]").set_input_files(file)
        says(teacher, "b.zip")
        driver.settle(teacher)
        teacher.get_by_text("Replace all of my classes").click()
        driver.button(teacher, "Restore").dblclick()
        says(teacher, "Your backup is restored")
