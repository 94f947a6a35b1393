"""Measure the corrections on BEA-dev with ERRANT, beside LanguageTool alone."""

from statistics import fmean

from lab.cache import CachedStages
from lab.command import corpora_parser
from lab.corrector.bench import Bench, Page
from lab.corrector.examples import CharacterEdit, read_m2
from lab.measuring import product
from lab.publishing import publish
from scoring.feedback import Task
from scoring.text.words import plain

_TASK = Task(prompt="Write about any topic.")


def main() -> None:
    folder = corpora_parser(__doc__).parse_args().corpora / "wi-locness/m2"
    stages = CachedStages()
    bench = Bench(stages, read_m2(folder / "ABCN.dev.gold.bea19.m2"))
    # LOCNESS, the native speakers' part, comes last.
    clean_native = sum(not example.edits for example in read_m2(folder / "N.dev.gold.bea19.m2"))

    def languagetool(page: Page) -> list[CharacterEdit]:
        matches = stages.check(plain(page.text))
        return [(m.start, m.end, m.suggestions[0] if m.suggestions else None) for m in matches]

    results = product.score([(page.text, _TASK) for page in bench.pages])
    edits: dict[str, list[CharacterEdit]] = {}
    for page, result in zip(bench.pages, results, strict=True):
        assert page.text.startswith(result.text), "the offsets are not the page's"
        edits[page.text] = [(fix.start, fix.end, fix.replacement) for fix in result.corrections]
    ours = bench.tally(lambda page: edits[page.text])
    publish(
        "corrector",
        ["Corrector", "Precision", "Recall", "F0.5", "Error-free LOCNESS sentences marked"],
        [
            [name, *tally.figures(), f"{fmean(tally.marked_clean[-clean_native:]):.1%}"]
            for name, tally in (
                ("Marginote", ours),
                ("LanguageTool alone", bench.tally(languagetool)),
            )
        ],
    )
    errors = {name: counts["tp"] + counts["fn"] for name, counts in ours.by_type.items()}
    publish(
        "error-types",
        ["Error type", "Errors", "Marks", "Precision", "Recall", "F0.5"],
        [
            [name, errors[name], marks, *(ours.figures(name) if marks else ("–", 0.0, 0.0))]
            for name in sorted(errors, key=lambda name: -errors[name])
            for marks in [ours.by_type[name]["tp"] + ours.by_type[name]["fp"]]
        ],
    )


if __name__ == "__main__":
    main()
