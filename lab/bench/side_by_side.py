"""Time Marginote and the plain stack on the same class of 30, with the models warm."""

import gc
import re
from contextlib import closing
from itertools import starmap

from classroom.jobs.loading import load_scorer
from lab.bench.essays import Supply, short_answers, supplies, words_in
from lab.bench.meters import seconds_for
from lab.bench.plain_stack import PlainStack
from lab.command import corpora_parser
from lab.publishing import publish
from scoring.feedback import KeyPoint, Task
from scoring.text.words import WORD


def _with_key_points(supply: Supply) -> Task:
    """Sentences of other essays on the prompt, so that every essay must be read for each."""
    sentences = re.findall(r"(?<=\. )[A-Z][^.?!\n]{50,100}\.", " ".join(supply.take(5)))
    points = tuple(KeyPoint(text=text) for text in sentences[:: len(sentences) // 5][:5])
    return supply.task.model_copy(update={"key_points": points})


def main() -> None:
    corpora = corpora_parser(__doc__).parse_args().corpora
    supply, questions = supplies(corpora)[0], short_answers(corpora)[:5]
    warm_up, lesson, another, long = *map(supply.take, (3, 30, 30)), supply.take(1, joined=10)
    short, rows = supply.take(5), []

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
    with load_scorer() as scorer:

        def score(texts: list[str], task: Task = supply.task) -> float:
            return seconds_for(lambda: list(scorer.score_all(texts, task)))

        score(warm_up)
        ours = note("Marginote, the same 30", lesson, score(lesson))
        score(supply.take(1), with_points := _with_key_points(supply))
        note("30 more, with five key points", another, score(another, with_points))
        answers = [(question.take(30), question.task) for question in questions]
        every_answer = [text for texts, _ in answers for text in texts]
        note("150 short answers, to five questions", every_answer, sum(starmap(score, answers)))
        note("Five essays, one at a time", short, sum(score([text]) for text in short))
        note("One essay ten times as long", long, score(long))
        unstopped = [" ".join(WORD.findall(supply.take(1, joined=20)[0].lower())[:4000])]
        note("One without any punctuation", unstopped, score(unstopped))
        held = [f"{'s' * 1500} {supply.take(1)[0]}{'.' * 9000}"]
        note("One with keys held down", held, score(held))
    gc.unfreeze()  # or torch's libraries complain of leaks at exit
    publish("side-by-side", ["Job", "Words", "Seconds", "Milliseconds a word"], rows)
    print(f"Marginote is {plain / ours:.1f} times as fast.")


if __name__ == "__main__":
    main()
