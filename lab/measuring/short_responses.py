"""Measure content on short responses to a reading, where there is no model answer."""

from lab.command import corpora_parser
from lab.corpora import Rated, asap, first_per_prompt, kept_for_measuring, summaries
from lab.measuring import product
from lab.measuring.agreement import scored
from lab.metrics import pearson, pearson_beyond
from lab.publishing import publish
from lab.reader.scripts import LEFT_OUT_READING
from lab.traits.joint import TOP_MARKS

_SUMMARIES, _COPIED_WORDS = 500, 80


def _copy_of_the_reading(essay: Rated) -> str:
    return " ".join(essay.task.source.split()[_COPIED_WORDS : 2 * _COPIED_WORDS])


def main() -> None:
    corpora = corpora_parser(__doc__).parse_args().corpora
    responses = kept_for_measuring([e for e in asap(corpora) if e.prompt_name in TOP_MARKS])
    table = scored(responses)
    top, bottom = table.mark_overall == table.prompt.map(TOP_MARKS), table.mark_overall == 0
    left_out = [essay for essay in summaries(corpora) if essay.prompt_name == LEFT_OUT_READING]
    chosen = first_per_prompt(left_out, _SUMMARIES)
    given = scored(chosen)
    read = given.dropna(subset="content")
    examples = first_per_prompt([*responses, *chosen], 1)
    copies = product.score([(_copy_of_the_reading(essay), essay.task) for essay in examples])
    publish(
        "short-responses",
        ["Measure", "Responses", "Figure"],
        [
            ["ASAP 3 to 6, top mark: median score", top.sum(), f"{table.score[top].median():.1f}"],
            ["The same, lowest mark", bottom.sum(), f"{table.score[bottom].median():.1f}"],
            [
                "Summaries: r with raters' content",
                len(read),
                pearson(read.mark_content, read.content),
            ],
            ["The same for length alone", len(read), pearson(read.mark_content, read.log_words)],
            [
                "The same once length is taken out",
                len(read),
                pearson_beyond(read.mark_content, read.content, read.log_words),
            ],
            [
                "Given no score",
                len(table) + len(given),
                int(table.score.isna().sum() + given.score.isna().sum()),
            ],
            [
                "A passage copied from the reading: highest score",
                len(copies),
                f"{max(product.overall(copy) or 1 for copy in copies):.1f}",
            ],
        ],
    )


if __name__ == "__main__":
    main()
