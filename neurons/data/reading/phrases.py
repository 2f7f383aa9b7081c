"""Small pieces of the reader's messages."""

from collections.abc import Sequence


def quoted(text: str) -> str:
    """The user's text on one line, cut short if it is long."""
    text = " ".join(text[:200].split())
    return f"“{text}”" if len(text) <= 40 else f"“{text[:39]}…”"


def listed(texts: Sequence[str]) -> str:
    shown = ", ".join(map(quoted, texts[:3]))
    return shown if len(texts) <= 3 else f"{shown} and {len(texts) - 3:,} more"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")
