"""Train the key-point adapter, and set its limits on modules that were left out of training.

Each of the three runs takes about a minute on a GPU and far longer on a laptop. A run whose files
are already in the work folder is not repeated, so `lab.points.fit` can make them elsewhere.
"""

import json
import shutil
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from lab.command import corpora_parser, work_folder
from lab.points import examples, fit
from lab.points.labels import MEASURES, agreement, label_of, macro_f1
from lab.publishing import publish
from scoring.downloads.entailment import POINTS_ADAPTER
from scoring.downloads.hub import DEBERTA_NLI
from scoring.encoders.fingerprints import record
from scoring.feedback import Idea
from scoring.points.entailment import Chances
from scoring.points.limits import LIMITS_FILE, PointLimits

_RUNS = {
    "first": ["MX", "SE", "FN", "LP", "ST", "written-0"],
    "second": ["ME", "EM", "VB", "II", "LF", "written-1"],
    "all": [],
}
_LABELS = {"made": "correct", "contradicted": "contradictory", "incorrect": "incorrect"}
_STEPS = [step / 20 for step in range(8, 20)]
_MOST_PASSED, _LEAST_PRECISION = 0.08, 0.82
_DOUBT, _MISSING = 0.25, 0.7


class LeftOut(NamedTuple):
    label: str
    chances: list[Chances]

    def points(self, limits: PointLimits) -> list[Idea]:
        return [
            Idea.model_construct(
                origin="answer",
                text="",
                status=limits.status(each),
                is_for_student=each.contradicted >= limits.shown_to_student,
            )
            for each in self.chances
        ]


def left_out(folder: Path) -> list[LeftOut]:
    rows = [row for name in _RUNS for row in json.loads((folder / f"{name}.json").read_bytes())]
    return [
        LeftOut(_LABELS[row["label"]], [Chances(*each) for each in row["chances"]])
        for row in rows
        if (row["source"], row["split"]) == ("sciEntsBank", "train")
    ]


def choose_limits(answers: Sequence[LeftOut]) -> PointLimits:
    truth = [answer.label for answer in answers]

    def merit(limits: PointLimits) -> tuple[bool, float]:
        given = [label_of(answer.points(limits)) for answer in answers]
        pairs = zip(truth, given, strict=True)
        passed = fmean(own == "correct" for rated, own in pairs if rated == "contradictory")
        return passed <= _MOST_PASSED, macro_f1(truth, given)

    def precision(limit: float) -> float:
        shown = [a.label for a in answers if max(c.contradicted for c in a.chances) >= limit]
        return shown.count("contradictory") / max(1, len(shown))

    shown = next((n / 100 for n in range(50, 99) if precision(n / 100) >= _LEAST_PRECISION), 0.99)
    fixed = {"doubt": _DOUBT, "missing": _MISSING, "shown_to_student": shown}
    tried = product(_STEPS, _STEPS)
    return max((PointLimits(made=m, contradicted=c, **fixed) for m, c in tried), key=merit)


def main() -> None:
    corpora, folder = corpora_parser(__doc__).parse_args().corpora, work_folder("points")
    files = ["--examples", examples.prepare(corpora), "--encoder", DEBERTA_NLI.fetch()]
    for name, modules in _RUNS.items():
        if not (folder / f"{name}.json").exists():
            options = [*files, "--out", folder / name, "--leave-out", *modules]
            fit.run(fit.parser().parse_args([*map(str, options)]))
    answers = left_out(folder)
    limits = choose_limits(answers)
    figures = agreement([a.label for a in answers], [a.points(limits) for a in answers])
    publish("points-left-out", ["Measure", "SciEntsBank"], zip(MEASURES, figures, strict=True))
    shutil.copyfile(folder / "all.safetensors", POINTS_ADAPTER)
    LIMITS_FILE.write_text(limits.model_dump_json() + "\n", "utf-8")
    record("points")


if __name__ == "__main__":
    main()
