"""Runs a command for as long as standard input stays open.

The system closes the pipe however the parent ends, even when it is killed, on every platform.
"""

import os
import signal
import subprocess
import sys
import threading


def main() -> None:
    try:
        child = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL)
    except OSError as error:  # as when a school's policy forbids the program
        raise SystemExit(f"It could not be run: {error}") from None
    for request in (signal.SIGINT, signal.SIGTERM):
        signal.signal(request, lambda *_: child.kill())

    def stop_at_end_of_input() -> None:
        os.read(sys.stdin.fileno(), 1)
        child.kill()

    threading.Thread(target=stop_at_end_of_input, daemon=True).start()
    child.wait()


if __name__ == "__main__":
    main()
