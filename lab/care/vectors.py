"""The product's sentence encoders, with every vector kept on disk."""

from collections.abc import Sequence

import numpy as np
from diskcache import Cache

from lab.command import work_folder
from scoring.downloads.part import Part
from scoring.encoders.embedding import SentenceEncoder
from scoring.vectors import Vectors


class CachedEncoder:
    def __init__(self, part: Part) -> None:
        self._encoder = SentenceEncoder(part)
        self._cache = Cache(work_folder("care") / part.folder_name, eviction_policy="none")

    def embed(self, texts: Sequence[str]) -> Vectors:
        found = {text: self._cache.get(text) for text in texts}
        missing = [text for text, vector in found.items() if vector is None]
        for start in range(0, len(missing), 500):
            batch = missing[start : start + 500]
            vectors = self._encoder.embed(batch)
            with self._cache.transact():
                for text, vector in zip(batch, vectors, strict=True):
                    found[text] = self._cache[text] = vector.tobytes()
        return np.array([np.frombuffer(found[text], np.float32) for text in texts])
