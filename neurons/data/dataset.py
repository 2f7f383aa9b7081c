"""Rows ready for a neuron."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
TypedRow = Mapping[str, float | str]


@dataclass(frozen=True)
class Field:
    """One thing to ask a user who types in a row: a number, or one of `choices`."""

    name: str
    example: float | str
    choices: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Dataset:
    """Training rows first, in the table's order, then test rows."""

    raw: Floats  # in the data's own units
    X: Floats  # (raw - offset) / scale: what the neuron sees
    y: NDArray[np.uint8]  # 1 fires
    n_train: int
    offset: Floats
    scale: Floats
    input_names: tuple[str, ...]
    label_name: str
    class_names: tuple[str, str]  # silent, fires
    table_rows: NDArray[np.int64]  # each row's position in the table it came from
    fields: tuple[Field, ...]
    encode: Callable[[TypedRow], Floats]  # a typed row, as a row of `raw`
    key: str  # a digest of everything above, for caches
    # Trailing inputs made from the first two, as powers: (1, 1) is x1 * x2, (2, 0) is x1 squared.
    extra_powers: tuple[tuple[int, int], ...] = ()
    notes: tuple[str, ...] = ()  # what was done to the table, in plain sentences
    border: Floats | None = None  # points along the true border, where it is known
    canvas: tuple[float, float, float, float] | None = None
    image_shape: tuple[int, int] | None = None  # when the inputs are pixels
    input_columns: tuple[str, ...] = ()  # the table column behind each input, extras aside
    about: str = ""  # one sentence on what the data is, for samples and generated sets

    def __post_init__(self) -> None:
        # A trace can then share these rows instead of copying them.
        self.raw.flags.writeable = self.X.flags.writeable = False

    def adopt(self, parameters: Floats, other: "Dataset") -> Floats:
        """A neuron (or several, one a line) made for `other`'s scaling, rewritten for this one."""
        own_weights = parameters[..., :-1] / other.scale
        bias = parameters[..., -1] + own_weights @ (self.offset - other.offset)
        return np.concatenate([own_weights * self.scale, bias[..., np.newaxis]], axis=-1)

    @property
    def X_train(self) -> Floats:
        return self.X[: self.n_train]

    @property
    def y_train(self) -> NDArray[np.uint8]:
        return self.y[: self.n_train]

    @property
    def X_test(self) -> Floats:
        return self.X[self.n_train :]

    @property
    def y_test(self) -> NDArray[np.uint8]:
        return self.y[self.n_train :]
