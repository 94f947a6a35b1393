"""Write docs/features.md from the features' declarations and the shipped model."""

from pathlib import Path

from scoring.features.catalog import FEATURES, GROUPS
from scoring.traits.model import TraitModel
from scoring.wording import TRAIT_NAMES

PAGE = Path(__file__).parent.parent / "docs" / "features.md"


def page() -> str:
    model = TraitModel.load()
    rows = []
    for group, features in GROUPS.items():
        for feature in features:
            moves = [TRAIT_NAMES[t] for t, m in model.traits.items() if feature.name in m.curves]
            if moves:
                reason = feature.label
                effect = "Raises" if feature.direction > 0 else "Lowers"
                cells = (group.capitalize(), f"`{feature.name}`", reason, effect, ", ".join(moves))
                rows.append(f"| {' | '.join(cells)} |")
    return "\n".join(
        [
            "# Features",
            "",
            f"Of {len(FEATURES)} declared features, these {len(rows)} move a score. The rest are",
            "computed only in the lab. `python -m lab.feature_docs` writes this page.",
            "",
            "| Group | Feature | Shown as | More of it | Traits |",
            "|---|---|---|---|---|",
            *rows,
            "",
        ]
    )


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
