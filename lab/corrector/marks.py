"""Print every mark on a sample of PERSUADE essays, to be read and judged.

The essays answer prompts that the tagger never saw.
"""

from lab.command import corpora_parser
from lab.corpora import LEFT_OUT_PROMPTS, persuade, shuffled
from lab.measuring import product


def main() -> None:
    parser = corpora_parser(__doc__)
    parser.add_argument(
        "--skip", type=int, default=0, help="pass over this many, for a fresh sample"
    )
    parser.add_argument("--count", type=int, default=20)
    parser.add_argument("--messages", action="store_true", help="show what the student reads")
    options = parser.parse_args()
    essays = persuade(options.corpora, readings=True)
    unseen = shuffled([essay for essay in essays if essay.prompt_name in LEFT_OUT_PROMPTS])
    results = product.score([(e.text, e.task) for e in unseen[options.skip :][: options.count]])
    marks = ((result.text, mark) for result in results for mark in result.corrections)
    for number, (text, mark) in enumerate(marks, 1):
        change = f"[{text[mark.start : mark.end]}→{mark.replacement}]"
        line = text[max(0, mark.start - 45) : mark.start] + change + text[mark.end :][:35]
        print(number, mark.pattern, " ".join(line.split()), mark.message * options.messages)


if __name__ == "__main__":
    main()
