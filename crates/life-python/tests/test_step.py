import re
import threading

import ml_dtypes
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal
from reference import BLINKER, boards, boundaries, convolved, random_board, rules, sides

from life_engines import Life, settle, soup, step

DTYPES = ["?", "i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "f2", "f4", "f8", "g", "O"]
BIG_ENDIAN = [">i2", ">u8", ">f2", ">f8"]
SMALL_TYPES = ["float8_e5m2", "float8_e4m3fn", "float4_e2m1fn", "bfloat16", "int4", "uint2"]
TAKERS = [step, settle, Life]


class Missing:
    """As `pandas.NA`, which is neither equal nor unequal to a number."""

    def __eq__(self, other):
        return self

    def __bool__(self):
        raise TypeError("boolean value of NA is ambiguous")

    def __repr__(self):
        return "<NA>"


@given(boards(sides, sides), st.integers(0, 20), rules, boundaries)
def test_a_board_agrees_with_scipy(board, generations, rule, boundary):
    expected = convolved(board, generations, rule, boundary)
    assert_array_equal(step(board, generations, rule, boundary), expected, strict=True)


@given(
    boards(st.integers(0, 9), sides, sides.filter(lambda width: width != 1)),
    st.integers(0, 5),
    rules,
    boundaries,
)
def test_a_batch_agrees_with_scipy(batch, generations, rule, boundary):
    expected = convolved(batch, generations, rule, boundary)
    assert_array_equal(step(batch, generations, rule, boundary), expected, strict=True)


@pytest.mark.parametrize("width", [1023, 1024, 1025, 1088, 2048, 2111])
def test_wide_rows_are_packed_whole(width):
    board = random_board((4, width))
    assert_array_equal(step(board), convolved(board))


@pytest.mark.parametrize("generations", [255, 256, 257, 513, 1023, 1024, 1025])
@pytest.mark.parametrize("shape", [(9, 11), (3, 9, 11)])
def test_a_run_in_pieces_loses_no_generation(shape, generations):
    board, run = random_board(shape), (generations, "B2/S", "wrap")
    assert_array_equal(step(board, *run), convolved(board, *run))


def test_a_large_board_in_pieces_agrees_with_a_life():
    life = Life(board := soup((2200, 2200), 1), engine="bitpacked")
    life.advance(1000)
    assert_array_equal(step(board, 1000), life)


@pytest.mark.parametrize("shape", [(16_385, 32, 32), (5, 2048, 2000), (2, 4097, 4096)])
def test_a_batch_in_slices_agrees_with_its_boards_alone(shape):
    batch = soup(shape, seeds=range(7, 7 + shape[0]))
    for index in {0, shape[0] // 2, shape[0] - 2, shape[0] - 1}:
        assert np.array_equal(batch[index], soup(shape[1:], 7 + index))
    after = step(batch, 3)
    assert all(np.array_equal(step(old, 3), new) for old, new in zip(batch, after))


@pytest.mark.parametrize("board", [BLINKER, [BLINKER] * 3])
def test_the_longest_runs_end(board):
    assert_array_equal(step(board, 10**18), board)
    assert_array_equal(step(board, 2**64 - 1), convolved(board))


@pytest.mark.parametrize("dtype", DTYPES + BIG_ENDIAN)
@pytest.mark.parametrize("shape", [(5, 7), (2, 5, 7)])
def test_the_dtype_is_kept(dtype, shape):
    board = random_board(shape)
    assert_array_equal(step(board.astype(dtype)), convolved(board).astype(dtype), strict=True)


@pytest.mark.parametrize("name", SMALL_TYPES)
@pytest.mark.parametrize("shape", [(5, 7), (2, 5, 7)])
def test_a_small_number_is_read_and_written_by_its_value(name, shape):
    dtype, board = getattr(ml_dtypes, name), random_board(shape)
    for cells in (board, 0 * board):
        after = step(cells.astype(dtype))
        assert (after.dtype, after.tobytes()) == (dtype, convolved(cells).astype(dtype).tobytes())
        assert_array_equal(settle(cells.astype(dtype)).board.astype("u1"), settle(cells).board)


@pytest.mark.parametrize("take", TAKERS)
def test_a_float_whose_byte_is_1_is_not_alive(take):
    with pytest.raises(ValueError, match="a cell must be 0 or 1"):
        take(np.uint8(BLINKER).view(ml_dtypes.float8_e5m2))


def test_a_board_that_another_thread_spoils_is_stepped_or_refused():
    batch, done = np.zeros((2, 3000, 3000), np.uint8), threading.Event()
    batch[:, :2, :2] = 1

    def spoil():
        while not done.wait(0.001):
            batch[1, -1, -1] ^= 2

    thread = threading.Thread(target=spoil)
    thread.start()
    try:
        for _ in range(20):
            try:
                assert step(batch).sum() == 8
            except ValueError as error:
                assert "board[1, 2999, 2999]" in str(error)
    finally:
        done.set()
        thread.join()


@pytest.mark.parametrize("dtype", ["u1", "?", "f4"])
@pytest.mark.parametrize(
    "view",
    [
        lambda batch: batch,
        np.asfortranarray,
        lambda batch: np.asfortranarray(batch[0]),
        lambda batch: batch.transpose(1, 2, 0),
        lambda batch: batch[::-1, ::-2, ::-1],
        lambda batch: batch[:, 1:, 3],
        lambda batch: np.broadcast_to(batch[0, 0], (3, 4, 9)),
        lambda batch: np.frombuffer(b"." + batch.tobytes(), batch.dtype, offset=1).reshape(-1, 9),
        lambda batch: np.ma.array(batch, mask=False),
    ],
)
def test_any_view_is_read_and_left_alone(view, dtype):
    board = view(random_board((4, 6, 9)).astype(dtype))
    before = board.copy()
    for generations in (0, 1):
        after = step(board, generations)
        assert_array_equal(after, convolved(before, generations))
        assert type(after) is np.ndarray and after.flags.c_contiguous and after.flags.writeable
        assert not np.shares_memory(after, board)
    assert_array_equal(board, before)


def test_nested_lists_take_the_dtype_that_numpy_gives_them():
    assert_array_equal(step(BLINKER), np.array(BLINKER).T, strict=True)
    assert step([(True, True), (True, False)]).tolist() == [[True, True], [True, True]]


@pytest.mark.parametrize("shape", [(3, 3), (2, 3, 3)])
def test_a_bool_is_true_whatever_its_byte(shape):
    plain = np.broadcast_to(np.uint8(BLINKER), shape)
    odd = (plain * np.uint8([[2], [255], [128]])).view(bool)
    assert step(odd).tobytes() == convolved(plain).tobytes()
    assert settle(odd).board.tobytes() == plain.tobytes()


def test_minus_zero_is_dead():
    assert step(np.where(BLINKER, 1.0, -0.0)).tobytes() == convolved(BLINKER).astype("f8").tobytes()


@pytest.mark.parametrize("shape", [(0, 0), (0, 10**15), (10**15, 0), (0, 4, 4), (10**15, 0, 4)])
def test_a_board_with_no_cells_takes_no_time(shape):
    assert step(np.empty(shape, np.int16), 10**18).shape == shape


@pytest.mark.parametrize("take", TAKERS)
@pytest.mark.parametrize(
    ("dtype", "value"),
    [
        ("u1", 2),
        ("u1", 255),
        ("i1", -1),
        ("i2", 256),
        (">i2", 257),
        ("u8", 2**63),
        ("f2", 0.5),
        ("f4", np.nan),
        ("f8", -np.inf),
        ("f8", 1 + 2**-52),
        ("f8", 5e-324),
        ("O", None),
        ("O", 2**70),
    ],
)
def test_the_first_other_value_is_named(take, dtype, value):
    board = np.zeros((4, 70), dtype, order="F")
    board[2, 66] = board[3, 0] = value
    with pytest.raises(ValueError, match=re.escape(f"board[2, 66] is {value}, but a cell must")):
        take(board)


@given(boards(st.integers(1, 3), st.integers(1, 3), st.integers(2, 1100)), st.data())
def test_another_value_is_found_anywhere_before_a_long_run(batch, data):
    place = tuple(data.draw(st.integers(0, side - 1)) for side in batch.shape)
    batch[place] = 2
    with pytest.raises(ValueError, match=re.escape(f"board{list(place)} is 2")):
        step(batch, 10**18)


@pytest.mark.parametrize("take", TAKERS)
@pytest.mark.parametrize(
    ("board", "kind", "message"),
    [
        ([[0, 1], [1]], ValueError, "board is not rectangular"),
        ([], ValueError, r"must have the shape \(height, width\).*not \(0,\)"),
        (None, TypeError, "must be an array or nested lists, not NoneType"),
        ({(0, 1), (1, 1)}, TypeError, "must be an array or nested lists, not set"),
        ([[0, Missing()]], ValueError, r"board\[0, 1\] is <NA>, but a cell must be 0 or 1"),
        (np.zeros((2, 2), "V1"), TypeError, "must hold bools, integers or floats"),
        (np.ones((2, 2), ml_dtypes.float8_e8m0fnu), TypeError, "cannot hold both 0 and 1"),
        (np.zeros((2, 2), ml_dtypes.int1), TypeError, "cannot hold both 0 and 1"),
        (["010", "010"], TypeError, "must hold bools, integers or floats, not <U3"),
        ([[1j]], TypeError, "not complex128"),
        (np.zeros((2, 2), "m8[s]"), TypeError, "not timedelta64"),
        (np.ma.array(BLINKER, mask=np.eye(3, k=1)), ValueError, r"board\[0, 1\] is masked"),
        ([[0, 0], np.ma.array([1, 1], mask=[0, 1])], ValueError, r"board\[1\]\[1\] is masked"),
        (np.broadcast_to(np.uint8(0), (2**31, 2**31)), MemoryError, "allocate"),
        (np.broadcast_to(np.float32(0), (2**30, 2**30)), MemoryError, "allocate"),
    ],
)
def test_what_is_no_board_is_refused(take, board, kind, message):
    with pytest.raises(kind, match=message):
        take(board)


@pytest.mark.parametrize("board", [BLINKER, np.empty((0, 0))])
@pytest.mark.parametrize(
    ("arguments", "kind", "message"),
    [
        ({"generations": -1}, ValueError, "generations must be from 0"),
        ({"generations": 2**64}, ValueError, "generations must be from 0"),
        ({"generations": 1.0}, TypeError, "generations must be an integer"),
        ({"rule": "B9/S23"}, ValueError, "B9/S23"),
        ({"rule": None}, TypeError, "str"),
        ({"boundary": "mirror"}, ValueError, "mirror"),
    ],
)
def test_a_bad_argument_is_named(board, arguments, kind, message):
    with pytest.raises(kind, match=message):
        step(board, **arguments)
