"""What formatting does to the characters themselves, in every kind of document."""

from typing import NamedTuple

_LEVELS = {
    "sup": str.maketrans("0123456789+-−–=()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾"),
    "sub": str.maketrans("0123456789+-−–=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎"),
}
# The Symbol font draws Greek letters and signs in the places of other characters.
_SYMBOL = str.maketrans(
    'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"$@\\^~¢£¥«¬\xad®¯²³´µ¶·¸¹º»ÐÖ×ÛÞåò',
    "αβχδεφγηιϕκλμνοπθρστυϖωξψζΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ∀∃≅∴⊥∼′≤∞↔←↑→↓″≥×∝∂•÷≠≡≈∠√⋅⇔⇒∑∫",
)
# Word puts these in for "-->" and ":)". Every other Wingding is an ornament.
_WINGDINGS = {0xDF: "←", 0xE0: "→", 0xE7: "←", 0xE8: "→", 0x4A: "☺", 0x4C: "☹", 0xFC: "✓", 32: " "}
# Office keeps the characters of such fonts in this part of the private use area.
_PRIVATE = {0xF000 + code: code for code in range(0x20, 0x100)}
_PRIVATE_SYMBOL = {private: chr(code).translate(_SYMBOL) for private, code in _PRIVATE.items()}


class Look(NamedTuple):
    level: str = ""  # "sup", "sub", or on the line
    font: str = ""
    gone: bool = False  # deleted, crossed out or hidden

    def shown(self, text: str) -> str:
        """Letters stay on the line, so that "19th" is still a word."""
        if self.gone:
            return ""
        font = self.font[:20].casefold()
        if font.startswith("wingdings"):
            return "".join(_WINGDINGS.get(ord(each) & 0xFF, "") for each in text)
        text = (text.translate(_SYMBOL) if font == "symbol" else text).translate(_PRIVATE_SYMBOL)
        # "[1]" is plainly a footnote mark as it stands.
        return text.translate(_LEVELS[self.level]) if self.level and "[" not in text else text


def joined_halves(text: str) -> str:
    """PDF and RTF give an emoji as two UTF-16 halves."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
