"""Turns numbers into the 0/1 inputs that an MP neuron needs."""

from collections.abc import Mapping
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, OneToOneFeatureMixin, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from neurons import cuts as loops
from neurons.arrays import Bits, Floats
from neurons.checking import (
    LARGEST,
    check_between,
    check_choice,
    check_whole,
    checked_inputs,
    checked_labels,
)
from neurons.errors import DataError

Method = Literal["learned", "midrange"]

LEARNING_LOOP = (loops.learn_cuts,)


class Binarizer(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Cuts each column in two, using the rows given to `fit` alone. 0/1 columns pass as they are.

    method "learned": each column gets the cut and direction that alone get the most rows right.
    method "midrange": each is cut at the middle of its range, and all share one direction: the
        one that gives the class that fires more ones. Without labels it is "above".
    cuts: {column position or name: (cut, above)}, in place of what the method would choose.

    Where `above_` is True an input is 1 when x > cut; where False, when x <= cut.
    """

    def __init__(
        self, method: Method = "learned", cuts: Mapping[Any, tuple[float, bool]] | None = None
    ) -> None:
        self.method = method
        self.cuts = cuts

    def fit(self, X: ArrayLike, y: ArrayLike | None = None) -> Self:
        self._fit(checked_inputs(self, X, fitting=True)[0], y)
        return self

    def transform(self, X: ArrayLike) -> Bits:
        check_is_fitted(self, "cuts_")
        return self._cut(checked_inputs(self, X, fitting=False)[0])

    def fit_transform(self, X: ArrayLike, y: ArrayLike | None = None) -> Bits:
        rows, _ = checked_inputs(self, X, fitting=True)
        self._fit(rows, y)
        return self._cut(rows)

    def _fit(self, X: Floats, y: ArrayLike | None) -> None:
        check_choice("method", self.method, Method)
        n_rows, n_inputs = X.shape
        passes = np.ones(n_inputs, dtype=np.bool_)
        loops.ZERO_ONE.for_job(n_rows, n_inputs)(X, passes)
        chosen = {self._position(column): cut for column, cut in (self.cuts or {}).items()}

        cuts, above = np.empty(n_inputs), np.ones(n_inputs, dtype=np.bool_)
        to_cut = np.count_nonzero(passes) + sum(not passes[j] for j in chosen) < n_inputs
        if to_cut and self.method == "learned":
            firing = checked_labels(y, n_rows)[1].view(np.bool_)
            by_class = _sorted_columns(X, ~firing), _sorted_columns(X, firing)
            loops.LEARN.for_job(n_rows, n_inputs, passes=4)(*by_class, cuts, above)
        elif to_cut:
            loops.MIDRANGE.for_job(n_rows, n_inputs)(X, cuts, np.empty(n_inputs))
            if y is not None:
                labels = checked_labels(y, n_rows)[1]
                above[:] = loops.DIRECTION.for_job(n_rows, n_inputs)(X, labels, cuts, ~passes)

        cuts[passes], above[passes] = 0.5, True
        for j, (cut, is_above) in chosen.items():
            check_between("A cut", cut, -LARGEST, LARGEST)
            cuts[j], above[j], passes[j] = cut, is_above, False
        self.cuts_, self.above_, self.passes_ = cuts, above, passes

    def _cut(self, X: Floats) -> Bits:
        bits = np.empty(X.shape, dtype=np.int8)
        loops.APPLY.for_job(*X.shape)(X, self.cuts_, self.above_, bits)
        return bits

    def _position(self, column: int | str) -> int:
        if not isinstance(column, str):
            check_whole("A column in cuts", column, 0, self.n_features_in_ - 1)
            return int(column)
        names = list(getattr(self, "feature_names_in_", ()))
        if column not in names:
            raise DataError(f"cuts names the column {column}, which X does not have.")
        return names.index(column)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = self.method == "learned"
        tags.transformer_tags.preserves_dtype = []
        return tags


def _sorted_columns(X: Floats, wanted: ArrayLike) -> Floats:
    columns = X.compress(np.asarray(wanted), axis=0).T.copy()
    columns.sort()
    return columns
