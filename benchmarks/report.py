"""One measured figure beside its peer, and a table of them."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Result:
    what: str
    ours: float
    peer: float | None
    unit: str
    peer_name: str
    target: str


def show(results: Iterable[Result]) -> None:
    """Print a Markdown table."""
    table = [("What", "Ours", "Peer", "Times better", "Peer is", "Target")]
    for result in results:
        peer = "" if result.peer is None else _amount(result.peer, result.unit)
        ratio = ""
        if result.peer and result.ours:
            better = (
                result.ours / result.peer if result.unit == "fps" else result.peer / result.ours
            )
            ratio = f"{better:.2f}"
        ours = _amount(result.ours, result.unit)
        table.append((result.what, ours, peer, ratio, result.peer_name, result.target))
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    lines = [[cell.ljust(width) for cell, width in zip(row, widths, strict=True)] for row in table]
    lines.insert(1, ["-" * width for width in widths])
    for line in lines:
        print("|", " | ".join(line), "|")


def _amount(value: float, unit: str) -> str:
    return f"{value:,.0f} {unit}" if abs(value) >= 100 else f"{value:.3g} {unit}"
