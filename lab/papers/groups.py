"""The features that the papers' systems may read."""

from scoring.features.catalog import GROUPS

# The argument's features come from the reader, which learned from labels that no protocol allows.
LOHMANN_GROUPS = {
    name: [feature.name for feature in group]
    for name, group in GROUPS.items()
    if name != "argument"
}
DECLARED = [name for group in LOHMANN_GROUPS.values() for name in group]
