"""A column of text, with its gaps found and each value spelled one way."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from neurons.data.reading.grid import Cells, mask, matches
from neurons.data.reading.notation import EMPTY, TEXT_GAPS

# Beside codes and regions such as these, NA is North America or Namibia.
_CODE = "^(?:[A-Z]{2}|APAC|EMEA|LATAM|(?i:asia|europe))$"
_NOT_CODES = "^(?:NA|NO|OK|SI|JA)$"


def gap_spellings(cells: Cells, declared: bool) -> list[str]:
    if declared:
        return list(EMPTY)
    gaps = list(TEXT_GAPS)
    if mask(pc.equal(cells, "NA")).any():
        others = pc.unique(without(cells, gaps)).drop_null()
        if (matches(others, _CODE) & ~matches(others, _NOT_CODES)).any():
            gaps.remove("NA")
    return gaps


def without(cells: Cells, gaps: list[str]) -> Cells:
    """The cells, with null for each gap."""
    is_gap = pc.is_in(cells, pa.array(gaps))
    return pc.if_else(is_gap, None, cells) if is_gap.true_count else cells


def one_spelling(cells: Cells) -> tuple[Cells, bool]:
    """Values that differ only in case or spacing take their commonest spelling."""
    coded = cells.dictionary_encode()
    spellings = coded.dictionary
    keys = pc.utf8_lower(pc.utf8_normalize(spellings, "NFC"))
    keys = pc.binary_join(pc.utf8_split_whitespace(keys), " ").dictionary_encode()
    # When case is all that tells the values apart (AA, Aa, aa), it must be meant.
    if len(keys.dictionary) in (1, len(spellings)):
        return cells, False
    uses = np.bincount(coded.indices.drop_null().to_numpy(), minlength=len(spellings))
    groups = keys.indices.to_numpy()
    commonest = pd.Series(uses).groupby(groups).idxmax().to_numpy()
    return spellings.take(commonest[groups]).take(coded.indices), True
