import base64

import numpy as np
import pytest

from neurons.data.preparing import prepare
from neurons.data.samples import sample_choice
from neurons.figures.data_figures import (
    cut_figure,
    overview_figure,
    overview_panels,
    telling_inputs,
)


def unpacked(array):
    return np.frombuffer(base64.b64decode(array["bdata"]))


@pytest.mark.parametrize("cut", [1.4, 2.45, -1e100, 1e9])
def test_bars_each_side_of_the_cut_hold_the_rows_on_that_side(cut):
    data = prepare(sample_choice("iris-petals"), {})
    for fires, bars in enumerate(cut_figure(data, 0, cut, True)["data"]):
        lengths, heights = data.raw[data.y == fires, 0], unpacked(bars["y"])
        assert heights.sum() == len(lengths)
        assert heights[unpacked(bars["x"]) > cut].sum() == (lengths > cut).sum()


def test_each_overview_panel_draws_the_pair_that_a_click_chooses():
    data = prepare(sample_choice("iris"), {})
    inputs = telling_inputs(data)
    assert {data.input_names[each] for each in inputs[:2]} == {"petal length", "petal width"}
    panels = overview_panels(inputs)
    firing = overview_figure(data, inputs)["data"][1::2]
    assert len(firing) == len(panels) == 6
    for trace in firing:
        drawn = np.column_stack([unpacked(trace["x"]), unpacked(trace["y"])])
        pair = list(panels[trace["xaxis"] + trace["yaxis"]])
        np.testing.assert_array_equal(drawn, data.raw[: data.n_train][data.y_train == 1][:, pair])
