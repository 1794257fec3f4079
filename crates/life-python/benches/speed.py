"""Times `life_engines.step` beside NumPy and SciPy, and prints the table in docs/python.md.

    python speed.py [ROW ...]

Rows count from 1. All of them take a few minutes, most of it in SciPy. A wrong answer ends the run.
"""

import argparse
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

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
    target: int


ROWS = [
    Row("1024 x 1024", (1024, 1024), 1, 4),
    Row("1024 x 1024", (1024, 1024), 100, 100),
    Row("100,000 of 32 x 32", (100_000, 32, 32), 1, 3),
    Row("100,000 of 32 x 32", (100_000, 32, 32), 100, 100),
    Row("8 x 8", (8, 8), 1, 1),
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


def scipy_steps(board: Board, generations: int) -> Board:
    """Counts the neighbours by convolution."""
    kernel = np.array([[1, 1, 1], [1, 0, 1], [1, 1, 1]], np.uint8, ndmin=board.ndim)
    for _ in range(generations):
        count = ndimage.convolve(board, kernel, mode="constant")
        board = ((count | board) == 3).view(np.uint8)
    return board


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
        sys.exit(f"wrong answer: {call} and life_engines.step disagree")
    return best


def best_times(row: Row) -> list[float]:
    """Ours, NumPy's and SciPy's. They take turns, so that a noisy moment favours none."""
    board = life_engines.soup(row.shape, seed=1)
    steps = (life_engines.step, numpy_steps, scipy_steps)
    calls = [partial(step, board, row.generations) for step in steps]
    expected = calls[0]()
    times: list[list[float]] = [[] for _ in calls]
    for _ in range(ROUNDS):
        for call, so_far in zip(calls, times, strict=True):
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
    print("| Board | Generations | `step` | NumPy | SciPy | Times as fast as NumPy | Target |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for number, row in enumerate(ROWS, 1):
        if not chosen or number in chosen:
            times = best_times(row)
            shown = " | ".join(map(duration, times))
            ratio = times[1] / times[0]
            print(f"| {row.name} | {row.generations} | {shown} | {ratio:.1f} | {row.target} |")


if __name__ == "__main__":
    main()
