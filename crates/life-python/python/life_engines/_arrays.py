"""Functions from arrays to new arrays."""

from typing import Any, NamedTuple, SupportsIndex, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _convert, _native
from ._life import expect_rules

_Scalar = TypeVar("_Scalar", bound=np.generic)


@overload
def step(
    board: NDArray[_Scalar], generations: SupportsIndex = ..., rule: str = ..., boundary: str = ...
) -> NDArray[_Scalar]: ...
@overload
def step(
    board: ArrayLike, generations: SupportsIndex = ..., rule: str = ..., boundary: str = ...
) -> NDArray[Any]: ...
def step(
    board: ArrayLike, generations: SupportsIndex = 1, rule: str = "B3/S23", boundary: str = "dead"
) -> NDArray[Any]:
    """Returns a board, or each board of a batch, as it is after some generations.

    Args:
        board: Cells of 0 and 1, of shape (height, width) or (boards, height, width). It may be an
            array of bools, integers or floats in any memory order, or nested lists. It is never
            changed.
        generations: From 0 to 2**64 - 1. One long call is much faster than many short ones.
        rule: Any Life-like rule, such as "B36/S23" or "HighLife".
        boundary: "dead" if the cells outside the board are dead, or "wrap" for a torus.

    Returns:
        A new array in C order, with the shape and the dtype of `board`.

    Raises:
        ValueError: If a cell is not 0 or 1. The message says which. Also if `board` is a `Life`
            with another rule or boundary.
    """
    expect_rules(board, rule, boundary)
    array = _convert.as_boards(board, "board", batch=True)
    generations = _convert.count("generations", generations)
    out = _convert.new_array(array.shape)
    run = (out, generations, rule, boundary)
    # Bytes go straight in, because checking them here would take longer than a generation.
    if array.itemsize > 1 or not _native.step(_convert.as_bytes(array), *run):
        _native.step(_convert.compare(array, "board"), *run)
    return _convert.from_cells(out, array.dtype)


class Settled(NamedTuple):
    """How the boards given to `settle` ended.

    Attributes:
        board: Each board at its `generation`, with the shape and the dtype that were given.
        generation: For each board, the first generation that recurs, or else the limit.
        period: For each board, how many generations it takes to recur: 1 if it is still or empty,
            and 0 if it did not settle within the limit.
    """

    board: NDArray[Any]
    generation: NDArray[np.int64]
    period: NDArray[np.int64]


def settle(
    board: ArrayLike,
    limit: SupportsIndex | None = None,
    rule: str = "B3/S23",
    boundary: str = "dead",
) -> Settled:
    """Runs each board of a batch until it repeats, and finds when and with what period.

    A repeat is found if and only if `generation + period <= limit`. With no limit it runs until
    every board repeats, which under a chaotic rule can take longer than anyone can wait. The other
    arguments are those of `step`. For a single board, `generation` and `period` are scalars.

        >>> print(settle([[0, 0, 0], [1, 1, 1], [0, 0, 0]]).period)
        2
    """
    expect_rules(board, rule, boundary)
    array = _convert.as_boards(board, "board", batch=True)
    limit = _convert.LARGEST_COUNT if limit is None else _convert.count("limit", limit)
    cells = _convert.to_cells(array, "board")
    out = _convert.new_array(array.shape)
    generation, period = (
        _convert.new_array(array.shape[:-2], np.dtype(np.int64)) for _ in range(2)
    )
    _native.settle(cells, out, (generation, period), limit, rule, boundary)
    return Settled(_convert.from_cells(out, array.dtype), generation[()], period[()])


def soup(shape: _convert.Shape, seed: SupportsIndex, density: float = 0.5) -> NDArray[np.uint8]:
    """Returns a random board, which is the same on every machine and in every release.

    Args:
        shape: (height, width), or (boards, height, width) for a batch, in which board `i` is the
            soup of `seed + i`.
        seed: From 0 to 2**64 - 1. `life run --soup` makes the same board of the same seed.
        density: The probability that a cell is alive.
    """
    sides = _convert.sides("shape", shape, batch=True)
    seed = _convert.count("seed", seed)
    out = _convert.new_array(sides)
    if len(sides) == 3 and sides[0] > 0:
        _convert.count("the last board's seed", seed + sides[0] - 1)
    _native.soups(out, seed, density)
    return out
