"""Finds what stands in quotation marks, and the words that say who spoke it."""

from dataclasses import dataclass

import regex

from scoring.text.words import count_words

_QUOTED = regex.compile(
    r"""(?:(?<![\w.!?])"|"(?=\w)) [^"\n]{1,600} (?:(?<=\S)"|"(?!\w))
      | (?<![\w.!?'])'(?=\p{L})(?!(?:em|cause|til|tis|bout)\b)
        (?:[^'"\n]|'(?=\w)){1,600}+ (?<=\S)'(?!\w)
    """,
    regex.VERBOSE,
)
_SPOKE = """said asked replied answered whispered shouted yelled screamed cried called muttered
    mumbled murmured exclaimed explained added begged pleaded warned sighed groaned snapped
    demanded insisted admitted announced complained promised suggested continued responded
    repeated joked teased gasped stammered wondered"""
_WRITES = """says asks replies answers whispers shouts yells screams cries exclaims explains states
    stated writes wrote argues claims notes declares declared admits warns"""
_NOT_A_NAME = r"(?!(?:The|My|Our|His|Her|Their|Then|And|But|That|This|It|What|Who)\b)"
_NAME = rf"(?:(?:Mrs?|Ms|Dr)\.?\ )?{_NOT_A_NAME}\p{{Lu}}\p{{L}}+(?:\ \p{{Lu}}\p{{L}}+)?"
_PERSON = rf"""(?:(?i:he|she|they|we|I|someone|everyone)
    | (?i:the|my|our|his|her|their|a|one)(?:\ [\p{{L}}'-]+){{1,3}}? | {_NAME})"""
_VERB = rf"(?:{'|'.join((_SPOKE + ' ' + _WRITES).split())})"
_HEARER = rf"(?:me|us|him|her|them|{_PERSON})"
_MANNER = r"(?:\ (?:\p{Ll}+ly|back|again|out))?"
# Only what ends there: in ["Go." She said nothing.] the quotation has no tag.
_TAG_AFTER = regex.compile(
    rf"""[,.]?\ +(?P<tag>
          {_PERSON}(?:\ \p{{Ll}}+ly)?\ (?:{_VERB}{_MANNER}(?:\ (?:to|at)\ {_HEARER})?
                                          | (?:told|asked)\ {_HEARER})
        | (?i:{_VERB})\ {_PERSON}
        ){_MANNER}(?=\ *(?:[,.!;\n]|$)|\ (?:as|with|while|in\ a)\ )
      | [,.]?\ +(?P<tag>(?:he|she|they|we)\ (?:{_VERB}|told)\b)
    """,
    regex.VERBOSE,
)
_TAG_BEFORE = regex.compile(
    rf"\b(?P<verb>{_VERB})(?: \p{{Ll}}+ly)?(?P<pause>[,:]?) ?$"
    r"|\b(?P<verb>told|asked) (?:me|us|him|her|them)(?P<pause>[,:]?) ?$"
)
_LOOK_BACK = 40
_MOSTLY_QUOTED, _AN_ESSAY = 0.7, 60  # a share of the words; words


@dataclass(frozen=True)
class Quotation:
    start: int  # the marks included
    end: int
    words: str
    before: "regex.Match[str] | None"  # [she said, "…"]
    after: "regex.Match[str] | None"  # ["…," she said]

    @property
    def is_speech(self) -> bool:
        """Dialogue that the student wrote, as against words taken from a text."""
        if self.before:
            return self.before["verb"] in (*_SPOKE.split(), "told")
        if self.after:
            return set(_WRITES.split()).isdisjoint(self.after["tag"].split())
        return self.words[0].isupper() and self.words[-1] in ".!?" and not self.words.istitle()


def find_quotations(plain_text: str) -> list[Quotation]:
    """An essay cannot hide its slips by being put in quotation marks."""
    found = [
        Quotation(
            match.start(),
            match.end(),
            match[0][1:-1].strip(),
            _TAG_BEFORE.search(plain_text, max(0, match.start() - _LOOK_BACK), match.start()),
            _TAG_AFTER.match(plain_text, match.end()),
        )
        for match in _QUOTED.finditer(plain_text)
        if match[0][1:-1].strip()
    ]
    total, quoted = count_words(plain_text), sum(count_words(q.words) for q in found)
    if total > _AN_ESSAY and quoted > _MOSTLY_QUOTED * total:
        return [quotation for quotation in found if quotation.before or quotation.after]
    return found
