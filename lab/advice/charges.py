"""How often the checklist costs a corpus essay any content, by the raters' mark of that essay."""

from statistics import median

from lab.advice.sample import PAST_THE_TRIALS
from lab.command import corpora_parser
from lab.corpora import asap, first_per_prompt, persuade, summaries
from lab.measuring.product import score
from lab.publishing import publish
from scoring.feedback import Feedback

_PAST_THE_SAMPLES = PAST_THE_TRIALS + 60


def _is_charged(feedback: Feedback) -> bool:
    return any(reason.feature.startswith("unmet_") for reason in feedback.traits["content"].reasons)


def main() -> None:
    parser = corpora_parser(__doc__)
    parser.add_argument("--per-prompt", type=int, default=4)
    options = parser.parse_args()
    corpora = {
        "PERSUADE": (persuade(options.corpora, readings=True), "overall"),
        "ASAP": (asap(options.corpora), "overall"),
        "Summaries": (summaries(options.corpora), "content"),
    }
    rows = []
    for name, (rated, mark) in corpora.items():
        essays = first_per_prompt(rated, options.per_prompt, skip=_PAST_THE_SAMPLES)
        middles = {
            prompt: median(e.marks[mark] for e in rated if e.prompt_name == prompt)
            for prompt in {essay.prompt_name for essay in essays}
        }
        results = zip(essays, score([(essay.text, essay.task) for essay in essays]), strict=True)
        scored = [(essay, feedback) for essay, feedback in results if feedback.traits]
        charged = [essay for essay, feedback in scored if _is_charged(feedback)]
        above = sum(essay.marks[mark] > middles[essay.prompt_name] for essay in charged)
        rows.append((name, len(scored), len(charged), above))
    header = ("Corpus", "Essays scored", "Charged", "Charged, though rated above the median")
    publish("checklist-charges", header, rows)


if __name__ == "__main__":
    main()
