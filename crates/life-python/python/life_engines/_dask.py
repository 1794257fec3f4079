"""Stepping a Dask array, a chunk at a time.

A cell feels another only from one cell further away in each generation. So a chunk that borrows a
halo `depth` cells thick from its neighbours can run `depth` generations alone: what goes wrong at
the halo's outer edge has not yet reached the chunk. A longer run takes several such rounds.

A dead boundary gets no halo. One of dead cells would be wrong, since life could be born in it.
"""

import sys
from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from . import _convert

# Each round adds a few tasks for every chunk. Beyond this many, halos grow thicker instead.
_MOST_ROUNDS = 64


class LazyArray(Protocol):
    """A Dask array, for a type checker that may not have Dask."""

    def __dask_graph__(self) -> Any: ...


def is_lazy(board: object) -> bool:
    """Whether it is a Dask array. There can be none unless the program has imported Dask."""
    dask_array = sys.modules.get("dask.array")
    return dask_array is not None and isinstance(board, dask_array.Array)


def step(
    board: Any, generations: int, is_torus: bool, step_chunk: Callable[..., NDArray[Any]]
) -> Any:
    """Returns a lazy array. `step_chunk` takes a NumPy array, the generations and a name for it."""
    if np.isnan(board.shape).any():
        raise ValueError("the sizes of board's chunks are unknown: call its compute_chunk_sizes()")
    # An array of no size finds a bad shape, dtype or rule now, and not in the middle of the run.
    _convert.as_boards(np.broadcast_to(np.zeros((), board.dtype), board.shape), "board", batch=True)
    step_chunk(np.zeros((0, 0), board.dtype), 0, "board")
    if board.size == 0:
        return board

    # With a halo an eighth as thick as the chunk, about a third of the work is spent on halos.
    axes, chunks = (board.ndim - 2, board.ndim - 1), board.chunks
    split = [axis for axis in axes if len(chunks[axis]) > 1]
    depth = min((max(chunks[axis]) // 8 for axis in split), default=generations)
    depth = max(1, min(depth, generations), -(-generations // _MOST_ROUNDS))
    # An axis that two halos would cover gains nothing from being split.
    board = board.rechunk({axis: -1 for axis in split if 2 * depth >= board.shape[axis]})
    split = [axis for axis in split if len(board.chunks[axis]) > 1]

    # On a torus, a chunk wraps round any axis that it spans. Along another, that only spoils its halo.
    beyond = "periodic" if is_torus else "none"
    for done in range(0, max(generations, 1), depth if split else max(generations, 1)):
        steps = min(depth, generations - done) if split else generations
        work = partial(_step_chunk, step_chunk, steps)
        halo = {axis: steps if axis in split else 0 for axis in range(board.ndim)}
        board = board.map_overlap(
            work, depth=halo, boundary=beyond, meta=np.zeros((0,) * board.ndim, board.dtype)
        )
    return board.rechunk(chunks)


def _step_chunk(step_chunk: Callable[..., NDArray[Any]], steps: int, chunk: Any) -> NDArray[Any]:
    return step_chunk(_convert.as_array(chunk, "a chunk"), steps, "in one of its chunks, board")
