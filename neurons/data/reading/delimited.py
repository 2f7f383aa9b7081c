"""Text with separators, cut into a grid."""

import csv
import re
from collections.abc import Iterator
from itertools import chain, islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from neurons.data.reading import bounds
from neurons.data.reading.dialect import guess_quoting, guess_separator
from neurons.data.reading.grid import Cells, Grid, Ints, mask
from neurons.data.reading.options import SPACES
from neurons.errors import DataError
from neurons.limits import MAX_ROWS

_EXCEL_HINT = re.compile(r'"?sep=([,;|\t])"?[,;]*(?=\n)')
_BATCH = 2_000  # rows held as Python objects at a time


def split(text: str, separator: str | None, first_line: int = 1) -> Grid:
    """Cut `text`, whose lines end in \\n. Without a separator, guess it."""
    if hint := _EXCEL_HINT.match(text):
        text, separator = text[hint.end() :], separator or hint[1]
    lines = _lines(text, first_line)
    written = mask(pc.not_equal(pc.ascii_trim_whitespace(lines), ""))
    if not written.any():
        raise DataError("There is no data to read.")
    bounds.check_outline(lines=int(written.sum()))
    numbers = np.flatnonzero(written) + first_line
    written_lines = lines.filter(written)
    sample = _sample(written_lines)
    separator = separator or guess_separator(sample)
    bounds.check_outline(cells=len(numbers) + _count_separators(text, separator))

    quote, escape = guess_quoting(sample, separator)
    if quote in text:
        grid = _split_quoted(lines, first_line, separator, quote, escape)
    else:
        grid = _split_plain(written_lines, numbers, separator)
    return grid.without_empty_cells() if _lined_up_with_tabs(grid) else grid


def _lines(text: str, first_line: int) -> Cells:
    # Some programs leave an empty line after every row.
    bounds.check_outline(lines=min(text.count("\n") // 2, 2 * MAX_ROWS))
    lines = pc.split_pattern(pa.array([text]), "\n").flatten()
    sizes = pc.binary_length(lines).to_numpy()
    if sizes.max() > bounds.MAX_LINE_BYTES:
        raise DataError(
            f"Line {sizes.argmax() + first_line} is longer than the limit of "
            f"{bounds.MAX_LINE_BYTES // 1_000} kB. Each row needs a line of its own."
        )
    return lines


def _sample(lines: Cells) -> str:
    start = lines[: bounds.SPARE_LINES]
    fitting = np.searchsorted(np.cumsum(pc.binary_length(start).to_numpy()), 30_000)
    return "\n".join(start[: max(int(fitting), 5)].to_pylist())


def _count_separators(text: str, separator: str) -> int:
    if separator != SPACES:
        return text.count(separator)
    codes = np.frombuffer(text.encode(), np.uint8)
    visible = codes > ord(" ")
    return int(np.count_nonzero(visible[:-1] > visible[1:])) - text.count("\n")


def _split_plain(lines: Cells, numbers: Ints, separator: str) -> Grid:
    if separator == SPACES:
        rows = pc.ascii_split_whitespace(pc.ascii_trim_whitespace(lines))
    else:
        rows = pc.split_pattern(lines, separator)
    lengths = rows.value_lengths().to_numpy().astype(np.int64)
    return Grid.of(rows.flatten(), lengths, numbers, separator)


def _split_quoted(
    lines: Cells, first_line: int, separator: str, quote: str, escape: str | None
) -> Grid:
    if separator == SPACES:
        lines = pc.ascii_trim_whitespace(pc.replace_substring(lines, "\t", " "))
    numbers: list[int] = []

    def parse(some_lines: Cells, strict: bool) -> "csv._reader":  # type: ignore[name-defined]
        batches = (some_lines[at : at + _BATCH] for at in range(0, len(some_lines), _BATCH))
        return csv.reader(
            (line + "\n" for batch in batches for line in batch.to_pylist()),
            delimiter=separator,
            quotechar=quote,
            escapechar=escape,
            skipinitialspace=True,
            strict=strict,
        )

    def records() -> Iterator[list[str]]:
        reader, done = parse(lines, strict=False), 0
        try:
            for row in reader:
                # A stray quote swallows the rows below it, so only tidy quotes may span lines.
                if reader.line_num > done + 1 or reader.line_num == len(lines):
                    spanned = lines[done : reader.line_num]
                    if any("\n" in cell for cell in row):
                        list(parse(spanned, strict=True))
                if row:
                    numbers.append(done + first_line)
                    yield row
                done = reader.line_num
        except csv.Error:
            raise DataError(
                f"The quotation mark ({quote}) on line {done + first_line} is never closed."
            ) from None

    rows, cells, lengths = records(), [], []
    while batch := list(islice(rows, _BATCH)):
        cells.append(pa.array(list(chain.from_iterable(batch)), pa.string()))
        lengths.extend(map(len, batch))
    return Grid.of(pa.concat_arrays(cells), np.array(lengths), np.array(numbers), separator)


def _lined_up_with_tabs(grid: Grid) -> bool:
    """Doubled tabs are padding, not gaps, when uneven rows all hold equally many values."""
    rows = grid[grid.filled > 1]
    if grid.separator != "\t" or len(rows) == 0:
        return False
    return bool(np.ptp(rows.filled) == 0 and np.ptp(rows.lengths) > 0)
