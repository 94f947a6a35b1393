"""Print every mark on a sample of PERSUADE essays, to be read and judged."""

from lab.cache import CachedStages
from lab.command import corpora_parser
from lab.corpora import persuade, shuffled
from scoring.analysis import analyse


def main() -> None:
    parser = corpora_parser(__doc__)
    parser.add_argument(
        "--skip", type=int, default=0, help="pass over this many, for a fresh sample"
    )
    parser.add_argument("--count", type=int, default=20)
    parser.add_argument("--messages", action="store_true", help="show what the student reads")
    options = parser.parse_args()
    stages, number = CachedStages(), 0
    for rated in shuffled(persuade(options.corpora))[options.skip :][: options.count]:
        text = rated.text
        for mark in analyse(stages, text, rated.task).corrections:
            number += 1
            change = f"[{text[mark.start : mark.end]}→{mark.replacement}]"
            line = text[max(0, mark.start - 45) : mark.start] + change + text[mark.end :][:35]
            print(number, mark.pattern, " ".join(line.split()), mark.message * options.messages)


if __name__ == "__main__":
    main()
