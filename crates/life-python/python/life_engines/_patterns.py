"""The classic patterns, by name."""

from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from . import _convert, _native


def patterns() -> dict[str, str]:
    """Returns each name that `pattern` knows, and what the pattern is known for."""
    return dict(_native.patterns())


def pattern(
    name: str, *, shape: _convert.Shape | None = None, margin: SupportsIndex | None = None
) -> NDArray[np.uint8]:
    """Returns a classic pattern, in the middle of a board that has room for what it does.

        >>> pattern("glider", margin=0)
        array([[0, 1, 0],
               [0, 0, 1],
               [1, 1, 1]], dtype=uint8)

    Args:
        name: One of `patterns()`, in which case, spaces, "-" and "_" do not matter. An apgcode, or a
            name that `identify` gives, comes with a margin of 16 cells.
        shape: Another (height, width) for the board.
        margin: Instead of `shape`, the number of dead cells on each side of the pattern.
    """
    (size, cells), sides = _native.pattern(name)
    if margin is not None:
        if shape is not None:
            raise ValueError("give shape or margin, not both")
        shape = [side + 2 * _convert.count("margin", margin) for side in size]
    height, width = sides if shape is None else _convert.sides("shape", shape)
    if height < size[0] or width < size[1]:
        raise ValueError(f"{name} has the shape {size}, and does not fit in {(height, width)}")
    board = _convert.new_array((height, width))
    board.fill(0)
    top, left = height // 2 - size[0] // 2, width // 2 - size[1] // 2
    board[top : top + size[0], left : left + size[1]] = _convert.from_buffer(size, cells)
    return board
