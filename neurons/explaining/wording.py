"""Numbers in sentences."""

from collections.abc import Sequence


def counted(amount: int, noun: str) -> str:
    return f"{amount:,} {noun}{'' if amount == 1 else 's'}"


def percent(part: int, whole: int) -> str:
    """Never rounds up to 100%."""
    tenths = min(int(1000 * part / whole + 0.5), 999 if part < whole else 1000)
    return f"{tenths / 10:g}%"


def listed(words: Sequence[str]) -> str:
    return words[0] if len(words) == 1 else f"{', '.join(words[:-1])} and {words[-1]}"
