"""Time Marginote and the plain stack on the same class of 30, with the models warm."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from lab.bench.essays import supplies, words_in
from lab.bench.meters import seconds_for
from lab.bench.plain_stack import PlainStack
from lab.command import corpora_parser
from lab.publishing import publish
from scoring.analysis import read_and_check
from scoring.pipeline import THREADS, Scorer
from scoring.text.words import WORD


def main() -> None:
    supply = supplies(corpora_parser(__doc__).parse_args().corpora)[0]
    warm_up, lesson, another, long = *map(supply.take, (3, 30, 30)), supply.take(1, joined=10)
    short, rows = supply.take(10), []

    def note(name: str, texts: list[str], seconds: float) -> float:
        rows.append(
            [name, words_in(texts), f"{seconds:.1f}", f"{1e3 * seconds / words_in(texts):.2f}"]
        )
        return seconds

    with closing(PlainStack()) as stack:
        list(map(stack.read, warm_up))
        plain = note(
            "Plain stack, 30 essays", lesson, seconds_for(lambda: list(map(stack.read, lesson)))
        )
    with Scorer() as scorer, ThreadPoolExecutor(THREADS) as pool:

        def score(texts: list[str]) -> float:
            return seconds_for(lambda: list(scorer.score_all(texts, supply.task)))

        def only_correct(text: str) -> object:
            return scorer.stages.corrector.correct(*read_and_check(scorer.stages, text), ())

        score(warm_up)
        ours = note("Marginote, the same 30", lesson, score(lesson))
        corrected = seconds_for(lambda: list(pool.map(only_correct, another)))
        note("Parsing and correcting alone, 30 more", another, corrected)
        note("Ten essays, one at a time", short, sum(score([text]) for text in short))
        note("One essay ten times as long", long, score(long))
        unstopped = [" ".join(WORD.findall(supply.take(1, joined=40)[0].lower())[:9500])]
        note("One without any punctuation", unstopped, score(unstopped))
        held = [f"{'s' * 1500} {supply.take(1)[0]}{'.' * 9000}"]
        note("One with keys held down", held, score(held))
    publish("side-by-side", ["Job", "Words", "Seconds", "Milliseconds a word"], rows)
    print(f"Marginote is {plain / ours:.1f} times as fast.")


if __name__ == "__main__":
    main()
