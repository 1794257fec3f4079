"""NumPy's basic indexing, for a board that is not an array."""

from collections.abc import Callable
from types import EllipsisType
from typing import NamedTuple, SupportsIndex, TypeAlias

from . import _convert

_Part: TypeAlias = SupportsIndex | slice | EllipsisType
Key: TypeAlias = _Part | tuple[_Part, ...]

Axis: TypeAlias = Callable[[int | slice], range]
"""Finds the rows, or the columns, that one part of an index selects."""

# An index on the plane stays below this, so that the distance between two fits in 64 bits.
_FARTHEST = 2**62


class Selection(NamedTuple):
    """The cells that an index selects."""

    rows: range
    columns: range
    shape: tuple[int, ...]
    """The number of rows and of columns, without the axes that an integer selects."""


def select(key: Key, down: Axis, across: Axis) -> Selection:
    """What `board[key]` selects on a board with these axes."""
    parts = list(key) if isinstance(key, tuple) else [key]
    given = [_checked(part) for part in parts if part is not ...]
    if len(given) > 2 or len(parts) > len(given) + 1:
        raise IndexError("too many indices: a board has two dimensions")
    gap = next((nth for nth, part in enumerate(parts) if part is ...), len(parts))
    given[gap:gap] = [slice(None)] * (2 - len(given))

    both = down(given[0]), across(given[1])
    kept = (len(side) for side, part in zip(both, given, strict=True) if isinstance(part, slice))
    return Selection(*both, tuple(kept))


def bounded(name: str, length: int) -> Axis:
    """An axis of a bounded board, on which a negative index counts from the end."""

    def axis(part: int | slice) -> range:
        if isinstance(part, slice):
            return range(length)[part]
        if not -length <= part < length:
            raise IndexError(f"{name} {part} is outside a board of {length} {name}s")
        return range(part % length, part % length + 1)

    return axis


def unbounded(name: str, live: Callable[[], range]) -> Axis:
    """An axis of the plane, on which a slice's open end is the edge of the `live` cells."""

    def place(value: SupportsIndex) -> int:
        index = _convert.integer(f"a {name} index", value)
        if abs(index) >= _FARTHEST:
            raise IndexError(f"{name} {index} is too far out: there is no room beyond 2**62")
        return index

    def axis(part: int | slice) -> range:
        if not isinstance(part, slice):
            return range(place(part), part + 1)
        own = (live() if part.start is None or part.stop is None else range(0))[:: part.step]
        start = own.start if part.start is None else place(part.start)
        return range(start, own.stop if part.stop is None else place(part.stop), own.step)

    return axis


def start_and_step(indexes: range, first: int) -> tuple[int, int]:
    """`indexes` as the engine takes them, on a board whose own index 0 is `first`."""
    # A step that is never taken may be too large for the engine's integers.
    return indexes.start - first, indexes.step if len(indexes) > 1 else 1


def _checked(part: SupportsIndex | slice) -> int | slice:
    if isinstance(part, slice):
        return part
    # NumPy takes a bool as a mask, so taking it as a number would select other cells.
    if isinstance(part, bool) or not hasattr(part, "__index__"):
        raise TypeError(f"a board is indexed by integers and slices, not by {part!r}")
    return _convert.integer("an index", part)
