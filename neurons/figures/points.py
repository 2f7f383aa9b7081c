"""Rows as marks: a colour and shape for each class, hollow for test rows."""

import numpy as np
import pandas as pd

from neurons.data.dataset import Dataset, Floats
from neurons.figures.style import CLASS_COLOURS, CLASS_SYMBOLS, Json, packed, plain

MOST_SVG_POINTS = 2_500
MOST_POINTS = 100_000
MOST_COUNT_LABELS = 60
LABELS_THAT_FIT = (24, 22)  # across and up a plot

# Each group keeps its own side, clear of the others and of an MP neuron's line.
_COUNT_CORNERS = {
    (0, False): "middle left",
    (1, False): "middle right",
    (0, True): "bottom left",
    (1, True): "top right",
}


_GLYPHS = ("●○", "▲△")  # a count says whose it is, since one mark can cover another


def mark_size(n_spots: int) -> float:
    return float(np.interp(np.log10(max(n_spots, 1)), [0.7, 2, 3.3, 5], [16, 9, 6, 2.5]))


def point_traces(dataset: Dataset, across: Floats, up: Floats) -> list[Json]:
    """One mark for each spot. Where rows coincide, the mark carries their count."""
    rows = pd.DataFrame({"x": across, "y": up, "fires": dataset.y})
    rows["test"] = rows.index >= dataset.n_train
    marks = rows.groupby(["x", "y", "fires", "test"], sort=False).size().reset_index(name="rows")
    if len(marks) > MOST_POINTS:
        marks = marks.sample(MOST_POINTS, random_state=0)

    size = mark_size(len(marks))
    webgl = len(marks) > MOST_SVG_POINTS
    labelled = marks[:0] if webgl else _with_room_for_a_count(marks)

    traces = []
    for (fires, test), corner in _COUNT_CORNERS.items():
        group = marks[(marks["fires"] == fires) & (marks["test"] == test)]
        if len(group):
            traces.append(_marks(group, dataset.class_names[fires], fires, test, size, webgl))
        counted = labelled[(labelled["fires"] == fires) & (labelled["test"] == test)]
        if len(counted):
            traces.append(_counts(counted, fires, corner, size, test))
    return traces


def _with_room_for_a_count(marks: pd.DataFrame) -> pd.DataFrame:
    """The fullest shared spots whose labels stay clear of each other. Hovering tells the rest."""
    spots = marks[["x", "y"]].to_numpy()
    cells = spots / np.maximum(np.ptp(spots, axis=0) if len(spots) else 1, 1e-300) * LABELS_THAT_FIT
    groups = 2 * marks["fires"].to_numpy() + marks["test"].to_numpy()
    counts = marks["rows"].to_numpy()
    shared = np.flatnonzero(marks.duplicated(["x", "y"], keep=False).to_numpy() | (counts > 1))
    kept: list[int] = []
    for mark in shared[np.argsort(-counts[shared], kind="stable")][: 4 * MOST_COUNT_LABELS]:
        near = (np.abs(cells[kept] - cells[mark]) < 1).all(axis=1) & (groups[kept] == groups[mark])
        if not near.any():
            kept.append(mark)
    return marks.iloc[kept[:MOST_COUNT_LABELS]]


def _marks(
    group: pd.DataFrame, class_name: str, fires: int, test: bool, size: float, webgl: bool
) -> Json:
    name = plain(class_name) + (" (test)" if test else "")
    return {
        "type": "scattergl" if webgl else "scatter",
        "mode": "markers",
        "name": name,
        "x": packed(group["x"]),
        "y": packed(group["y"]),
        "customdata": packed(group["rows"], "i4"),
        "hovertemplate": f"{name}<br>(%{{x}}, %{{y}})<br>rows here: %{{customdata}}<extra></extra>",
        "marker": {
            "color": CLASS_COLOURS[fires],
            "symbol": CLASS_SYMBOLS[fires] + ("-open" if test else ""),
            "size": size * (1.1 if fires else 1) * (1.3 if test and size > 12 else 1),
            "line": {"width": min(size / 5, 2) if test else 0},
        },
    }


def _counts(group: pd.DataFrame, fires: int, corner: str, size: float, test: bool) -> Json:
    return {
        "type": "scatter",
        # The unseen marker holds the text clear of the mark and its ring.
        "mode": "markers+text",
        "marker": {"size": size * 2.4 if size > 12 else size, "opacity": 0},
        "x": packed(group["x"]),
        "y": packed(group["y"]),
        "text": [f"{count:,} {_GLYPHS[fires][test]}" for count in group["rows"]],
        "textposition": corner,
        "textfont": {"color": CLASS_COLOURS[fires], "size": max(size, 10)},
        "hoverinfo": "skip",
        "showlegend": False,
    }
