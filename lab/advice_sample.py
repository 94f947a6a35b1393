"""Print a mixed sample of essays with their advice, to be read and judged."""

from collections import Counter

from lab.cache import CachedStages
from lab.command import corpora_parser
from lab.corpora import TRAINING_PER_PROMPT, asap, first_per_prompt, persuade
from scoring.pipeline import Scorer

_LEARNERS = 8


def main() -> None:
    parser = corpora_parser(__doc__)
    parser.add_argument("--sample", type=int, default=0, help="another number gives fresh essays")
    parser.add_argument("--brief", action="store_true", help="only count the steps")
    options = parser.parse_args()
    argued, skip = persuade(options.corpora), TRAINING_PER_PROMPT + 3 * options.sample
    essays = [
        *first_per_prompt(argued, 3, skip=skip),
        *first_per_prompt(asap(options.corpora), 2, skip=skip),
    ]
    early, late = first_per_prompt(argued, 90), first_per_prompt(argued, 20, skip=90)
    learners = [r for r in early + late if r.facts["english_learner"]]
    essays += learners[options.sample * _LEARNERS :][:_LEARNERS]

    scorer, given = Scorer(CachedStages()), Counter[str]()
    for number, rated in enumerate(essays, 1):
        feedback = scorer.score(rated.text, rated.task)
        given.update(step.kind for step in feedback.next_steps)
        if not options.brief:
            print(f"\n# {number}. {rated.prompt_name}, grade {rated.task.grade} {feedback.flags}")
            print("\n".join(line.strip() for line in rated.text.splitlines() if line.strip()))
            for note in filter(None, (feedback.strength, *feedback.next_steps)):
                print(f"> {note.kind}: {note.message.split(' Example: ')[0]}")
    print(f"\n{given.total()} steps for {len(essays)} essays: {given.most_common()}")


if __name__ == "__main__":
    main()
