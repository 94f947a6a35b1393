"""Draw 80 essays, half from the corpora, and write them out with their advice, to be labelled.

The files hold corpus text, so they go to a folder outside the project.
"""

import json
import zlib
from collections import defaultdict
from pathlib import Path
from statistics import median

from lab.advice.texts import written
from lab.command import corpora_parser
from lab.corpora import Rated, asap, first_per_prompt, persuade, summaries
from lab.measuring.product import score
from scoring.feedback import Feedback, Task

INSTRUCTIONS = Path(__file__).with_name("labelling.md")
PAST_THE_TRIALS = 490  # the rules were tried on earlier essays of each prompt
_FROM_THE_CORPORA, _PER_DRAW = 40, 20


def from_the_corpora(corpora: Path, draw: int) -> list[Rated]:
    """One weaker and one stronger essay of each prompt, less a few to leave forty."""
    rated = [*persuade(corpora, readings=True), *asap(corpora), *summaries(corpora)]
    by_prompt: dict[str, list[Rated]] = defaultdict(list)
    for essay in first_per_prompt(rated, _PER_DRAW, skip=PAST_THE_TRIALS + draw * _PER_DRAW):
        by_prompt[essay.prompt_name].append(essay)
    drawn = []
    for essays in by_prompt.values():
        middle = median(map(_mark, essays))
        drawn += [essay for essay in essays if _mark(essay) <= middle][:1]
        drawn += [essay for essay in essays if _mark(essay) > middle][:1]
    drawn.sort(key=lambda essay: zlib.crc32(essay.text.encode()))
    return sorted(drawn[:_FROM_THE_CORPORA], key=lambda essay: essay.prompt_name)


def _mark(essay: Rated) -> float:
    return essay.marks["overall" if "overall" in essay.marks else "content"]


def _assignment(task: Task) -> str:
    parts = {"Prompt": task.prompt, "Model answer": task.model_answer, "Reading": task.source}
    given = "".join(f"{name}: {text.strip()}\n\n" for name, text in parts.items() if text)
    return f"# Assignment, grade {task.grade}\n\n{given}"


def _advice(name: str, feedback: Feedback) -> str:
    strength = feedback.strength.message if feedback.strength else "(none)"
    steps = [f"Step {n}: {step.message}" for n, step in enumerate(feedback.next_steps, 1)]
    return "\n".join([f"## {name}", f"Strength: {strength}", *(steps or ["(no steps)"]), "\n"])


def main() -> None:
    parser = corpora_parser(__doc__)
    parser.add_argument("--out", type=Path, required=True, help="a folder outside the project")
    parser.add_argument("--draw", type=int, default=0, help="another gives fresh corpus essays")
    options = parser.parse_args()
    drawn = from_the_corpora(options.corpora, options.draw)
    jobs = {f"{essay.corpus}-{essay.key}": (essay.text, essay.task) for essay in drawn}
    ours = [(text, task) for task, entry in written("essays") for text in entry["essays"]]
    jobs |= {f"written-{number}": job for number, job in enumerate(ours, 1)}

    essays, advice, given, last_task = "", "", {}, None
    for (name, (text, task)), feedback in zip(jobs.items(), score([*jobs.values()]), strict=True):
        essays += f"{_assignment(task) * (task != last_task)}## {name}\n\n{text.strip()}\n\n"
        advice, last_task = advice + _advice(name, feedback), task
        given[name] = {
            "strength": feedback.strength and feedback.strength.kind,
            "steps": [step.kind for step in feedback.next_steps],
        }
    options.out.mkdir(parents=True, exist_ok=True)
    files = {"essays.md": essays, "advice.md": advice, "given.json": json.dumps(given, indent=1)}
    for file, content in (files | {INSTRUCTIONS.name: INSTRUCTIONS.read_text("utf-8")}).items():
        (options.out / file).write_text(content, "utf-8")
    print(f"{len(jobs)} essays are in {options.out}.")


if __name__ == "__main__":
    main()
