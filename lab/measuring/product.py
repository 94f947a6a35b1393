"""Scores texts as a user does, by running `marginote score` on a sheet."""

import subprocess
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from diskcache import Cache
from tqdm import tqdm

from lab.bench.essays import write_sheet
from lab.command import work_folder
from lab.corpora import LEFT_OUT_PROMPTS, Rated, first_per_prompt, persuade
from lab.freshness import code_fingerprint
from lab.live.processes import MARGINOTE
from scoring.encoders.fingerprints import model_version
from scoring.feedback import Feedback, Task

_PAST_RELEVANCES_TRAINING = 110  # essays of each prompt


def unseen_arguments(corpora: Path, per_prompt: int, skip: int = 0) -> list[Rated]:
    """PERSUADE's essays, with their readings, for the prompts that no score was trained on."""
    left_out = [e for e in persuade(corpora, readings=True) if e.prompt_name in LEFT_OUT_PROMPTS]
    return first_per_prompt(left_out, per_prompt, skip=_PAST_RELEVANCES_TRAINING + skip)


def score(jobs: Sequence[tuple[str, Task]]) -> list[Feedback]:
    """In order. Each task's results are kept until the code or a model changes."""
    places: dict[Task, list[int]] = defaultdict(list)
    for place, (_, task) in enumerate(jobs):
        places[task].append(place)
    found: dict[int, Feedback] = {}
    with Cache(work_folder("measured"), eviction_policy="none") as cache:
        for task, chosen in tqdm(places.items(), unit="task", mininterval=30):
            texts = [jobs[place][0] for place in chosen]
            key = repr((code_fingerprint("classroom.commands.score"), model_version(), task, texts))
            if key not in cache:
                cache[key] = _run(texts, task)
            results = map(Feedback.model_validate_json, cache[key].splitlines())
            found.update(zip(chosen, results, strict=True))
    return [found[place] for place in range(len(jobs))]


def overall(feedback: Feedback) -> float | None:
    return feedback.overall.score if feedback.overall else None


def _run(texts: Sequence[str], task: Task) -> bytes:
    with TemporaryDirectory() as folder:
        sheet, reading = write_sheet(Path(folder, "class.csv"), texts), Path(folder, "reading.txt")
        reading.write_text(task.source, "utf-8")
        options = {
            "--prompt": task.prompt,
            "--model-answer": task.model_answer,
            "--source": task.source and str(reading),
            "--grade": str(task.grade),
            "--language": task.language,
            "--text-type": task.text_type,
            "--words": task.words,
            "--essay-column": "Essay",
            "--format": "jsonl",
        }
        given = [f"{name}={value}" for name, value in options.items() if value]
        command = [*MARGINOTE, "score", str(sheet), *given]
        return subprocess.run(command, check=True, capture_output=True).stdout
