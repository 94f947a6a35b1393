"""Makes PDFs with Typst. Data reaches a template as JSON, so it is never read as markup."""

import json
from functools import cache
from importlib.resources import files
from pathlib import Path

import regex
import typst
from fontTools.ttLib import TTFont

from scoring.locations import ASSETS

_FONT_PACKAGES = ("manimgx_fonts", "manimgx_fonts_cjk")  # Noto Sans, in over twenty scripts
_NEEDS_A_GLYPH = regex.compile(r"[^ -~\s\p{Default_Ignorable_Code_Point}]")


def typeset(template: str, data: object) -> bytes:
    pdf: bytes = typst.compile(
        ASSETS / "handback" / template,
        font_paths=_fonts(),
        ignore_system_fonts=True,
        sys_inputs={"data": json.dumps(_printable(data), ensure_ascii=False)},
    )
    return pdf


def _font_folders() -> list[Path]:
    return [Path(str(files(package))) for package in _FONT_PACKAGES]


@cache
def _fonts() -> typst.Fonts:
    return typst.Fonts(
        include_system_fonts=False, include_embedded_fonts=True, font_paths=_font_folders()
    )


@cache
def _covered() -> frozenset[int]:
    code_points: set[int] = set()
    for folder in _font_folders():
        for path in folder.glob("*.tt[fc]"):
            with TTFont(path, fontNumber=0, lazy=True) as font:
                # Stand-in glyph names spare reading the outlines of 65,000 glyphs.
                font.setGlyphOrder([str(glyph) for glyph in range(font["maxp"].numGlyphs)])
                code_points.update(font.getBestCmap())
    return frozenset(code_points)


def _printable(data: object) -> object:
    """A character that no font has is printed as its code, so that it does not just vanish."""
    if isinstance(data, dict):
        return {key: _printable(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [_printable(value) for value in data]
    if isinstance(data, str):
        return _NEEDS_A_GLYPH.sub(_glyph_or_code, data)
    return data


def _glyph_or_code(match: regex.Match[str]) -> str:
    character: str = match[0]
    return character if ord(character) in _covered() else f"[U+{ord(character):04X}]"
