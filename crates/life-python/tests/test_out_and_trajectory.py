import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal
from reference import boards, boundaries, convolved, random_board, rules, sides

from life_engines import Life, step, trajectory

# One board in many bands, many boards in several parts, and boards too large to batch.
SHARED = [(1500, 1411), (4300, 23, 23), (60, 200, 190)]


@pytest.mark.parametrize("shape", [(9, 70), (40, 5, 6), *SHARED], ids=str)
def test_out_may_be_the_input(shape):
    board = random_board(shape)
    expected = convolved(board, 2, boundary="wrap")
    assert step(board, 2, boundary="wrap", out=board) is board
    assert_array_equal(board, expected)


@pytest.mark.parametrize("dtype", [bool, np.int8, np.float32, np.int64])
@pytest.mark.parametrize("order", "CF")
def test_out_may_have_any_type_and_order(dtype, order):
    board, out = random_board((3, 9, 70)), np.ones((3, 9, 70), dtype, order)
    assert step(board.astype(np.float64), 3, out=out) is out
    assert_array_equal(out, convolved(board, 3))


def test_out_may_overlap_the_input():
    memory = random_board((601, 8, 8))
    expected = convolved(memory[:-1])
    step(memory[:-1], out=memory[1:])
    assert_array_equal(memory[1:], expected)


@pytest.mark.parametrize("shape", [(5, 70), *SHARED], ids=str)
def test_a_bad_last_cell_leaves_out_as_it_was(shape):
    board = random_board(shape)
    board.flat[-1] = 2
    before = board.copy()
    with pytest.raises(ValueError, match="is 2, but a cell"):
        step(board, out=board)
    assert_array_equal(board, before)


@pytest.mark.parametrize(
    ("out", "error", "cause"),
    [
        ([[0] * 3] * 3, TypeError, "NumPy array"),
        (np.ma.zeros((3, 3)), TypeError, "no mask"),
        (np.zeros((3, 3), "U1"), TypeError, "must hold bools"),
        (np.zeros((1, 3, 3)), ValueError, "has the shape"),
        (np.broadcast_to(np.uint8(0), (3, 3)), ValueError, "read-only"),
    ],
)
def test_a_bad_out_is_refused(out, error, cause):
    with pytest.raises(error, match=cause):
        step(random_board((3, 3)), out=out)


@given(
    boards(sides, sides) | boards(st.integers(0, 9), sides, st.integers(2, 9)), rules, boundaries
)
def test_a_trajectory_is_every_generation(board, rule, boundary):
    expected = [board.astype(bool)]
    for _ in range(3):
        expected.append(convolved(expected[-1], 1, rule, boundary).astype(bool))
    assert_array_equal(trajectory(expected[0], 3, rule, boundary), np.stack(expected), strict=True)


@pytest.mark.parametrize("shape", SHARED, ids=str)
def test_a_trajectory_on_threads(shape):
    board = random_board(shape)
    assert_array_equal(trajectory(board, 9)[[0, 1, 9]], [board, step(board), step(board, 9)])


def test_a_trajectory_that_cannot_be_held_or_has_a_bad_cell_is_refused():
    with pytest.raises(MemoryError):
        trajectory([[1]], 2**64 - 1)
    with pytest.raises(ValueError, match=r"board\[0, 1\] is 2"):
        trajectory(np.uint8([[1, 2]]), 0)


@pytest.mark.parametrize(("engine", "first"), [("auto", 2**28), ("hashlife", 2**28), ("u64", None)])
def test_hashlifes_memory_can_be_set(engine, first):
    board = random_board((64, 64))
    assert Life(board, engine=engine).memory == first
    life = Life(board, engine=engine, memory=100_000)
    life.advance(200)
    assert life.memory == life.__copy__().memory == (first and 100_000)
    assert_array_equal(life, convolved(board, 200))
    with pytest.raises(ValueError, match="memory must be"):
        life.memory = -1
