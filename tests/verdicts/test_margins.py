import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.datasets import load_breast_cancer, load_iris
from sklearn.svm import SVC

from neurons import Perceptron
from neurons.linear_separability import novikoff_bound, widest_margin

GATE = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
AND, XOR = [0, 0, 0, 1], [0, 1, 1, 0]


def separable_set(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rng.choice([30, 600]), rng.choice([1, 2, 3, 8])))
    normal = rng.normal(size=X.shape[1])
    distance = X @ normal / np.linalg.norm(normal) - 0.2
    return X[np.abs(distance) > 0.1], distance[np.abs(distance) > 0.1] > 0


def test_widest_line_for_and():
    widest = widest_margin(GATE, AND)
    assert widest.parameters * np.sqrt(2) == pytest.approx([1, 1, -1.5])
    assert widest.margin == pytest.approx(np.sqrt(2) / 4)
    assert widest.rows == (1, 2, 3)


@settings(max_examples=25)
@given(st.integers(0, 10**6))
def test_widest_line_is_the_hard_margin_svm(seed):
    X, y = separable_set(seed)
    svm = SVC(kernel="linear", C=1e6, tol=1e-6).fit(X, y)
    length = np.linalg.norm(svm.coef_)
    widest = widest_margin(X, y)
    assert widest.margin == pytest.approx(1 / length, rel=1e-3)
    assert widest.parameters == pytest.approx(
        np.append(svm.coef_, svm.intercept_) / length, abs=1e-3
    )


@pytest.mark.parametrize(("gap", "offset"), [(1e-9, 0), (2**-10, 1e9)])
def test_a_narrow_margin(gap, offset):
    X = np.array([[-1, 0], [1, 0], [0, 1], [0.3, -gap], [0, -1]]) + offset
    assert widest_margin(X, [1, 1, 1, 0, 0]).margin == pytest.approx(gap / 2, rel=1e-5, abs=0)


def test_the_margin_is_kept_on_badly_scaled_columns():
    X, y = load_breast_cancer(return_X_y=True)
    widest = widest_margin(X, y)
    distances = np.where(y, 1, -1) * (X @ widest.parameters[:-1] + widest.parameters[-1])
    assert widest.margin > 0
    assert distances.min() == pytest.approx(widest.margin, rel=1e-5)
    assert distances[list(widest.rows)] == pytest.approx(widest.margin, rel=1e-5)


def test_novikoff_on_the_worked_examples():
    assert novikoff_bound(GATE, AND) == pytest.approx(51)
    X, y = load_iris(return_X_y=True)
    assert round(novikoff_bound(X[:100, [0, 2]], y[:100]), 1) == 389.7


def test_novikoff_without_a_bias():
    assert novikoff_bound([[1], [3], [-2]], [1, 1, 0], with_bias=False) == pytest.approx(9)
    assert novikoff_bound(GATE, AND, with_bias=False) is None


@settings(max_examples=15)
@given(st.integers(0, 10**6))
def test_a_perceptron_stays_within_the_bound(seed):
    X, y = separable_set(seed)
    updates = Perceptron(max_epochs=10_000).fit(X, y).trace_.updates_per_epoch
    assert updates[-1] == 0
    assert sum(updates) <= novikoff_bound(X, y)


@pytest.mark.parametrize("measure", [widest_margin, novikoff_bound])
def test_none_without_a_line_or_without_time(measure):
    assert measure(GATE, XOR) is None
    assert measure([[1.0], [1.0]], [0, 1]) is None
    assert measure(GATE, AND, time_limit=0) is None
