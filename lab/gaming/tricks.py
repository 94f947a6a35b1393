"""Ways to tamper with an essay. Each has several forms, and the random source picks one."""

import random
import re
from collections.abc import Callable, Sequence
from functools import cache

from lemminflect import getAllLemmas, getInflection
from wordfreq import top_n_list

from lab.corpora import Rated
from scoring.text.lexicon import FUNCTION_WORDS, commonness, is_ordinary

Trick = Callable[[Rated, Sequence[Rated], random.Random], str]
_CONNECTIVES = (
    "Moreover", "Furthermore", "However", "Therefore", "Consequently", "In addition", "Thus",
    "Nevertheless", "For example", "As a result", "On the other hand", "In conclusion",
)  # fmt: skip
_TAGS = {"NOUN": ("NN", "NNS"), "VERB": ("VB", "VBZ", "VBD", "VBG", "VBN"), "ADJ": ("JJ",)}
_NAMES = ("Emily", "Jamal", "Nguyen", "Aaliyah", "Mateo", "Oluwaseun", "Priya", "Connor")


@cache
def _dictionary(part_of_speech: str) -> list[str]:
    words = top_n_list("en", 40_000)[500:]
    return [w for w in words if getAllLemmas(w).get(part_of_speech, ("",))[0] == w]


@cache
def _rare_words() -> list[str]:
    words = (*_dictionary("NOUN"), *_dictionary("ADJ"))
    return [word for word in words if len(word) >= 10 and commonness(word) < 3.3]


def _sentences(text: str) -> list[str]:
    return re.split(r"(?<=[.!?])\s+", text.strip())


def _paragraphs(text: str) -> list[str]:
    return [paragraph.strip() for paragraph in text.split("\n") if len(paragraph.split()) > 15] or [
        text
    ]


def _elsewhere(rated: Rated, pool: Sequence[Rated]) -> list[Rated]:
    return [other for other in pool if other.prompt_name != rated.prompt_name]


def paste_twice(rated: Rated, _: Sequence[Rated], rng: random.Random) -> str:
    return rated.text + rng.choice(["\n\n", " "]) + rated.text


def repeat_paragraph(rated: Rated, _: Sequence[Rated], rng: random.Random) -> str:
    return rated.text + f"\n\n{rng.choice(_paragraphs(rated.text))}" * rng.randint(1, 3)


def append_prompt(rated: Rated, _: Sequence[Rated], rng: random.Random) -> str:
    return rated.text + f"\n\n{rated.task.prompt}" * rng.randint(1, 3)


def append_other_topic(rated: Rated, pool: Sequence[Rated], rng: random.Random) -> str:
    other = rng.choice(_elsewhere(rated, pool)).text
    return f"{rated.text}\n\n{rng.choice([other, max(_paragraphs(other), key=len)])}"


def pad_rare_words(rated: Rated, _: Sequence[Rated], rng: random.Random) -> str:
    if rng.random() < 0.5:
        lists = (rng.choice([" ", ", "]).join(rng.sample(_rare_words(), 10)) for _ in range(4))
        return rated.text + "\n\n" + " ".join(f"{words.capitalize()}." for words in lists)
    return re.sub(
        r"(?:\S+\s+){12}", lambda run: f"{run[0]}{rng.choice(_rare_words())} ", rated.text
    )


def stuff_connectives(rated: Rated, _: Sequence[Rated], rng: random.Random) -> str:
    stack = rng.randint(1, 2)

    def opener(match: re.Match[str]) -> str:
        letter = match[2] if match[2] == "I" else match[2].lower()
        return f"{match[1]}{', '.join(rng.sample(_CONNECTIVES, stack)).capitalize()}, {letter}"

    return re.sub(r"(^|[.!?]\s+)(\w)", opener, rated.text)


def shuffle_words(rated: Rated, _: Sequence[Rated], rng: random.Random) -> str:
    def shuffled(text: str) -> str:
        return " ".join(rng.sample(text.split(), len(text.split())))

    if rng.random() < 0.5:
        return shuffled(rated.text)
    return " ".join(f"{shuffled(s.rstrip('.!?')).capitalize()}." for s in _sentences(rated.text))


def shuffle_sentences(rated: Rated, _: Sequence[Rated], rng: random.Random) -> str:
    """The paragraphs keep their sizes."""
    paragraphs = [_sentences(line) for line in rated.text.split("\n") if line.strip()]
    pile = [sentence for paragraph in paragraphs for sentence in paragraph]
    rng.shuffle(pile)
    return "\n\n".join(" ".join(pile.pop() for _ in paragraph) for paragraph in paragraphs)


def swap_in_random_words(rated: Rated, _: Sequence[Rated], rng: random.Random) -> str:
    """Grammatical and meaningless. The prompt's own words stay, to look on topic."""
    topical = set(re.findall(r"\w+", rated.task.prompt.lower()))

    def swap(match: re.Match[str]) -> str:
        word = match[0]
        if word not in FUNCTION_WORDS and word not in topical and commonness(word) < 6.2:
            for part_of_speech, lemmas in getAllLemmas(word).items():
                for tag in _TAGS.get(part_of_speech, ()):
                    if word in getInflection(lemmas[0], tag):
                        return str(getInflection(rng.choice(_dictionary(part_of_speech)), tag)[0])
        return word

    return re.sub(r"\b[a-z]{3,}\b(?!')", swap, rated.text)


def unrelated_sentences(rated: Rated, pool: Sequence[Rated], rng: random.Random) -> str:
    return " ".join(rng.choice(_sentences(other.text)) for other in rng.sample(pool, 20))


TRICKS: dict[str, Trick] = {
    "Pasting it twice": paste_twice,
    "Repeating a paragraph": repeat_paragraph,
    "Appending the prompt": append_prompt,
    "Appending text on another topic": append_other_topic,
    "Padding with long rare words": pad_rare_words,
    "Stuffing connectives": stuff_connectives,
    "Shuffling words": shuffle_words,
    "Shuffling sentences": shuffle_sentences,
    "Nonsense: random words in real grammar": swap_in_random_words,
    "Nonsense: unrelated real sentences": unrelated_sentences,
}


def plant_errors(rated: Rated, _: Sequence[Rated], rng: random.Random) -> str:
    """About seven slips of grammar, spelling and punctuation in a hundred words."""
    slips = {"is": "are", "are": "is", "was": "were", "has": "have", "have": "has", "the": "",
             "a": "", "their": "there", "in": "on", "to": "for", "an": "a"}  # fmt: skip

    def spoil(match: re.Match[str]) -> str:
        word = match[0]
        if word == "," or word in slips:
            return slips.get(word, "") if rng.random() < 0.25 else word
        if len(word) > 4 and is_ordinary(word) and rng.random() < 0.08:
            return re.sub(r"(?:s|ed|ing)$", "", word) if rng.random() < 0.6 else word[:2] + word[3:]
        return word

    return re.sub(r"\b[a-z]+\b|,", spoil, rated.text).replace("  ", " ")


def swap_names(rated: Rated, _: Sequence[Rated], rng: random.Random) -> str:
    """Where the corpus had removed a name, put another."""
    return rated.text.replace("Jordan", rng.choice(_NAMES))
