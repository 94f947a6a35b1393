"""Time the corrector and the whole scorer on PERSUADE essays, models warm and nothing cached."""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

from lab.command import corpora_parser, print_table
from lab.corpora import persuade, shuffled
from scoring.analysis import read
from scoring.correction.corrector import correct
from scoring.pipeline import Scorer
from scoring.words import count_words


def main() -> None:
    essays = shuffled(persuade(corpora_parser(__doc__).parse_args().corpora))
    task = essays[0].task
    texts = iter(rated.text for rated in essays if rated.task == task)
    with Scorer() as scorer, ThreadPoolExecutor(3) as pool:

        def score(batch: Sequence[str]) -> object:
            return list(scorer.score_all(batch, task))

        def only_correct(batch: Sequence[str]) -> object:
            stages = scorer.stages
            return list(pool.map(lambda text: correct(stages, read(stages, text), ()), batch))

        def timed(
            name: str, run: Callable[[Sequence[str]], object], count: int, joined: int = 1
        ) -> list[object]:
            batch = ["\n\n".join(next(texts) for _ in range(joined)) for _ in range(count)]
            started = time.perf_counter()
            run(batch)
            return [name, sum(map(count_words, batch)), f"{time.perf_counter() - started:.1f}"]

        print_table(
            ["Job", "Words", "Seconds"],
            [
                timed("The first class of 30 after starting", score, 30),
                timed("A class of 30", score, 30),
                timed("Parsing and correcting 30 essays", only_correct, 30),
                timed("One essay", score, 1),
                timed("One essay ten times as long", score, 1, 10),
            ],
        )


if __name__ == "__main__":
    main()
