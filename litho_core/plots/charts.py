"""Charts of data, scores and searches."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from litho_core.plots.style import ACCENT, MUTED, WRONG, Trace, axis, figure, text
from litho_core.wells.classes import PALETTE

_TEAL = [[0, "rgba(15,139,141,0.04)"], [1, "rgba(15,139,141,0.85)"]]
_DIAGONAL: Trace = {
    "type": "scatter",
    "mode": "lines",
    "x": [0, 1],
    "y": [0, 1],
    "showlegend": False,
    "hoverinfo": "skip",
}
_DIAGONAL |= {"line": {"color": MUTED, "dash": "dot", "width": 1}}
_BELOW = {"orientation": "h", "yref": "container", "y": 0, "yanchor": "bottom"}


def _named(names: Sequence[object], title: str = "", **options: object) -> dict[str, object]:
    """An axis of names at 0, 1, 2... Numbering them keeps a name such as 3 or 2020-01 from being read as a value."""
    labels = [text(name if len(str(name)) <= 28 else f"{str(name)[:27]}…") for name in names]
    return axis(title, tickvals=list(range(len(names))), ticktext=labels, showgrid=False, **options)


def _curve(x: object, y: object, name: str, colour: str, mode: str = "lines", **line: object) -> Trace:
    return {"type": "scatter", "mode": mode, "x": x, "y": y, "name": text(name), "line": {"color": colour, **line}}


def bars(values: Mapping[str, float], title: str, unit: str, colours: Mapping[str, str] | None = None) -> go.Figure:
    fills = [(colours or {}).get(name, ACCENT if value >= 0 else WRONG) for name, value in values.items()]
    bar = {
        "type": "bar",
        "orientation": "h",
        "x": list(values.values()),
        "marker": {"color": fills},
        "hovertemplate": "%{x:.3~f}<extra></extra>",
    }
    return figure(
        [bar], title, 110 + 26 * len(values), xaxis=axis(unit), yaxis=_named(list(values), autorange="reversed")
    )


def paired_bars(table: pd.DataFrame, title: str) -> go.Figure:
    """Two counts for each name in the first column."""
    traces = [
        {"type": "bar", "orientation": "h", "name": text(name), "x": table[name].tolist(), "marker": {"color": colour}}
        for name, colour in zip(table.columns[1:], (MUTED, ACCENT), strict=True)
    ]
    names = _named(table.iloc[:, 0].tolist(), autorange="reversed")
    return figure(traces, title, 150 + 32 * len(table), xaxis=axis("Samples"), yaxis=names, legend=_BELOW)


def coverage(shares: pd.DataFrame) -> go.Figure:
    cells = {
        "type": "heatmap",
        "z": shares.to_numpy().round(2).tolist(),
        "zmin": 0,
        "zmax": 1,
        "colorscale": _TEAL,
        "xgap": 2,
        "ygap": 2 * (len(shares) < 60),
        "showscale": False,
        "hovertemplate": "%{y}, %{x}: %{z:.0%}<extra></extra>",
        "texttemplate": "%{z:.0%}" * (shares.size <= 300),
        "textfont": {"size": 11},
    }
    wells = _named(list(shares.index), autorange="reversed", showticklabels=len(shares) < 60)
    height = min(120 + 24 * len(shares), 900)
    return figure(
        [cells], "Share of each well that each curve covers", height, xaxis=_named(list(shares.columns)), yaxis=wells
    )


def confusion(counts: Sequence[Sequence[int]], classes: Sequence[str], title: str, as_shares: bool) -> go.Figure:
    matrix = np.array(counts)
    shares = matrix / matrix.sum(axis=1, keepdims=True).clip(min=1)
    words = [
        [(f"{share:.0%}" if as_shares else f"{count:,}") * bool(count) for share, count in zip(*row, strict=True)]
        for row in zip(shares, matrix, strict=True)
    ]
    cells = {
        "type": "heatmap",
        "z": shares.round(3).tolist(),
        "text": words,
        "texttemplate": "%{text}",
        "textfont": {"size": 11},
        "zmin": 0,
        "zmax": 1,
        "colorscale": _TEAL,
        "xgap": 1,
        "ygap": 1,
        "showscale": False,
        "hovertemplate": "%{y} called %{x}: %{text}<extra></extra>",
    }
    across, down = _named(classes, "Predicted", tickangle=-40), _named(classes, "Core", autorange="reversed")
    return figure([cells], title, 230 + 28 * len(classes), xaxis=across, yaxis=down)


def roc(
    grid: np.ndarray,
    curves: Mapping[str, Sequence[float]],
    areas: Mapping[str, float],
    colours: Mapping[str, str],
    title: str,
) -> go.Figure:
    traces = [
        _curve(grid, list(own), f"{name[:28]} ({areas[name]:.2f})", colours.get(name, MUTED))
        for name, own in curves.items()
    ]
    legend = {"x": 1, "xanchor": "right", "y": 0.02, "font": {"size": 11}, "bgcolor": "rgba(0,0,0,0)"}
    across, up = axis("Other rock wrongly called it", range=[0, 1]), axis("Share of the rock found", range=[0, 1.01])
    return figure([_DIAGONAL, *traces], title, 420, xaxis=across, yaxis=up, legend=legend)


def reliability(bins: Sequence[tuple[float, float, int]], title: str) -> go.Figure:
    stated, right, count = np.array(bins).T
    points = _curve(stated, right, "", ACCENT, "lines+markers") | {"showlegend": False, "customdata": count}
    points |= {"marker": {"size": (5 + 18 * np.sqrt(count / count.max())).tolist()}}
    points |= {"hovertemplate": "Said %{x:.0%}, right %{y:.0%} (%{customdata:,} samples)<extra></extra>"}
    across, up = (
        axis(name, range=[0, 1.02], tickformat=".0%") for name in ("Stated confidence", "Share that was right")
    )
    return figure([_DIAGONAL, points], title, xaxis=across, yaxis=up)


def spread(by_model: Mapping[str, Mapping[str, float]], pooled: Sequence[float], baseline: float) -> go.Figure:
    """Each model's accuracy as a bar, with a dot for each held-out well."""
    bar = {
        "type": "bar",
        "orientation": "h",
        "x": list(pooled),
        "marker": {"color": ACCENT, "opacity": 0.45},
        "name": "All held-out samples",
    }
    dots = {
        "type": "scatter",
        "mode": "markers",
        "name": "One well",
        "marker": {"color": ACCENT, "size": 7},
        "x": [value for own in by_model.values() for value in own.values()],
        "y": [row for row, own in enumerate(by_model.values()) for _ in own],
        "text": [text(well) for own in by_model.values() for well in own],
        "hovertemplate": "%{text}: %{x:.3f}<extra></extra>",
    }
    floor = _curve(
        [baseline] * 2, [-0.5, len(by_model) - 0.5], "Always the commonest class", WRONG, dash="dash", width=1.5
    )
    names = _named(list(by_model), autorange="reversed")
    return figure(
        [bar, dots, floor],
        "",
        130 + 30 * len(by_model),
        xaxis=axis("Blind accuracy", range=[0, 1]),
        yaxis=names,
        legend=_BELOW,
    )


def convergence(histories: Mapping[str, Sequence[float | None]], metric: str) -> go.Figure:
    """The best score so far in each search, with a dot for each trial that was not pruned."""
    traces = []
    for number, (name, history) in enumerate(histories.items()):
        scores, colour = np.array(history, dtype=float), PALETTE[number % len(PALETTE)]
        trials = list(range(1, len(scores) + 1))
        traces.append(_curve(trials, np.fmax.accumulate(scores), name, colour, shape="hv") | {"showlegend": True})
        traces.append(_curve(trials, scores, name, colour, "markers") | {"opacity": 0.4, "showlegend": False})
    return figure(
        traces, "Best so far, within the search wells", xaxis=axis("Trial"), yaxis=axis(metric), legend=_BELOW
    )


def elimination(table: pd.DataFrame) -> go.Figure:
    left = table["Curves"].tolist()
    accuracy = _curve(left, table["Accuracy"].tolist(), "Accuracy", ACCENT, "lines+markers+text")
    accuracy |= {
        "text": [text(name) for name in table["Dropped next"]],
        "textposition": "top center",
        "cliponaxis": False,
    }
    auc = _curve(left, table["AUC (macro)"].tolist(), "AUC (macro)", PALETTE[1], "lines+markers")
    across = axis("Curves left (the one named goes next)", autorange="reversed", dtick=1)
    return figure([accuracy, auc], "Backward elimination", xaxis=across, yaxis=axis("On held-out wells"), legend=_BELOW)


def shift_match(shifts: np.ndarray, scores: np.ndarray, unit: str) -> go.Figure:
    order = np.argsort(shifts)
    across, up = axis(f"Shift ({unit}), down is positive"), axis("Log variance the classes explain", tickformat=".0%")
    return figure([_curve(shifts[order], scores[order], "", ACCENT)], height=280, xaxis=across, yaxis=up)
