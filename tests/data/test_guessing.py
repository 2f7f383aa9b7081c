import numpy as np
import pandas as pd
import pytest

from neurons.data.choice import Upload
from neurons.data.guessing import guess_preparation
from neurons.data.preparing import prepare
from neurons.data.reading import read_table
from neurons.data.sources import choice_for
from tests.shared_tables import MANIFEST, TABLES, needs_tables

# The columns that name or number the rows, or never change. All others are inputs.
LEFT_OUT = {
    "iris-kaggle.csv": [0],
    "breast-cancer-kaggle.csv": [0],
    "breast-cancer-wisconsin.data": [0],
    "play-tennis.csv": [0],
    "tunisia-temperatures-cp1252.csv": [0],
    "watermelon-gbk.csv": [0],
    "ozone-r-write-table.txt": [0, 1],
    "forest-fires-title-line.csv": [2],
}


@needs_tables
@pytest.mark.parametrize("entry", MANIFEST, ids=lambda entry: entry["file"])
def test_real_files_train_with_no_choice_made(entry):
    table = read_table(TABLES / entry["file"])
    choice = choice_for(Upload("file", "digest"), {"digest": table})
    assert choice.preparation.label == table.columns[entry["label_column"]]
    unused = [entry["label_column"], *LEFT_OUT.get(entry["file"], [])]
    assert choice.preparation.inputs == tuple(table.columns.delete(unused))
    assert set(prepare(choice, {"digest": table}).y_train) == {0, 1}


def guess(**columns):
    return guess_preparation(pd.DataFrame(columns))


def test_counting_numbers_in_homework_are_inputs():
    assert guess(x=[4, 5, 6, 7], z=[1, 2, 1, 2], c=[0, 0, 1, 1]).inputs == ("x", "z")
    assert guess(hours=range(1, 21), sleep=[6, 8] * 10, c=[0, 1] * 10).inputs == ("hours", "sleep")
    assert guess(id=[1, 2, 3, 4], x=[4, 5, 6, 7], c=[0, 0, 1, 1]).inputs == ("x",)


@pytest.mark.parametrize("rows", [4, 40])
def test_the_only_input_is_never_an_id(rows):
    assert guess(n=range(1, rows + 1), c=np.arange(rows) // (rows // 2)).inputs == ("n",)


@pytest.mark.parametrize(("rows", "share", "scaling"), [(30, 0, "none"), (31, 0.2, "standard")])
def test_homework_is_not_split_or_scaled(rows, share, scaling):
    guessed = guess(x=np.sin(np.arange(rows)), y=np.arange(rows) % 2)
    assert (guessed.test_share, guessed.scaling) == (share, scaling)


def test_labels_first_and_last():
    n = np.arange(60)
    two, three, size = np.array(["f", "m"])[n % 2], np.array(list("CQS"))[n % 3], np.sin(n)
    assert guess(PassengerId=n, Survived=n % 2, fare=size, port=three).label == "Survived"
    assert guess(UserID=n, sex=two, pay=size, bought=n // 30).label == "bought"
    assert guess(kind=n % 3 + 1, a=size, b=size * 2).label == "kind"
    assert guess(x=size, y=size * 2, colour=two).label == "colour"
    assert guess(a=n % 2, b=n // 30, c=three).label == "c"


def test_scores_are_cut_and_class_numbers_are_not():
    scores = np.repeat([3, 4, 5, 6, 7], [2, 8, 40, 40, 10])
    assert guess(x=np.sin(np.arange(100)), quality=scores).label_cut == 5
    assert guess(x=np.sin(np.arange(100)), digit=np.arange(100) % 10).label_cut is None


def test_gaps_are_filled_when_dropping_would_lose_most_rows():
    a, b = [None, None, 1, 2, 3, 5], [1, 2, None, None, 3, 5]
    assert guess(a=a, b=b, y=[0, 1] * 3).gaps == "fill"
    assert guess(a=a, y=[0, 1] * 3).gaps == "drop"
