"""Numbers as a student would write them."""

from collections.abc import Iterable


def number(value: float, digits: int = 10) -> str:
    """Without what rounding leaves behind: 0.3, not 0.30000000000000004."""
    return f"{value + 0.0:,.{digits}g}".replace("-", "−")


def factor(value: float) -> str:
    """A number that follows an operator."""
    return f"({number(value)})" if value < 0 else number(value)


def vector(values: Iterable[float], digits: int = 10) -> str:
    plain = (number(value, digits).replace(",", "") for value in values)
    return "(" + ",\N{NO-BREAK SPACE}".join(plain) + ")"


def products(weights: Iterable[float], row: Iterable[float]) -> str:
    """Such as "2×1 − 1×(−3)"."""
    terms = (f"{number(w)}×{factor(x)}" for w, x in zip(weights, row, strict=True))
    return " + ".join(terms).replace("+ −", "− ")


def unbroken(text: str) -> str:
    """Keeps both sides of each equals sign on one line."""
    return text.replace(" = ", "\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}")
