"""A T5-style corrector, named by MARGINOTE_CORRECTOR, in place of the tagger's edits."""

import os
import threading
from collections.abc import Iterator
from difflib import SequenceMatcher

from spacy.language import Language

from scoring.correction.proposal import Proposal
from scoring.correction.splice import splice
from scoring.text.document import Document, Sentence

_WINDOW = 40  # tokens; these models drop the ends of longer inputs
_LONGEST_EDIT = 3  # more than this is a rewrite or a lost ending, not a correction
_BATCH = 16


class GenerativeCorrector:
    def __init__(self, name_or_folder: str, nlp: Language) -> None:
        from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

        self._tokenizer = AutoTokenizer.from_pretrained(name_or_folder)
        self._model = AutoModelForSeq2SeqLM.from_pretrained(name_or_folder).eval()
        self._prefix = os.environ.get("MARGINOTE_CORRECTOR_PREFIX", "")
        self._nlp = nlp
        self._lock = threading.Lock()

    def propose(self, document: Document) -> list[Proposal]:
        windows = [
            (sentence, range(start, min(start + _WINDOW, len(sentence.tokens))))
            for sentence in document.sentences
            for start in range(0, len(sentence.tokens), _WINDOW)
        ]
        texts = [document.plain[s.tokens[w.start].start : s.tokens[w[-1]].end] for s, w in windows]
        with self._lock:
            rewrites = [
                [token.text for token in self._nlp.make_doc(rewrite) if not token.is_space]
                for start in range(0, len(texts), _BATCH)
                for rewrite in self._rewrite(texts[start : start + _BATCH])
            ]
        return [
            proposal.trimmed(document.plain)
            for (sentence, window), rewrite in zip(windows, rewrites, strict=True)
            for proposal in differences(sentence, window, rewrite)
        ]

    def _rewrite(self, texts: list[str]) -> list[str]:
        prompts = [self._prefix + text for text in texts]
        inputs = self._tokenizer(prompts, return_tensors="pt", padding=True)
        limit = inputs.input_ids.shape[1] + 16
        outputs = self._model.generate(**inputs, max_new_tokens=limit, do_sample=False, num_beams=1)
        return list(self._tokenizer.batch_decode(outputs, skip_special_tokens=True))


def differences(sentence: Sentence, window: range, rewrite: list[str]) -> Iterator[Proposal]:
    original = [sentence.tokens[index].text for index in window]
    matcher = SequenceMatcher(None, original, rewrite, autojunk=False)
    for change, first, last, new_first, new_last in matcher.get_opcodes():
        at_a_cut = (first == 0 and window.start > 0) or (
            last == len(original) and window.stop < len(sentence.tokens)
        )
        is_last = not any(word.isalnum() for word in rewrite[new_last:])
        drops_the_end = is_last and new_last - new_first < last - first
        too_long = max(last - first, new_last - new_first) > _LONGEST_EDIT
        if not (change == "equal" or at_a_cut or drops_the_end or too_long):
            words = rewrite[new_first:new_last]
            edit = splice(sentence.tokens, window.start + first, window.start + last, words)
            yield Proposal(*edit, kind="generated", confidence=1.0)
