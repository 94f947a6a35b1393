"""Which encoding a file is in. A few accented names are too little for chardet alone."""

import chardet
import regex

_SUPPORTED = "utf-8 utf-8-sig utf-16 cp1252 mac_roman cp1256 cp932 cp1251 gb18030 cp949".split()
ALIKE = ("GB18030", "CP949")  # each reads as sound text in the other, so they are only recognised
_HEAD_START = {"Windows-1252": 1.4}  # by far the commonest, so it wins a close call
_MOST_BYTES = 20_000
_WORD = regex.compile(r"(?<!\S)[“‘(]*+([\p{Latin}']{3,})[”….:!?)]*+(?!\S)")
# What no name or essay holds, and a misread one does.
_GARBLED = regex.compile(
    r"""\p{Ll}[\p{Lu}--A-Z] | [A-Z][\p{Lu}--A-Z]\p{Ll}                  # [doesnÕt] [JŠkel]
      | [A-Za-z][\p{L}--\p{Latin}] | [\p{L}--\p{Latin}][a-z]          # [Falcу] [Йmile]
      | \p{L}[‡ˆ‰‹›‚„†•˜™·¸¯ƒŸ˚¿\ufffd] | [‡ˆ‰›†ƒ€\ufffd]\p{L}          # [G‡mez]
      | [\p{Latin}\p{S}\p{P}\p{No}--\x00-\x7f]{3}                     # [ãÏÑÓÉ]
      | [\uff61-\uff9f]                                               # half-width kana""",
    regex.V1 | regex.VERBOSE,
)


def encoding_of(data: bytes) -> str:
    # Plain English words read alike in every encoding, and would drown the few names that do not.
    words = (word for word in regex.split(rb'[\s,;"]', data) if not word.isascii())
    telling = b" ".join(words)
    guesses = chardet.detect_all(telling, ignore_threshold=True, include_encodings=_SUPPORTED)
    first = guesses[0]["encoding"] or "utf-8"
    if first.lower().startswith("utf"):  # which no other encoding passes for
        return first
    merits = {
        name: (
            _sense(telling[:_MOST_BYTES].decode(name, "replace")),
            guess["confidence"] * _HEAD_START.get(name, 1),
        )
        for guess in guesses
        if (name := guess["encoding"])
    }
    return max(merits, key=merits.__getitem__)


def _sense(words: str) -> int:
    from wordfreq import get_frequency_dict  # slow to import, and seldom needed

    known = get_frequency_dict("en")  # it has "josé" and "müller" too
    plain = _WORD.findall(words.replace("’", "'"))
    return sum(word.lower() in known for word in plain) - len(_GARBLED.findall(words))
