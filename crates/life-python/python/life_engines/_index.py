"""NumPy's basic indexing, for a board that is not an array."""

from types import EllipsisType
from typing import NamedTuple, SupportsIndex, TypeAlias

from . import _convert

_Part: TypeAlias = SupportsIndex | slice | EllipsisType
Key: TypeAlias = _Part | tuple[_Part, ...]


class Selection(NamedTuple):
    """The cells that an index selects."""

    rows: tuple[int, int]
    """The first row, and the step to the next."""
    columns: tuple[int, int]
    size: tuple[int, int]
    """The number of rows and of columns."""
    shape: tuple[int, ...]
    """As `size`, without the axes that an integer selects."""


def select(key: Key, shape: tuple[int, int]) -> Selection:
    """What `array[key]` selects in an array of this shape."""
    parts = list(key) if isinstance(key, tuple) else [key]
    given = [part for part in parts if part is not ...]
    if len(given) > 2 or len(parts) > len(given) + 1:
        raise IndexError("too many indices: a board has two dimensions")
    gap = next((nth for nth, part in enumerate(parts) if part is ...), len(parts))
    given[gap:gap] = [slice(None)] * (2 - len(given))

    rows, columns = _along("row", given[0], shape[0]), _along("column", given[1], shape[1])
    size = (len(rows), len(columns))
    kept = tuple(side for side, part in zip(size, given, strict=True) if isinstance(part, slice))
    return Selection(_start_and_step(rows), _start_and_step(columns), size, kept)


def _along(axis: str, part: SupportsIndex | slice, length: int) -> range:
    if isinstance(part, slice):
        return range(length)[part]
    # NumPy takes a bool as a mask, so taking it as a number would select other cells.
    if isinstance(part, bool) or not isinstance(part, SupportsIndex):
        raise TypeError(f"a board is indexed by integers and slices, not by {part!r}")
    index = _convert.integer(f"a {axis} index", part)
    if not -length <= index < length:
        raise IndexError(f"{axis} {index} is outside a board of {length} {axis}s")
    return range(index % length, index % length + 1)


def _start_and_step(indexes: range) -> tuple[int, int]:
    # A step that is never taken may be too large for the engine's integers.
    return indexes.start, indexes.step if len(indexes) > 1 else 1
