"""Compares names across systems, which differ in case, accents, order and spacing."""

import re
import unicodedata

import regex


def _parts(name: str) -> list[str]:
    # Only Latin accents go: in other scripts a combining mark can be a vowel.
    bare = re.sub("[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", name.casefold()))
    return list(regex.findall(r"[\p{L}\p{M}\p{N}]+", bare))


def name_key(name: str) -> str:
    """The same for "Peña, José" and "jose pena"."""
    return " ".join(sorted(_parts(name)))


def share_a_name(one: str, other: str) -> bool:
    return bool(set(_parts(one)) & set(_parts(other))) or same_name(one, other)


def same_name(one: str, other: str) -> bool:
    """As equal keys, but also true of Canvas's run-together form, "penajose"."""
    shorter, longer = sorted((_parts(one), _parts(other)), key=len)
    if not shorter:
        return False
    rotations = ("".join(longer[start:] + longer[:start]) for start in range(len(longer)))
    return sorted(shorter) == sorted(longer) or "".join(shorter) in rotations
