"""Functions from arrays to new arrays."""

import hashlib
import sys
from functools import partial
from typing import Any, NamedTuple, SupportsIndex, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _convert, _dask, _native
from ._life import expect_rules

_Scalar = TypeVar("_Scalar", bound=np.generic)


@overload
def step(
    board: ArrayLike,
    generations: SupportsIndex = ...,
    rule: str = ...,
    boundary: str = ...,
    *,
    out: NDArray[_Scalar],
) -> NDArray[_Scalar]: ...
@overload
def step(
    board: NDArray[_Scalar], generations: SupportsIndex = ..., rule: str = ..., boundary: str = ...
) -> NDArray[_Scalar]: ...
@overload
def step(
    board: _dask.LazyArray, generations: SupportsIndex = ..., rule: str = ..., boundary: str = ...
) -> Any: ...
@overload
def step(
    board: ArrayLike, generations: SupportsIndex = ..., rule: str = ..., boundary: str = ...
) -> NDArray[Any]: ...
def step(
    board: Any,
    generations: SupportsIndex = 1,
    rule: str = "B3/S23",
    boundary: str = "dead",
    *,
    out: NDArray[Any] | None = None,
) -> Any:
    """Returns a board, or each board of a batch, as it is after some generations.

    Args:
        board: Cells of 0 and 1, of shape (height, width), or with any axes before those for a
            batch. It may be an array of bools, integers or floats in any memory order, nested
            lists, or a Dask array. It is not changed, unless it is also `out`.
        generations: From 0 to 2**64 - 1. One long call is much faster than many short ones.
        rule: Any Life-like rule, such as "B36/S23" or "HighLife".
        boundary: "dead" if the cells outside the board are dead, or "wrap" for a torus.
        out: An array of the same shape to hold the result. It may be `board`, or overlap it. After
            a bad cell or Ctrl-C, it is never half written.

    Returns:
        `out`, or else a new array in C order with the shape and the dtype of `board`. For a Dask
        array, it is a lazy one with the same chunks.

    Raises:
        ValueError: If a cell is not 0 or 1. The message says which. Also if `board` is a `Life`
            with another rule or boundary, or a batch whose last axis is 1, like an image's channel.
    """
    generations = _convert.count("generations", generations)
    if type(board) is not np.ndarray and _dask.is_lazy(board):
        if out is not None:
            raise TypeError("a Dask array is stepped lazily, so it takes no out")
        is_torus = _native.Board((0, 0), rule, boundary, "auto").settings()[3] == "wrap"
        return _dask.step(
            board, generations, is_torus, partial(_step, rule=rule, boundary=boundary)
        )
    expect_rules(board, rule, boundary)
    array = _convert.as_boards(board, "board", batch=True)
    if out is None:
        return _step(array, generations, "board", rule, boundary)

    _convert.check_output(out, array.shape)
    if _convert.is_bytes(out.dtype) and out.flags.c_contiguous:
        _fill(_convert.as_bytes(out), array, generations, "board", rule, boundary)
    else:
        out[...] = _step(array, generations, "board", rule, boundary)
    return out


def trajectory(
    board: ArrayLike, generations: SupportsIndex, rule: str = "B3/S23", boundary: str = "dead"
) -> NDArray[Any]:
    """Returns every generation of a board or a batch, from 0 to `generations`, along a new first axis.

    The arguments are those of `step`, and the result has the dtype of `board`.

        >>> trajectory([[0, 0, 0], [1, 1, 1], [0, 0, 0]], 2)[:, 1].tolist()
        [[1, 1, 1], [0, 1, 0], [1, 1, 1]]
    """
    expect_rules(board, rule, boundary)
    array = _convert.as_boards(board, "board", batch=True)
    out = _convert.new_array((_convert.count("generations", generations) + 1, *array.shape))
    _fill(out, array, 0, "board", rule, boundary)
    return _convert.from_cells(out, array.dtype)


def _step(array: NDArray[Any], first: int, name: str, rule: str, boundary: str) -> NDArray[Any]:
    out = _convert.new_array(array.shape)
    _fill(out, array, first, name, rule, boundary)
    return _convert.from_cells(out, array.dtype)


def _fill(
    out: _convert.Cells, array: NDArray[Any], first: int, name: str, rule: str, boundary: str
) -> None:
    """Fills `out` with generation `first` of `array`, and with as many more as it has room for."""
    run = (out, first, rule, boundary)
    # Bytes go straight in, because checking them here would take longer than a generation.
    if not (_convert.is_bytes(array.dtype) and _native.step(_convert.as_bytes(array), *run)):
        _native.step(_convert.compare(array, name), *run)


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


def soup(
    shape: _convert.Shape,
    seed: SupportsIndex | None = None,
    density: float = 0.5,
    *,
    seeds: ArrayLike | None = None,
) -> NDArray[np.uint8]:
    """Returns a random board, which is the same on every machine and in every release.

    Args:
        shape: (height, width), or with any axes before those for a batch.
        seed: From 0 to 2**64 - 1. For one board, `life run --soup` makes the same of the same seed.
            A batch shares no board with another seed's batch.
        density: The probability that a cell is alive.
        seeds: Instead of `seed`, a sequence or an array with a seed for each board. Board `i` is
            the soup of `seeds[i]`, and `shape` need give only the height and the width.
    """
    sides = _convert.sides("shape", shape, batch=True)
    _convert.refuse_channels("shape", sides)
    if seed is not None and seeds is None:
        seed = _convert.count("seed", seed)
        out = _convert.new_array(sides)
        boards = out.size // max(sides[-2] * sides[-1], 1)
        each = np.arange(boards, dtype=np.uint64)
        each += np.uint64(seed if len(sides) == 2 else _first_seed_of_batch(seed))
    elif seeds is not None and seed is None:
        # A range may be too long to list, so the boards are allocated first.
        given = seeds if isinstance(seeds, range) else np.asarray(seeds, object)
        leading = (len(given[: sys.maxsize]),) if isinstance(given, range) else given.shape
        if not leading:
            raise TypeError(f"seeds must be a sequence or an array, not {seeds!r}")
        if sides[:-2] not in ((), leading):
            raise ValueError(f"seeds has the shape {leading}, which does not suit shape {sides}")
        out = _convert.new_array(leading + sides[-2:])
        flat = given if isinstance(given, range) else given.flat
        each = np.fromiter((_convert.count("each of seeds", one) for one in flat), np.uint64)
    else:
        raise TypeError("give either seed or seeds")
    _native.soups(out, each, density)
    return out


def _first_seed_of_batch(seed: int) -> int:
    """A batch has consecutive seeds from here. This must never change.

    The hash puts batches far apart, and the top bit keeps them from every seed below 2**63.
    """
    digest = hashlib.sha256(str(seed).encode()).digest()
    return 2**63 + int.from_bytes(digest[:8]) // 4
