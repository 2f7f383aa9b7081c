"""The box that three inputs are drawn in. The stage turns it and places the plane."""

import numpy as np

from neurons.data.dataset import Dataset, Floats
from neurons.figures.points import mark_size
from neurons.figures.style import Json, packed, padded_range

MOST_POINTS = 2_000
MOST_TICKS = 5


def space_view(dataset: Dataset) -> Json:
    border = dataset.border
    spots = dataset.raw if border is None else np.vstack([dataset.raw, border])
    n_spots = len(np.unique(dataset.raw[:MOST_POINTS], axis=0))
    return {
        "axes": [_axis(values) for values in spots.T],
        "border": None if border is None else packed(border),
        "mostPoints": MOST_POINTS,
        "markSize": mark_size(n_spots),
    }


def _axis(values: Floats) -> Json:
    if np.all((values == 0) | (values == 1)):
        return {"range": [-0.25, 1.25], "ticks": [0, 1]}
    low, high = padded_range(values, 0.06)
    power = 10 ** np.floor(np.log10((high - low) / MOST_TICKS))
    gap = next(
        power * digit for digit in (1, 2, 5, 10, 20) if high - low <= MOST_TICKS * power * digit
    )
    ticks = (np.ceil(low / gap) + np.arange(MOST_TICKS + 1)) * gap
    return {"range": [low, high], "ticks": ticks[ticks <= high].tolist()}
