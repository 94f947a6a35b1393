"""Plots of how the scorer agrees with human raters."""

from collections.abc import Sequence

from scoring.traits.report import GroupGap, PromptAgreement
from ui.charts import DOWN, INK, LINE, MUTED, UP, draw, named_rows

_FAIR = 0.1


def marks_against_scores(counts: Sequence[Sequence[int]]) -> None:
    marks = list(range(1, len(counts) + 1))
    trace = {
        "type": "heatmap",
        "x": marks,
        "y": marks,
        "z": [[count / max(1, sum(row)) for count in row] for row in counts],
        "text": [[count or "" for count in row] for row in counts],
        "texttemplate": "%{text}",
        "textfont": {"color": INK, "size": 14},
        "colorscale": [[0, "#f5f2e9"], [1, "#79b8ad"]],
        "showscale": False,
        "hoverinfo": "skip",
        "xgap": 3,
        "ygap": 3,
    }
    layout = {
        "xaxis": {"title": {"text": "Our score, rounded"}, "dtick": 1, "showgrid": False},
        "yaxis": {"title": {"text": "The rater’s mark"}, "dtick": 1, "showgrid": False},
    }
    draw([trace], layout, 360, "How many essays got each pair of marks from the rater and from us.")


def by_prompt(prompts: Sequence[PromptAgreement]) -> None:
    ranked = sorted(prompts, key=lambda prompt: -prompt.qwk)
    series = (
        ("Marginote", [prompt.qwk for prompt in ranked], UP, "circle"),
        ("Length alone", [prompt.length_only for prompt in ranked], DOWN, "x"),
    )
    traces = [
        {
            "type": "scatter",
            "mode": "markers",
            "name": name,
            "x": values,
            "marker": {"color": colour, "symbol": symbol, "size": 10},
            "hovertemplate": "%{x:.2f}",
        }
        for name, values, colour, symbol in series
    ]
    layout = {
        "xaxis": {"range": [0, 1], "gridcolor": LINE, "title": {"text": "Agreement (QWK)"}},
        "yaxis": named_rows([prompt.prompt for prompt in ranked]),
        "showlegend": True,
        "legend": {"orientation": "h", "y": 1, "yanchor": "bottom", "x": 1, "xanchor": "right"},
    }
    draw(
        traces,
        layout,
        50 * len(ranked) + 110,
        "Agreement with raters on each prompt, beside length alone.",
    )


def group_gaps(gaps: Sequence[GroupGap]) -> None:
    trace = {
        "type": "scatter",
        "mode": "markers",
        "x": [gap.gap for gap in gaps],
        "error_x": {"array": [gap.margin for gap in gaps], "color": MUTED, "thickness": 1.5},
        "marker": {"color": UP, "size": 10},
        "hovertemplate": "%{x:+.2f}<extra></extra>",
    }
    band = {"type": "rect", "x0": -_FAIR, "x1": _FAIR, "yref": "paper", "y0": 0, "y1": 1}
    layout = {
        "xaxis": {
            "title": {"text": "← less from us · more →"},
            "showgrid": False,
            "zeroline": True,
        },
        "yaxis": named_rows([gap.group for gap in gaps]),
        "shapes": [band | {"fillcolor": "#e4eceb", "line": {"width": 0}, "layer": "below"}],
    }
    draw([trace], layout, 34 * len(gaps) + 70, "Our scores minus the raters’, for each group.")
