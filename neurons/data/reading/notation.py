"""How people write numbers and gaps. The patterns suit both Python's `re` and Arrow's RE2."""

import re

CURRENCY = "[$€£¥₹₩₽₺]"
SPACE = "[ \u00a0\u202f]"
GROUPING = "[ \u00a0\u202f'’]"  # between thousands, whatever the decimal mark
OTHER_MARK = {".": ",", ",": "."}

EMPTY = ("", "?")
# These mean "no value" even among words.
TEXT_GAPS = (*EMPTY, "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "<NA>", "#N/A")
# Among words these may be real categories, so they are gaps only among numbers.
_GAP_WORDS = ("na", "n/a", "n.a.", "nan", "null", "none", "nil", "missing", "unknown")
_SHEET_ERRORS = ("#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!")
NUMBER_GAPS = frozenset(
    [*TEXT_GAPS, *_SHEET_ERRORS, "-nan", "-", "--", "–", "—", ".", "..", "\\N"]
    + [spell(word) for word in _GAP_WORDS for spell in (str.lower, str.upper, str.title)]
)


def number_pattern(decimal: str) -> str:
    """A whole cell such as -1,234.5, 1e-3, $12 or 40%, with this decimal mark."""
    grouped = f"[1-9][0-9]{{0,2}}(?:(?:[{OTHER_MARK[decimal]}]|{GROUPING})[0-9]{{3}})+"
    digits = f"(?:(?:{grouped}|[0-9]+)(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+)"
    before = f"(?:[-+−–]?(?:{CURRENCY}{SPACE}?)?|{CURRENCY}{SPACE}?[-−–])"
    after = f"(?:[eE][-+]?[0-9]+)?(?:{SPACE}?(?:%|{CURRENCY}))?"
    return f"^(?:{before}{digits}{after}|[-+]?(?i:inf|infinity|∞))$"


ANY_NUMBER = f"{number_pattern('.')}|{number_pattern(',')}"
_ANY_NUMBER = re.compile(ANY_NUMBER)


def is_number(cell: str) -> bool:
    return _ANY_NUMBER.match(cell) is not None


def is_word(cell: str) -> bool:
    return cell not in NUMBER_GAPS and not is_number(cell)
