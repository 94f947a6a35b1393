"""Prompts for essays that have none, and shorter ones for those that have."""

import random
import re
import tomllib
from pathlib import Path

from scoring.feedback import Task

_WRITTEN = tomllib.loads(Path(__file__).with_name("prompts.toml").read_text("utf-8"))
_CUES = {prompt: re.compile(cue, re.IGNORECASE) for prompt, cue in _WRITTEN["cues"].items()}
_FEWEST_CUES, _CLEAR_LEAD = 3, 3
_WITHOUT_THE_READING, _SHORTENED, _WITHOUT_THE_PROMPT = 0.2, 0.35, 0.05


def likely_prompt(text: str) -> str:
    """Empty where it is not clear."""
    *_, (second, _), (most, prompt) = sorted((len(c.findall(text)), p) for p, c in _CUES.items())
    return prompt if most >= max(_FEWEST_CUES, _CLEAR_LEAD * second) else ""


def as_a_teacher_might_set(task: Task, prompt_name: str, rng: random.Random) -> Task:
    prompt = task.prompt
    if rng.random() < _SHORTENED:
        prompt = rng.choice(_WRITTEN["shortened"].get(prompt_name, [prompt]))
    return Task(
        prompt="" if rng.random() < _WITHOUT_THE_PROMPT else prompt,
        source="" if rng.random() < _WITHOUT_THE_READING else task.source,
    )
