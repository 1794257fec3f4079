"""Times `life_engines` beside numba and NumPy, and prints the table in docs/python.md.

    python speed.py [ROW ...]

Rows count from 1. All of them take a few minutes. A wrong answer ends the run. For one thread, set
RAYON_NUM_THREADS=1 and NUMBA_NUM_THREADS=1.
"""

import argparse
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numba  # type: ignore[import-not-found, unused-ignore]
import numpy as np
from numpy.typing import NDArray

import life_engines

Board = NDArray[np.uint8]

ROUNDS = 5
SECONDS_PER_TURN = 0.2
"""A turn repeats a call for this long."""
SECONDS_IN_ALL = 10
"""A contestant that has used this much time takes no further turn."""


class Row(NamedTuple):
    name: str
    shape: tuple[int, ...]
    generations: int


ROWS = [
    Row("1024 x 1024", (1024, 1024), 1),
    Row("1024 x 1024", (1024, 1024), 100),
    Row("100,000 of 32 x 32", (100_000, 32, 32), 1),
    Row("100,000 of 32 x 32", (100_000, 32, 32), 100),
    Row("8 x 8", (8, 8), 1),
]


def numpy_steps(board: Board, generations: int) -> Board:
    """Sums slices of a padded copy, down the columns and then along the rows, mostly in place."""
    padded = np.zeros((*board.shape[:-2], board.shape[-2] + 2, board.shape[-1] + 2), np.uint8)
    for _ in range(generations):
        padded[..., 1:-1, 1:-1] = board
        columns = padded[..., :-2, :] + padded[..., 1:-1, :]
        columns += padded[..., 2:, :]
        count = columns[..., :-2] + columns[..., 1:-1]
        count += columns[..., 2:]
        count -= board
        count |= board  # A live cell with two neighbours now has 3 as well.
        board = np.equal(count, 3, out=count.view(np.bool_)).view(np.uint8)
    return board


def bytes_step(boards: Board, out: Board) -> None:
    """For numba: adds each column of three, and then three such sums. Both loops become SIMD."""
    count, height, width = boards.shape
    bands = (height + 63) // 64
    for band in numba.prange(count * bands):
        board, into, top = boards[band // bands], out[band // bands], band % bands * 64
        sums, dead = np.zeros(width + 2, np.uint8), np.zeros(width, np.uint8)
        for y in range(top, min(top + 64, height)):
            above, row = board[y - 1] if y > 0 else dead, board[y]
            below, cells = board[y + 1] if y + 1 < height else dead, into[y]
            for x in range(width):
                sums[x + 1] = above[x] + row[x] + below[x]
            for x in range(width):
                cells[x] = (np.uint8(sums[x] + sums[x + 1] + sums[x + 2] - row[x]) | row[x]) == 3


def numba_steps(kernel: Callable[[Board, Board], None], board: Board, generations: int) -> Board:
    boards = board.reshape(-1, *board.shape[-2:])
    buffers = [np.empty_like(boards) for _ in range(min(generations, 2))]
    for generation in range(generations):
        kernel(boards, buffers[generation % 2])
        boards = buffers[generation % 2]
    return boards.reshape(board.shape)


KERNELS = [numba.njit(bytes_step, parallel=parallel) for parallel in (False, True)]


def turn(call: Callable[[], Board], expected: Board) -> float:
    """The shortest time of a series of calls, the last of which is checked."""
    best, end = float("inf"), time.perf_counter() + SECONDS_PER_TURN
    while True:
        start = time.perf_counter()
        answer = call()
        now = time.perf_counter()
        best = min(best, now - start)
        if now >= end:
            break
        del answer
    if not np.array_equal(answer, expected):
        sys.exit(f"wrong answer from {call}")
    return best


def best_times(calls: list[Callable[[], Board]], answers: list[Board]) -> list[float]:
    """The calls take turns, so that a noisy moment favours none."""
    times: list[list[float]] = [[] for _ in calls]
    for _ in range(ROUNDS):
        for call, expected, so_far in zip(calls, answers, times, strict=True):
            if sum(so_far) < SECONDS_IN_ALL:
                so_far.append(turn(call, expected))
    return [min(each) for each in times]


def duration(seconds: float) -> str:
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{seconds * scale:#.3g}".rstrip(".") + f" {unit}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", type=int, metavar="ROW")
    chosen = parser.parse_args().rows
    # Once it has freed a block this large, glibc keeps smaller ones for reuse. Until then NumPy
    # takes fresh pages for each temporary array, and is several times slower than it can be.
    np.empty(30_000_000, np.uint8)
    print("| Board | Generations | `step` | numba | NumPy | Times as fast as numba |")
    print("|---|--:|--:|--:|--:|--:|")
    steps: list[Callable[[Board, int], Board]] = [
        life_engines.step,
        *(partial(numba_steps, kernel) for kernel in KERNELS),
        numpy_steps,
    ]
    for number, row in enumerate(ROWS, 1):
        if not chosen or number in chosen:
            board = life_engines.soup(row.shape, seed=1)
            calls: list[Callable[[], Board]] = [
                partial(step, board, row.generations) for step in steps
            ]
            ours, *peers, plain = best_times(calls, [calls[0]()] * len(calls))
            shown = " | ".join(map(duration, [ours, min(peers), plain]))
            print(f"| {row.name} | {row.generations} | {shown} | {min(peers) / ours:.1f} |")
    if not chosen or len(ROWS) + 1 in chosen:
        other_calls()


def other_calls() -> None:
    """A trajectory beside filling an array of its size, and single cells."""
    boards = life_engines.soup((10_000, 32, 32), seed=1)
    expected = np.stack([life_engines.step(boards, generation) for generation in range(51)])
    ones = np.ones_like(expected)
    calls: list[Callable[[], Board]] = [
        lambda: life_engines.trajectory(boards, 50),
        lambda: np.ones_like(ones),
    ]
    ours, filling = map(duration, best_times(calls, [expected, ones]))
    print(f"\ntrajectory, 50 generations of 10,000 of 32 x 32: {ours}; filling it: {filling}")

    life = life_engines.Life(boards[0])
    row: Board = boards[0, 7]

    def read_row() -> Board:
        return np.fromiter((life[7, x] for x in range(32)), np.uint8)

    def write_row() -> Board:
        for x, cell in enumerate(row.tolist()):
            life[9, x] = cell
        return row

    read, write = (duration(time / 32) for time in best_times([read_row, write_row], [row, row]))
    if not np.array_equal(life[9], row):
        sys.exit("wrong answer: the cells were not written")
    print(f"one cell of a Life: {read} to read, {write} to write")


if __name__ == "__main__":
    main()
