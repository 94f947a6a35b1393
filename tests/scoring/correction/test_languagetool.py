import os
import signal
import subprocess
import sys

import psutil
import pytest

from scoring.correction.languagetool import RuleChecker

HOST = """
from scoring.correction.languagetool import RuleChecker
checker = RuleChecker()
checker._connect("en-US")
try:
    print("ready", flush=True)
    input()
except KeyboardInterrupt:
    before = checker._java
    checker.check("An essay was still in hand.")
    print("the same" if checker._java is before else "another", flush=True)
"""


def test_the_server_is_private_ignores_proxies_and_comes_back(monkeypatch):
    monkeypatch.setenv("http_proxy", "http://127.0.0.1:9")
    monkeypatch.delenv("no_proxy", raising=False)
    monkeypatch.delenv("NO_PROXY", raising=False)
    checker = RuleChecker()
    try:
        checker._connect("en-US")
        (java,) = psutil.Process(checker._java.pid).children()
        listening = [c.laddr.ip for c in java.net_connections() if c.status == psutil.CONN_LISTEN]
        assert [address.removeprefix("::ffff:") for address in listening] == ["127.0.0.1"]
        java.kill()
        (match,) = checker.check("This is a tset.")
        assert (match.start, match.end, "test" in match.suggestions) == (10, 14, True)
    finally:
        checker.close()


def test_the_server_dies_with_a_killed_host():
    with subprocess.Popen(
        [sys.executable, "-c", HOST], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as host:
        assert host.stdout.readline().strip() == b"ready"
        family = psutil.Process(host.pid).children(recursive=True)
        (java,) = (process for process in family if "java" in process.name())
        host.kill()
    assert psutil.wait_procs([java], timeout=20)[1] == []


@pytest.mark.skipif(sys.platform == "win32", reason="it has no process groups to signal")
def test_ctrl_c_starts_no_other_server():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", HOST], start_new_session=True, **pipes) as host:
        assert host.stdout.readline().strip() == b"ready"
        os.killpg(host.pid, signal.SIGINT)  # as a terminal does
        assert host.stdout.readline().strip() == b"the same"
