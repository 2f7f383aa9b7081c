"""Rows of text cells, of any lengths, before anything is known about what they mean."""

from dataclasses import dataclass, replace
from typing import Self, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

Cells: TypeAlias = pa.Array
Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]


def mask(flags: pa.Array) -> Mask:
    return np.asarray(flags.fill_null(False).to_numpy(zero_copy_only=False))


def matches(cells: Cells, pattern: str) -> Mask:
    return mask(pc.match_substring_regex(cells, pattern))


@dataclass(frozen=True)
class Grid:
    """All cells lie end to end in one Arrow array, so that no step loops over them in Python."""

    cells: Cells
    # One entry for each row:
    starts: Ints
    lengths: Ints
    filled: Ints  # how many cells are not empty
    lines: Ints  # where the user will find it
    separator: str | None  # None for a sheet

    @classmethod
    def of(cls, cells: Cells, lengths: Ints, lines: Ints, separator: str | None) -> Self:
        """Trim the cells and leave out empty rows. Every length is at least 1."""
        cells = pc.utf8_trim_whitespace(cells)
        starts = np.cumsum(lengths) - lengths
        filled = np.add.reduceat(mask(pc.not_equal(cells, "")), starts, dtype=np.int32)
        grid = cls(cells, starts, lengths, filled.astype(np.int64), lines, separator)
        return grid[filled > 0]

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, rows: slice | Mask) -> Self:
        return replace(
            self,
            starts=self.starts[rows],
            lengths=self.lengths[rows],
            filled=self.filled[rows],
            lines=self.lines[rows],
        )

    def row(self, index: int) -> list[str]:
        return list(self.cells.slice(self.starts[index], self.lengths[index]).to_pylist())

    def text(self, index: int) -> str:
        return " ".join(filter(None, self.row(index)))

    def column(self, index: int) -> Cells:
        """Rows that end before this column give an empty cell."""
        absent = self.lengths <= index
        if not absent.any():
            return self.cells.take(self.starts + index)
        return self.cells.take(pa.array(self.starts + index, mask=absent)).fill_null("")

    def place(self, index: int) -> str:
        return f"{'row' if self.separator is None else 'line'} {self.lines[index]}"

    def usual_length(self) -> int:
        """The row length that accounts for the most cells, so that titles count for little."""
        cells = np.bincount(self.lengths, weights=self.filled)
        return int(np.flatnonzero(cells == cells.max())[-1])

    def without_empty_cells(self) -> Self:
        kept = mask(pc.not_equal(self.cells, ""))
        kept_before = np.cumsum(kept, dtype=np.int32) - kept
        starts = kept_before[self.starts].astype(np.int64)
        return replace(self, cells=self.cells.filter(kept), starts=starts, lengths=self.filled)
