"""Print what each of LanguageTool's rules marks in school essays, to be read and judged."""

from collections import defaultdict

from lab.cache import CachedStages
from lab.command import corpora_parser
from lab.corpora import LEFT_OUT_PROMPTS, TRAINING_PER_PROMPT, first_per_prompt, persuade
from scoring.text.words import plain


def main() -> None:
    parser = corpora_parser(__doc__)
    parser.add_argument("--examples", type=int, default=8, help="for each rule")
    options = parser.parse_args()
    essays = [e for e in persuade(options.corpora) if e.prompt_name not in LEFT_OUT_PROMPTS]
    stages, lines = CachedStages(), defaultdict(list)
    for essay in first_per_prompt(essays, TRAINING_PER_PROMPT):
        text = plain(essay.text)
        for match in {match.rule: match for match in stages.check(text)}.values():
            before = text[: match.start].split()[-4:]
            change = f"[{text[match.start : match.end]}→{''.join(match.suggestions[:1])}]"
            lines[match.rule].append(" ".join([*before, change, *text[match.end :].split()[:3]]))
    for rule, found in sorted(lines.items(), key=lambda item: -len(item[1])):
        print(rule, len(found), " | ".join(found[: options.examples]))


if __name__ == "__main__":
    main()
