"""The base of every stored value, and the bounded field types they share.

Links and files are decoded straight into these, so each bound is a guard on untrusted input.
"""

from typing import Annotated

import msgspec
from msgspec import Meta

Number = Annotated[float, Meta(ge=-1e100, le=1e100)]
Seed = Annotated[int, Meta(ge=0, le=2**32 - 1)]
Text = Annotated[str, Meta(max_length=1_000)]


class Value(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Immutable, hashable and comparable. Change one with `msgspec.structs.replace`."""
