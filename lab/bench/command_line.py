"""Time `marginote score` from its start to its exit, on one essay and on a class."""

import subprocess
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

import typst

from lab.bench.essays import arabic_supply, named, supplies, words_in, write_sheet
from lab.bench.meters import PeakMemory, seconds_for
from lab.command import corpora_parser
from lab.live.processes import MARGINOTE
from lab.publishing import publish
from scoring.feedback import Task


def _zip_of_pdfs(path: Path, texts: Sequence[str]) -> Path:
    with ZipFile(path.with_suffix(".zip"), "w") as archive:
        for essay in named(texts):
            pdf = typst.compile(b"#sys.inputs.essay", sys_inputs={"essay": essay.text})
            archive.writestr(f"{essay.name}.pdf", pdf)
    return path.with_suffix(".zip")


def _run(file: Path, task: Task) -> list[str]:
    options = ("--prompt", task.prompt, "--language", task.language, "--format", "jsonl")
    process = subprocess.Popen(
        [*MARGINOTE, "score", file, *options], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    memory, seconds = PeakMemory(process.pid), seconds_for(process.wait)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    return [f"{seconds:.1f}", f"{memory.gigabytes:.2f}"]


def main() -> None:
    corpora = corpora_parser(__doc__).parse_args().corpora
    english, arabic, rows = supplies(corpora)[0], arabic_supply(corpora), []
    with TemporaryDirectory() as folder:
        for name, supply, count, write in (
            ("One essay", english, 1, write_sheet),
            ("30 in a CSV", english, 30, write_sheet),
            ("30 PDFs in a zip", english, 30, _zip_of_pdfs),
            ("30 in Arabic", arabic, 30, write_sheet),
        ):
            texts = supply.take(count)
            file = write(Path(folder, "class.csv"), texts)
            rows.append([name, words_in(texts), *_run(file, supply.task)])
    publish("command-line", ["File", "Words", "Seconds", "Peak memory, GB"], rows)


if __name__ == "__main__":
    main()
