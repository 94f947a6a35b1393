"""The essay corpora's sentences, which nobody has corrected, for the teacher to label."""

from collections.abc import Iterator
from pathlib import Path

import spacy

from lab.corpora import LEFT_OUT_PROMPTS, Rated, asap, ellipse, persuade, summaries
from scoring.text.document import overlaps
from scoring.text.sentences import mark_sentences
from scoring.text.words import plain

_FEWEST_WORDS, _MOST_WORDS = 3, 70


def unlabelled_sentences(corpora: Path) -> Iterator[str]:
    """Each once and in its essay's order, with a space between its words."""
    essays = _usable_essays(corpora)
    readings = sorted({essay.task.source for essay in essays})
    texts = [*((text, ()) for text in readings), *((e.text, e.stand_ins) for e in essays)]
    nlp, seen = spacy.blank("en"), set()
    for text, stand_ins in texts:
        for sentence in mark_sentences(nlp.make_doc(plain(text))).sents:
            words = [token.text for token in sentence if not token.is_space]
            is_whole = not overlaps(sentence.start_char, sentence.end_char, stand_ins)
            line = " ".join(words)
            if is_whole and _FEWEST_WORDS <= len(words) <= _MOST_WORDS and line not in seen:
                seen.add(line)
                yield line


def _usable_essays(corpora: Path) -> list[Rated]:
    """None that a model is measured on. Some of PERSUADE's are among ELLIPSE's test essays."""
    return [
        *(
            essay
            for essay in persuade(corpora, readings=True, unsure=True)
            if essay.prompt_name not in LEFT_OUT_PROMPTS and not essay.facts["english_learner"]
        ),
        *(essay for essay in ellipse(corpora) if essay.prompt_name != "ellipse test"),
        *asap(corpora),
        *summaries(corpora),
    ]
