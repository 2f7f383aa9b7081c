"""Files and pasted text, read into tables.

`delimited`, `arff` and `workbook` each cut their format into a grid of text. `layout` finds the
table in that grid, and `table` decides which of its columns hold numbers.
"""

from neurons.data.reading.options import DECIMALS, ENCODINGS, SEPARATORS, ReadOptions
from neurons.data.reading.reader import Reading, read, read_pasted, read_table

__all__ = [
    "DECIMALS",
    "ENCODINGS",
    "SEPARATORS",
    "ReadOptions",
    "Reading",
    "read",
    "read_pasted",
    "read_table",
]
