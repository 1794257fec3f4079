"""Life by SciPy's convolution, which shares no code with the engines, and random inputs for it."""

import numpy as np
from hypothesis import strategies as st
from scipy import ndimage

import life_engines

ENGINES = list(life_engines.engines())
BLINKER = [[0, 1, 0], [0, 1, 0], [0, 1, 0]]
GLIDER = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]


def convolved(board, generations=1, rule="B3/S23", boundary="dead"):
    births, survivals = ([int(digit) for digit in half[1:]] for half in rule.split("/"))
    board = np.array(board, np.uint8)
    kernel = np.array([[1, 1, 1], [1, 0, 1], [1, 1, 1]], ndmin=board.ndim)
    for _ in range(generations):
        count = ndimage.convolve(board, kernel, mode="wrap" if boundary == "wrap" else "constant")
        board = np.where(board, np.isin(count, survivals), np.isin(count, births)).astype(np.uint8)
    return board


def settled(board, limit, rule="B3/S23", boundary="dead"):
    """The board, its generation and its period, found by remembering every generation."""
    history = [np.array(board, np.uint8).tolist()]
    for generation in range(1, limit + 1):
        board = convolved(board, 1, rule, boundary)
        if board.tolist() in history:
            first = history.index(board.tolist())
            return history[first], first, generation - first
        history.append(board.tolist())
    return history[-1], limit, 0


def random_board(shape, seed=0):
    return np.random.default_rng(seed).integers(0, 2, shape, np.uint8)


def boards(*sides):
    return st.builds(random_board, st.tuples(*sides), st.integers(0, 2**32))


_counts = st.sets(st.sampled_from("012345678")).map(sorted).map("".join)
rules = st.just("B3/S23") | st.builds("B{}/S{}".format, _counts, _counts)
boundaries = st.sampled_from(["dead", "wrap"])
sides = st.integers(0, 12) | st.sampled_from([63, 64, 65, 128, 130])
