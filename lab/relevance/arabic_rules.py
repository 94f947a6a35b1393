"""Keep the kinds of LanguageTool's Arabic matches that ZAEBUC's corrections bear out."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import partial
from typing import Any

import pandas as pd
import regex

from lab.cache import CachedStages
from lab.command import corpora_parser
from lab.publishing import publish
from lab.relevance.subjects import zaebuc
from scoring.correction.languagetool import RuleMatch
from scoring.languages.ar.corrections import RULES_FILE, TrustedRules, propose, with_final_ha
from scoring.text.words import WORD, plain

_LEAST_PRECISION, _FEWEST_MATCHES = 0.85, 8
_MARKS = regex.compile(r"[\p{M}ـ]")


def _words(text: str) -> list[str]:
    return [_MARKS.sub("", word) for word in WORD.findall(text)]


def judged_matches(raw: str, corrected: str, matches: list[RuleMatch]) -> Iterator[dict[str, Any]]:
    """A fault if the corrector changed these words; a fix if the suggestion is what they wrote."""
    places, gold = [word.span() for word in WORD.finditer(raw)], _words(corrected)
    opcodes = SequenceMatcher(None, _words(raw), gold, autojunk=False).get_opcodes()
    for match in matches:
        edit = propose(raw, match)
        touched = [i for i, (a, b) in enumerate(places) if a < edit.end and edit.start < b]
        if not touched:  # punctuation, which ZAEBUC leaves as the students typed it
            continue
        first, last = touched[0], touched[-1]
        changes = [op for op in opcodes if op[0] != "equal" and op[1] <= last and first < op[2]]
        is_fix = False
        if changes and edit.replacement is not None:
            before, after = raw[places[first][0] : edit.start], raw[edit.end : places[last][1]]
            suggested = _words(before + edit.replacement + after)
            start = changes[0][3] - max(0, changes[0][1] - first)
            end = changes[-1][4] + max(0, last + 1 - changes[-1][2])
            is_new = suggested != _words(raw[places[first][0] : places[last][1]])
            # The correctors also join a lone [و] to its word, which is another error.
            wanted = f" {' '.join(gold[start:end])} "
            is_fix = is_new and any(f" {waw}{' '.join(suggested)} " in wanted for waw in ("", "و"))
        yield {
            "kind": edit.kind,
            "is_fault": bool(changes),
            "is_fix": is_fix,
            "words": len(touched),
        }


def choose(table: pd.DataFrame) -> TrustedRules:
    kinds = table.groupby("kind").filter(lambda rows: len(rows) >= _FEWEST_MATCHES).groupby("kind")
    fixes, faults = (kinds[name].mean() >= _LEAST_PRECISION for name in ("is_fix", "is_fault"))
    return TrustedRules(fixes=tuple(fixes.index[fixes]), faults=tuple(fixes.index[faults & ~fixes]))


def main() -> None:
    parser = corpora_parser(__doc__)
    parser.add_argument("--training-essays", type=int, default=100)
    options = parser.parse_args()
    essays = zaebuc(options.corpora)
    training = [essay for essay in essays if essay["split"] == "train"][: options.training_essays]
    stages = CachedStages()
    rows = []
    for essay in (*training, *(essay for essay in essays if essay["split"] == "dev")):
        text = plain(essay["raw"])
        matches = stages.remember(
            stages.checking, ("ar", text), partial(stages.rules.check, text, "ar")
        )
        found = judged_matches(text, essay["corrected"], with_final_ha(text, matches))
        rows += [row | {"split": essay["split"]} for row in found]
    table = pd.DataFrame(rows)
    rules = choose(table[table.split == "train"])
    RULES_FILE.write_text(rules.model_dump_json(indent=1) + "\n", "utf-8")
    kept = dict.fromkeys(rules.fixes, "fix") | dict.fromkeys(rules.faults, "mark only")
    measured = table[table.split == "dev"]
    publish(
        "arabic-rules",
        ["Kind", "Kept as", "Matches in dev", "A fault", "The right fix", "On one word"],
        (
            [
                kind,
                kept.get(kind, "dropped"),
                len(rows),
                rows.is_fault.mean(),
                rows.is_fix.mean(),
                (rows.words == 1).mean(),
            ]
            for kind, rows in measured.groupby(
                measured.kind.where(measured.kind.isin(kept), "rest")
            )
        ),
    )


if __name__ == "__main__":
    main()
