"""Compares names across systems, which differ in case, accents, order and spacing."""

import re
import unicodedata

import regex

_LONGEST = 200  # characters: what is longer is no name, and is not worth comparing in full


def name_parts(name: str) -> list[str]:
    # Only Latin accents go: in other scripts a combining mark can be a vowel.
    bare = re.sub(
        "[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", name[:_LONGEST].casefold())
    )
    return list(regex.findall(r"[\p{L}\p{M}\p{N}]+", bare))


def name_key(name: str) -> str:
    """The same for "Peña, José" and "jose pena"."""
    return " ".join(sorted(name_parts(name)))


def share_a_name(one: str, other: str) -> bool:
    return bool(set(name_parts(one)) & set(name_parts(other))) or same_name(one, other)


def could_be_one_name(one: str, other: str) -> bool:
    """True of "Sam Lee" and "Samuel J. Lee", false of "Sam Lee" and "Ben Lee"."""
    shorter, longer = sorted((name_parts(one), name_parts(other)), key=len)
    if not set(shorter) & set(longer):
        return same_name(one, other)
    left_over = [part for part in longer if part not in shorter]
    return all(
        any(part.startswith(each) or each.startswith(part) for each in left_over)
        for part in shorter
        if part not in longer
    )


def same_name(one: str, other: str) -> bool:
    """As equal keys, but also true of Canvas's run-together form, "penajose"."""
    shorter, longer = sorted((name_parts(one), name_parts(other)), key=len)
    if not shorter:
        return False
    rotations = ("".join(longer[start:] + longer[:start]) for start in range(len(longer)))
    return sorted(shorter) == sorted(longer) or "".join(shorter) in rotations
