"""Carries out the tagger's actions that inflect a word."""

from lemminflect import getAllLemmas, getInflection


def inflect(word: str, tag: str) -> str | None:
    """The lower-case form of a dictionary word under a Penn tag: ("went", "VBZ") gives "goes"."""
    part_of_speech = "NOUN" if tag.startswith("NN") else "VERB"
    lemmas = getAllLemmas(word.lower(), part_of_speech).get(part_of_speech)
    forms = getInflection(lemmas[0], tag, inflect_oov=False) if lemmas else ()
    return str(forms[0]) if forms else None
