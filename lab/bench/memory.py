"""Watch one worker's memory, Java included, as it scores essays on many prompts."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from classroom.coursework import intake
from classroom.jobs import leases, queue
from classroom.marking.assignments import Setup
from classroom.people import accounts
from lab.bench.essays import named, supplies
from lab.bench.meters import gigabytes_held
from lab.command import corpora_parser
from lab.live.processes import Running, wait_until
from lab.live.servers import running_servers
from lab.publishing import publish

_BATCHES = 6


def main() -> None:
    parser = corpora_parser(__doc__)
    parser.add_argument("--essays", type=int, default=3000, help="how many in all")
    options, rows = parser.parse_args(), []
    size = options.essays // _BATCHES
    with TemporaryDirectory() as home, running_servers() as servers:
        os.environ.update(servers.new_school(), MARGINOTE_HOME=home)
        queue.connect()
        teacher = accounts.local_teacher()
        with Running(Path(home), "worker") as worker:
            for number, supply in enumerate(supplies(options.corpora)[:_BATCHES], 1):
                essays, setup = named(supply.take(size)), Setup(task=supply.task)
                batch = intake.bring_in(teacher, setup, [f"School {number}"], essays).assignment_id
                wait_until(lambda: not leases.progress(teacher, batch)[0], 60 + 10 * size, 2)  # noqa: B023
                held = (gigabytes_held(worker.process.pid, kind) for kind in ("rss", "shared"))
                rows.append([f"{number * size:,}", *(f"{each:.2f}" for each in held)])
    publish("memory", ["Essays scored", "Memory, GB", "Of which pages of files"], rows)


if __name__ == "__main__":
    main()
