"""The baseline: each library used as its docs show, in full-precision torch."""

import spacy
import torch
from keybert import KeyBERT
from transformers import AutoModel, AutoModelForSeq2SeqLM, AutoTokenizer

from lab.papers.inputs import DISTILBERT
from scoring.correction.languagetool import RuleChecker
from scoring.downloads.spacy_model import SPACY_MODEL, pipeline_in
from scoring.text.words import plain

_T5 = "google-t5/t5-small"


class PlainStack:
    def __init__(self) -> None:
        self._rules = RuleChecker()
        self._nlp = spacy.load(pipeline_in(SPACY_MODEL))
        self._t5_tokenizer = AutoTokenizer.from_pretrained(_T5)
        self._t5 = AutoModelForSeq2SeqLM.from_pretrained(_T5)
        self._bert_tokenizer = AutoTokenizer.from_pretrained(DISTILBERT)
        self._bert = AutoModel.from_pretrained(DISTILBERT)
        self._keybert = KeyBERT("sentence-transformers/all-MiniLM-L6-v2")

    @torch.inference_mode()
    def read(self, text: str) -> tuple[object, ...]:
        sentences = [sentence.text for sentence in self._nlp(text).sents]
        batch = self._t5_tokenizer(sentences, padding=True, truncation=True, return_tensors="pt")
        # This T5 is not tuned to correct, so it is held to the length that a corrector would write.
        length = batch.input_ids.shape[1]
        rewritten = self._t5.generate(**batch, min_new_tokens=length, max_new_tokens=length)
        pieces = self._bert_tokenizer(text, truncation=True, return_tensors="pt")
        return (
            self._t5_tokenizer.batch_decode(rewritten, skip_special_tokens=True),
            self._rules.check(plain(text)),
            self._bert(**pieces).last_hidden_state.amax(dim=1),
            self._keybert.extract_keywords(text),
        )

    def close(self) -> None:
        self._rules.close()
