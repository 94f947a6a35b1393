"""Edited sentences on many subjects, since the essays answer only a few dozen prompts."""

import re
from collections.abc import Iterator

import nltk
import spacy
from lemminflect import getAllInflections, getAllLemmas
from nltk.corpus import brown, wordnet

from lab.command import work_folder
from scoring.text.lexicon import HELPING_VERBS

_SUBJECT = re.compile(r"[A-Z]|(?:he|she|it|we|you|they|the|an?|my|his|her|our|their|this|these) ")
_FEWEST_WORDS, _MOST_WORDS = 5, 50


def edited_sentences() -> Iterator[str]:
    """From the Brown corpus and WordNet's examples, with a space between their words."""
    folder = work_folder("nltk")
    for name in ("brown", "wordnet", "omw-1.4"):
        if not any(folder.glob(f"corpora/{name}*")):
            nltk.download(name, folder, raise_on_error=True)
    nltk.data.path.append(str(folder))
    for doc in spacy.blank("en").pipe((*_brown(), *_examples())):
        if _FEWEST_WORDS <= len(doc) <= _MOST_WORDS:
            yield " ".join(token.text for token in doc if not token.is_space)


def _brown() -> Iterator[str]:
    for words in brown.sents():
        # It doubles some marks, and puts a stop after the closing quotation mark.
        text = re.sub(r"([?!;]) \1", r"\1", re.sub("``|''", '"', " ".join(words)))
        text = re.sub(r'" ([.,?!])', r'\1 "', text)
        if re.fullmatch(r'(?:" )?[A-Z].*[.?!](?: ")?', text):
            yield text


def _examples() -> Iterator[str]:
    """Those that are whole sentences, which WordNet gives without a capital or a stop."""
    for text in sorted({text for sense in wordnet.all_synsets() for text in sense.examples()}):
        if _SUBJECT.match(text) and not set(text) & set(";`-") and _has_a_verb(text):
            yield text[0].upper() + text[1:] + "." * text[-1].isalnum()


def _has_a_verb(text: str) -> bool:
    def is_finite(word: str) -> bool:
        forms = [getAllInflections(lemma) for lemma in getAllLemmas(word, "VERB").get("VERB", ())]
        return any(word in form.get("VBD", ()) + form.get("VBZ", ()) for form in forms)

    first, *others = text.lower().split()
    is_pronoun = first in ("i", "we", "you", "they")
    return is_pronoun or any(word in HELPING_VERBS or is_finite(word) for word in others[:-1])
