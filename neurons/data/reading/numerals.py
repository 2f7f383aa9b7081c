"""A column of text, read as numbers under each decimal mark that fits it."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from neurons.data.reading.grid import Cells, matches
from neurons.data.reading.notation import OTHER_MARK, number_pattern

_GLANCE = 50  # cells tried first, which rules out most wrong readings cheaply
_NOTHING = pa.scalar("")  # made once: converting it takes longer than joining a column
_NUMBER = {mark: re.compile(number_pattern(mark)) for mark in OTHER_MARK}


def readings(cells: Cells, marks: str) -> dict[str, pa.Array]:
    """For each of `marks` under which every cell is a number, the numbers.

    Gaps are null. Two readings that differ, as for 1,234, are for the caller to settle.
    """
    glance = cells.drop_null()[:_GLANCE].to_pylist()
    found = {}
    for mark in marks:
        if not all(map(_NUMBER[mark].fullmatch, glance)):
            continue
        numbers = None
        if not holds(cells, OTHER_MARK[mark]):
            numbers = _cast(cells if mark == "." else pc.replace_substring(cells, ",", "."))
            if numbers is not None and not holds(cells, mark):
                return dict.fromkeys(marks, numbers)
        if numbers is None:
            numbers = _cast_dressed(cells, mark)
        if numbers is not None:
            found[mark] = numbers
    return found


def holds(cells: Cells, character: str) -> bool:
    return character.encode() in _joined(cells)


def may_hold_signs(cells: Cells) -> bool:
    text = _joined(cells)
    return not text.isascii() or b"%" in text or b"$" in text


def _joined(cells: Cells) -> bytes:
    """Searching a column as one piece is many times faster than cell by cell."""
    present = cells.drop_null()
    whole = pa.ListArray.from_arrays(np.array([0, len(present)], np.int32), present)
    return bytes(pc.binary_join(whole, _NOTHING)[0].as_buffer())


def to_numpy(numbers: pa.Array, cells: Cells) -> np.ndarray:
    """Whole numbers without gaps become integers."""
    values: np.ndarray = numbers.to_numpy(zero_copy_only=False)
    if numbers.null_count or (values != np.floor(values)).any():
        return values
    if np.abs(values).max() < 2**53:
        return values.astype(np.int64)
    try:  # long ids, which floats would round
        return np.asarray(cells.cast(pa.int64()))
    except pa.ArrowInvalid:
        return values


def _cast(cells: Cells) -> pa.Array | None:
    try:
        cells[:_GLANCE].cast(pa.float64())
        return cells.cast(pa.float64())
    except pa.ArrowInvalid:
        return None


def _cast_dressed(cells: Cells, mark: str) -> pa.Array | None:
    """The slower way, for thousands separators, currency and percent signs."""
    if not matches(cells.drop_null(), number_pattern(mark)).all():
        return None
    for written, plain in [("−", "-"), ("–", "-"), ("∞", "inf")]:
        cells = pc.replace_substring(cells, written, plain)
    cells = pc.replace_substring_regex(cells, f"[^-+0-9a-zA-Z{mark}]", "")
    return _cast(pc.replace_substring(cells, ",", "."))
