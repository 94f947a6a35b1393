"""Draws the feature-group ablations for the manual."""

import pandas as pd
from matplotlib.figure import Figure

from scoring.locations import SHIPPED

_IMAGE = SHIPPED / "docs" / "images" / "ablations.png"


def plot_ablations(added: pd.DataFrame, removed: pd.DataFrame) -> None:
    figure = Figure(figsize=(10, 4.2), layout="constrained")
    panels = {"Added to frozen DistilBERT": added, "Removed from the hybrid": removed}
    for axes, (title, changes) in zip(
        figure.subplots(1, 2, sharex=True, sharey=True), panels.items(), strict=True
    ):
        changes = changes[::-1]
        axes.barh(changes.index, changes.Mean, color="#bcd6d4", label="Mean")
        for trait, marker in zip(changes.columns.drop("Mean"), "os^Dv", strict=True):
            label = trait.replace("_", " ").capitalize()
            axes.plot(changes[trait], changes.index, marker, markersize=4, label=label)
        axes.axvline(0, color="#22292b", linewidth=0.8)
        axes.set(title=title, xlabel="Change in QWK")
        axes.spines[["top", "right"]].set_visible(False)
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=6)
    figure.savefig(_IMAGE, dpi=110)
