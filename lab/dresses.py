"""Ways in which the same essay arrives looking different. The names and works are made up."""

import random
import re
import textwrap
from collections.abc import Callable

Dress = Callable[[str, random.Random], str]
_HEADINGS = (
    "Dana Reyes\nMr. Whitlock\nEnglish 10, Period 4\n3 March 2026\nA Choice Worth Making",
    "Name: Sam Ito\nDate: 10/14/26\nClass: ELA 8",
    "lee okafor\nperiod 2\n\nWhat I Think and Why",
    "WHY IT MATTERS",
    "Is It Really Worth It?\nBy Noor Haddad",
)
_REFERENCES = (
    "Alder, Maya. “Habits of the Young.” Journal of School Life, vol. 12, no. 3, 2019, pp. 41–58.",
    "Brandt, K. L., & Osei, P. (2021). Choices and their costs in early adolescence. "
    "Learning Review, 8(2), 101–119.",
    "Center for Youth Studies. “What Students Say.” CYS, 4 May 2022, www.example.org/students. "
    "Accessed 2 Oct. 2026.",
    "Moreno, Iris. The Long Road to School. Harbor Press, 2017.",
    "https://www.example.com/articles/why-it-matters",
)
_CITATIONS = (
    "(Doc. A)", "(Document C)", "(Alder 44)", "(Brandt & Osei, 2021, p. 103)", "(paragraph 4)",
    "(Moreno et al. 12-13)", "(Source 2)", "(lines 3–5)", "(“What Students Say”)", "(2.1.33)",
)  # fmt: skip
_LAST_WORD = re.compile(r"(?<=[a-z]{3})\.(?=\s+[A-Z]|$)")


def with_a_heading(text: str, rng: random.Random) -> str:
    return f"{rng.choice(_HEADINGS)}\n\n{text}"


def with_references(text: str, rng: random.Random) -> str:
    title = rng.choice(["Works Cited", "References", "Sources:", "Bibliography"])
    return rng.choice(["\n", "\n\n"]).join([text, title, *rng.sample(_REFERENCES, 4)])


def as_a_letter(text: str, rng: random.Random) -> str:
    greeting = rng.choice(["Dear Principal Vance,", "To whom it may concern:", "Dear editor"])
    closer = rng.choice(["Sincerely,", "Yours truly,", "Thank you,", "From,"])
    return f"{greeting}\n\n{text}\n\n{closer}\n{rng.choice(['Dana Reyes', 'Sam'])}"


def with_footnotes(text: str, rng: random.Random) -> str:
    style = rng.choice(["{}", "[{}]", "raised"])
    marks = ["¹²³⁴"[n] if style == "raised" else style.format(n + 1) for n in range(4)]
    text, used = _at_sentence_ends(text, [f".{mark}" for mark in marks], rng)
    notes = (f"{mark} {note}" for mark, note in zip(marks[:used], _REFERENCES, strict=False))
    return "\n".join([text, *notes])


def with_citations(text: str, rng: random.Random) -> str:
    return _at_sentence_ends(text, [f" {cited}." for cited in rng.sample(_CITATIONS, 5)], rng)[0]


def with_enter_at_each_line(text: str, rng: random.Random, line_end: str = "\n") -> str:
    """Half of these leave no sign of a new paragraph but a line that stops short."""
    width, between = rng.randint(55, 100), line_end + rng.choice(["", "\n"])
    paragraphs = (" ".join(line.split()) for line in text.split("\n") if line.strip())
    return between.join(
        line_end.join(textwrap.wrap(p, width, break_long_words=False, break_on_hyphens=False))
        for p in paragraphs
    )


def double_spaced(text: str, rng: random.Random) -> str:
    return with_enter_at_each_line(text, rng, "\n\n")


def with_everything(text: str, rng: random.Random) -> str:
    for dress in (with_citations, with_a_heading, with_references, with_enter_at_each_line):
        text = dress(text, rng)
    return text


def _at_sentence_ends(text: str, endings: list[str], rng: random.Random) -> tuple[str, int]:
    stops = [match.start() for match in _LAST_WORD.finditer(text)]
    chosen = sorted(rng.sample(stops, min(len(endings), len(stops))))
    for stop, ending in reversed(list(zip(chosen, endings, strict=False))):
        text = text[:stop] + ending + text[stop + 1 :]
    return text, len(chosen)


DRESSES: dict[str, Dress] = {
    "A heading or a title": with_a_heading,
    "A list of references": with_references,
    "A greeting and a sign-off": as_a_letter,
    "Footnotes and their marks": with_footnotes,
    "Citations in brackets": with_citations,
    "Enter at each line's end": with_enter_at_each_line,
    "A blank line between lines": double_spaced,
    "Citations, heading, references and Enter together": with_everything,
}
