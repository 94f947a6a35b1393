"""spaCy's English pipeline, held to the student's own sentence boundaries."""

import threading

import spacy
from spacy.tokens import Doc
from thinc.api import NumpyOps, set_current_ops

from scoring.downloads.spacy_model import SPACY_MODEL, pipeline_in
from scoring.text.sentences import mark_sentences


class Parser:
    def __init__(self) -> None:
        set_current_ops(NumpyOps(use_blis=False))  # NumPy's matrix product is twice as quick
        self.nlp = spacy.load(pipeline_in(SPACY_MODEL), exclude=["senter"])
        # spaCy makes no promise that a pipeline can be shared between threads.
        self._lock = threading.Lock()

    def parse(self, plain_text: str, *, names: bool = True) -> Doc:
        with self._lock:
            doc = mark_sentences(self.nlp.make_doc(plain_text))
            return self.nlp(doc, disable=[] if names else ["ner"])
