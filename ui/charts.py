"""Plotly charts. Plotly reads tags in its labels, so every label is escaped."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from html import escape
from pathlib import Path
from textwrap import wrap
from typing import Any

import streamlit as st

from scoring.feedback import HIGHEST_SCORE, LOWEST_SCORE, Reason, Score
from scoring.text.words import opening_of
from ui import markup

_LABEL_WIDTH = 26
UP, DOWN, INK, MUTED, LINE = "#2b7a75", "#c2703d", "#22292b", "#596265", "#ddd8cc"
_TINY, _LONGEST_LEGEND = 0.02, 8
_CONFIG = {"displayModeBar": False}


@dataclass(frozen=True)
class Bar:
    label: str
    hundredths: int
    reason: Reason | None  # None for everything else


def reason_bars(score: Score) -> list[Bar]:
    """Rounded so that the baseline and the bars, as printed, make the score as printed."""
    ranked = sorted(score.reasons, key=lambda reason: -abs(reason.points))
    shown = [r for r in ranked if abs(r.points) >= _TINY or r.feature == "adds_nothing"]
    tiny = [reason for reason in ranked if reason not in shown]
    exact = [100 * reason.points for reason in shown] + [100 * sum(r.points for r in tiny)]
    rounded = [math.floor(points) for points in exact]
    spare = hundredths(score.score) - hundredths(score.baseline) - sum(rounded)
    for _ in range(abs(spare)):
        step = 1 if spare > 0 else -1
        rounded[max(range(len(exact)), key=lambda i: step * (exact[i] - rounded[i]))] += step
    bars = [
        Bar(reason.label, points, reason) for reason, points in zip(shown, rounded, strict=False)
    ]
    return [*bars, Bar("Everything else", rounded[-1], None)] if rounded[-1] else bars


def hundredths(score: float) -> int:
    return round(100 * score)


def signed(points: int) -> str:
    return f"{points / 100:+.2f}".replace("-", "−")


def comparison(reason: Reason) -> str:
    typical = f"typical: {reason.typical}" if reason.typical else ""
    return " · ".join(part for part in (reason.value, typical) if part)


def reasons(bars: Sequence[Bar], selected: Reason | None, key: str, on_select: Any) -> None:
    """Each bar sits under its own label, which leaves room for both on a phone."""
    reach = 1.35 * max(10, *(abs(bar.hundredths) for bar in bars))
    labels = [
        {
            "text": f"<b>{escape(bar.label, quote=False)}</b>{_second_line(bar.reason)}",
            "xref": "paper",
            "x": 0,
            "y": row,
            "xanchor": "left",
            "align": "left",
            "showarrow": False,
            "yanchor": "bottom",
            "yshift": 5,
        }
        for row, bar in enumerate(bars)
    ]
    trace = {
        "type": "bar",
        "orientation": "h",
        "x": [bar.hundredths for bar in bars],
        "y": list(range(len(bars))),
        "width": 0.2,
        "text": [signed(bar.hundredths) for bar in bars],
        "textposition": "outside",
        "constraintext": "none",
        "hoverinfo": "none",
        "marker": {
            "color": [UP if bar.hundredths > 0 else DOWN for bar in bars],
            "line": {
                "color": INK,
                "width": [2 * (b.reason is selected is not None) for b in bars],
            },
        },
        "selected": {"marker": {"opacity": 1}},
        "unselected": {"marker": {"opacity": 1}},
    }
    row_height = 60 if any(bar.reason and comparison(bar.reason) for bar in bars) else 44
    layout = {
        "xaxis": {"range": [-reach, reach], "visible": False},
        "yaxis": {"range": [len(bars) - 0.75, -0.8], "visible": False},
        "annotations": labels,
        "shapes": [_rule(row) for row in range(len(bars) - 1)],
        "hovermode": "y",
    }
    draw(
        [trace],
        layout,
        row_height * len(bars) + 16,
        "What raised and lowered this score. The table of reasons below has the same figures.",
        key=key,
        on_select=on_select,
        selection_mode="points",
    )


def heatmap(
    names: list[str], columns: list[str], cells: list[list[tuple[float, str] | None]]
) -> None:
    trace = {
        "type": "heatmap",
        "x": [column.replace(" ", "<br>") for column in columns],
        "z": [[cell and cell[0] for cell in row] for row in cells],
        "text": [[escape(cell[1]) if cell else "" for cell in row] for row in cells],
        "texttemplate": "%{text}",
        "textfont": {"color": INK, "size": 13},
        "hoverinfo": "skip",
        "zmin": LOWEST_SCORE,
        "zmax": HIGHEST_SCORE,
        "colorscale": [[0, "#eebd9c"], [0.42, "#f5f2e9"], [1, "#79b8ad"]],
        "showscale": False,
        "xgap": 3,
        "ygap": 3,
    }
    layout = {"xaxis": {"side": "top"}, "yaxis": named_rows(names)}
    alt = "Each student’s score on each trait. The Results page has the same scores in a table."
    draw([trace], layout, 30 * len(names) + 80, alt)


def counts(values: Mapping[str, int], alt: str) -> None:
    trace = {
        "type": "bar",
        "orientation": "h",
        "x": list(values.values()),
        "text": list(values.values()),
        "textposition": "auto",
        "marker": {"color": UP},
        "hoverinfo": "skip",
    }
    layout = {"xaxis": {"visible": False}, "yaxis": named_rows(list(values))}
    draw([trace], layout, 40 * len(values) + 20, alt)


def lines(steps: Sequence[str], series: Mapping[str, Sequence[float | None]], alt: str) -> None:
    symbols = ("circle", "square", "diamond", "triangle-up", "cross", "star")
    colours = (UP, DOWN, "#2a5fa8", "#7445a3", MUTED)
    traces = [
        {
            "type": "scatter",
            "mode": "lines+markers",
            "name": _label(name),
            "y": list(scores),
            "connectgaps": True,
            "line": {"color": colours[index % len(colours)]},
            "marker": {"size": 10, "symbol": symbols[index % len(symbols)]},
            "hovertemplate": "%{y:.1f}",
            "hoverlabel": {"namelength": -1},
        }
        for index, (name, scores) in enumerate(series.items())
    ]
    layout = {
        "xaxis": _ticks(steps) | {"range": [-0.3, len(steps) - 0.7]},
        "yaxis": {
            "range": [0.8, 6.2],
            "gridcolor": LINE,
            "title": {"text": "Overall, on 1–6", "standoff": 14, "font": {"size": 13}},
        },
        "showlegend": len(series) <= _LONGEST_LEGEND,
        "legend": {"orientation": "h", "y": 1.02, "yanchor": "bottom"},
    }
    draw(traces, layout, 380, alt)


def preload() -> None:
    """Plotly's script is most of the wait for the first chart."""
    with st.container(key="preload"):
        markup.component("preload")(key="plotly", data=_scripts())


@cache
def _scripts() -> list[str]:
    folder = Path(st.__file__).parent / "static" / "static" / "js"
    return [f"/static/js/{file.name}" for file in folder.glob("PlotlyChart.*.js")]


def draw(traces: list[Any], layout: dict[str, Any], height: int, alt: str, **options: Any) -> None:
    for axis in ("xaxis", "yaxis"):
        layout[axis] = {
            "fixedrange": True,
            "automargin": True,
            "zeroline": False,
            "ticks": "",
        } | layout[axis]
    plain = {
        "template": {},
        "height": height,
        "margin": dict.fromkeys("lrtb", 4),
        "font": {"family": "Source Sans, sans-serif", "size": 13, "color": INK},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "showlegend": False,
    }
    figure = {"data": traces, "layout": plain | layout}
    st.plotly_chart(figure, theme=None, config=_CONFIG, alt=alt, **options)


def _second_line(reason: Reason | None) -> str:
    text = escape(opening_of(comparison(reason), 64), quote=False) if reason else ""
    return f"<br><span style='color:{MUTED}'>{text}</span>" if text else ""


def _rule(row: int) -> dict[str, Any]:
    ends = {"xref": "paper", "x0": 0, "x1": 1, "y0": row + 0.24, "y1": row + 0.24}
    return ends | {"type": "line", "layer": "below", "line": {"color": LINE, "width": 1}}


def named_rows(names: Sequence[str]) -> dict[str, Any]:
    return _ticks(names) | {"autorange": "reversed", "ticklabelstandoff": 6}


def _ticks(names: Sequence[str]) -> dict[str, Any]:
    labels = [_label(name) for name in names]
    return {"tickvals": list(range(len(names))), "ticktext": labels, "showgrid": False}


def _label(text: str) -> str:
    lines = wrap(text, _LABEL_WIDTH, max_lines=2, placeholder="…")
    return "<br>".join(escape(line, quote=False) for line in lines)
