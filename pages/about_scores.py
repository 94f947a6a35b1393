"""How well the scores agree with human raters, and what they cannot judge."""

import tomllib
from statistics import fmean

import streamlit as st

from scoring.locations import ASSETS
from scoring.traits.report import Report, SubstanceReport
from scoring.wording import TRAIT_NAMES
from ui import access, agreement, markup

access.teacher()
report = Report.load()
words = tomllib.loads((ASSETS / "app" / "about.toml").read_text("utf-8"))
essays = sum(prompt.essays for prompt in report.prompts)


def section(name: str, **figures: object) -> None:
    st.subheader(words[name]["title"], anchor=False)
    for paragraph in words[name]["text"]:
        markup.show("plain", paragraph.format(**figures))


markup.heading(
    "About the scores", "They are a first draft of a mark. Yours is the one that counts."
)
markup.show(
    "figures",
    [
        ("Same mark as the rater", f"{report.share_within(0):.0%}"),
        ("Within one point", f"{report.share_within(1):.1%}"),
        ("Rater’s mark inside our range", f"{report.within_range:.0%}"),
    ],
)

left, right = st.columns(2, gap="large")
with left:
    top = report.counts[-1]
    section(
        "agreement", essays=essays, prompts=len(report.prompts), top_missed=1 - top[-1] / sum(top)
    )
    agreement.marks_against_scores(report.counts)
with right:
    section(
        "prompts",
        ours=fmean(prompt.qwk for prompt in report.prompts),
        length=fmean(prompt.length_only for prompt in report.prompts),
        beyond=report.beyond_length,
    )
    agreement.by_prompt(report.prompts)

section("substance")
trials = [(t.name, str(t.topics), f"{t.holds_for:.0%}") for t in SubstanceReport.load().trials]
markup.show("table", "Substance against length", ["Test", "Topics", "Holds for"], trials)

left, right = st.columns(2, gap="large")
with left:
    widest = max(report.gaps, key=lambda gap: abs(gap.gap))
    side = "higher" if widest.gap > 0 else "lower"
    section("fairness", group=widest.group, gap=abs(widest.gap), side=side)
    agreement.group_gaps(report.gaps)
with right:
    section("traits")
    rows = [(TRAIT_NAMES[trait], f"{r:.2f}") for trait, r in report.trait_correlations.items()]
    markup.show("table", "Agreement by trait", ["Trait", "Correlation with raters"], rows)

for column, name in zip(st.columns(3), ("weak", "unmeasured", "blind"), strict=True):
    with column:
        markup.show("points", words[name]["title"], words[name]["text"])
