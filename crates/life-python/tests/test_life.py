import copy
import io
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import basic_indices
from numpy.testing import assert_array_equal
from PIL import Image
from reference import (
    BLINKER,
    ENGINES,
    GLIDER,
    boards,
    boundaries,
    convolved,
    random_board,
    rules,
    settled,
    sides,
)

from life_engines import Life, settle, step

engines = st.sampled_from(ENGINES)
COPIERS = [copy.copy, copy.deepcopy, lambda life: pickle.loads(pickle.dumps(life))]


def settings_of(life):
    return life.shape, life.rule, life.boundary, life.engine, life.generation


@given(boards(sides, sides), st.lists(st.integers(0, 9), max_size=3), rules, boundaries, engines)
def test_every_engine_agrees_with_scipy(board, runs, rule, boundary, engine):
    life = Life(board, rule, boundary, engine)
    for generations in runs:
        life.advance(generations)
    expected = convolved(board, sum(runs), rule, boundary)
    assert_array_equal(np.asarray(life), expected, strict=True)
    assert life.population == expected.sum()
    assert settings_of(life) == (board.shape, rule, boundary, engine, sum(runs))


@given(boards(sides, sides), engines, st.data())
def test_indexing_reads_and_writes_as_numpy_does(board, engine, data):
    life, key = Life(board, engine=engine), data.draw(basic_indices(board.shape))
    assert np.shape(life[key]) == board[key].shape
    assert_array_equal(life[key], board[key])
    shape = board[key].shape
    life[key] = board[key] = random_board(shape[data.draw(st.integers(0, len(shape))) :], 1)
    assert_array_equal(life, board)


def test_a_cell_is_an_int_and_a_window_is_a_copy():
    life = Life(GLIDER)
    assert [type(life[0, 1]), life[0, 1], life[np.int8(-3), -1]] == [int, 1, 0]
    assert life[:: 10**30, -(10**30) : 10**30].tolist() == GLIDER[:1]
    assert [row.tolist() for row in life] == GLIDER


@pytest.mark.parametrize("key", ["2", "2, :", ":, 1", "...", ":2, ::-1"])
@pytest.mark.parametrize(
    "edit",
    [
        "window[0] = 1",
        "window[:][1:] |= 1",
        "window.T.fill(1)",
        "window.flat[0] = 1",
        "np.copyto(window, 1)",
        "np.add.at(window[:], 0, 1)",
        "np.asarray(window)[0] = 1",
        "window.setflags(write=True)",
        "window += 2",
        "life.advance(4); window ^= 1; life = None",
    ],
)
def test_an_edit_that_cannot_reach_the_board_raises(key, edit):
    names = {"np": np, "life": Life(GLIDER)}
    with pytest.raises(ValueError, match="read-only|WRITEABLE|must be 0 or 1|has changed"):
        exec(f"window = life[{key}]; {edit}", names)  # noqa: S102
    assert_array_equal(names["life"], step(GLIDER, names["life"].generation))


@pytest.mark.parametrize(
    "edit",
    [
        "board[0] |= 1",
        "board[0, :] ^= 1",
        "board[1:, ::-1] *= 0",
        "board[0, 0] += 1",
        "row = board[1]; row ^= 1; row &= board[2]",
        "for row in board: row ^= 1",
        "row = board[0]; np.subtract(1, row, out=row); board[2] = row",
        "np.bitwise_or.at(board[0], [0], 1)",
    ],
)
def test_an_operator_in_place_reaches_the_board_as_in_numpy(edit):
    life, array = Life(GLIDER), np.uint8(GLIDER)
    for board in (life, array):
        exec(edit, {"np": np, "board": board})  # noqa: S102
    assert_array_equal(life, array)


def test_a_copy_of_the_cells_can_be_changed_and_leaves_the_board_alone():
    life = Life(GLIDER)
    window = life[...]
    copies = [np.asarray(life), np.array(window), window.copy(), window + 0]
    for cells in copies + [copier(window) for copier in COPIERS]:
        cells[0, 0] = 1
        cells ^= 1
        assert cells.sum() == 3
    assert (life.population, type(window.sum()), type(window == 1)) == (5, np.uint64, np.ndarray)


@pytest.mark.parametrize("take", [step, settle, Life])
@pytest.mark.parametrize("own", [{"rule": "HighLife"}, {"boundary": "wrap"}])
def test_a_life_is_a_board_only_under_its_own_rule_and_boundary(take, own):
    take(Life(GLIDER))
    take(Life(GLIDER, **own), **own)
    with pytest.raises(ValueError, match=r"board is a Life with rule='B36?/S23', boundary="):
        take(Life(GLIDER, **own))
    with pytest.raises(ValueError, match="numpy.asarray"):
        take(Life(GLIDER), **own)


def test_a_shape_is_sent_to_empty():
    with pytest.raises(ValueError, match=r"Life\.empty\(\(4, 6\)\)"):
        Life((4, 6))


@pytest.mark.parametrize(
    ("key", "kind", "message"),
    [
        ((3, 0), IndexError, "row 3 is outside"),
        ((0, -4), IndexError, "column -4 is outside"),
        (10**30, IndexError, "is outside"),
        ((0, 0, 0), IndexError, "too many"),
        ((..., ...), IndexError, "too many"),
        (slice(None, None, 0), ValueError, "zero"),
        *[(key, TypeError, "integer") for key in (1.0, True, None, [0, 1], np.eye(3, dtype=bool))],
    ],
)
def test_a_bad_index_is_refused(key, kind, message):
    life = Life(GLIDER)
    with pytest.raises(kind, match=message):
        life[key]
    with pytest.raises(kind, match=message):
        life[key] = 1


@pytest.mark.parametrize(
    ("value", "message"),
    [(2, "value is 2"), ([1, 1, 0.5], r"value\[2\] is 0.5"), ([1, 1], "broadcast")],
)
def test_a_bad_value_changes_nothing(value, message):
    life = Life(GLIDER)
    with pytest.raises(ValueError, match=message):
        life[:] = value
    assert_array_equal(life, GLIDER)


def test_an_array_of_it_is_a_copy_of_any_dtype():
    life = Life(GLIDER)
    assert_array_equal(np.asarray(life, bool), np.array(GLIDER, bool), strict=True)
    with pytest.raises(ValueError, match="always a copy"):
        life.__array__(copy=False)


def test_the_bounding_box_indexes_the_live_cells():
    life = Life.empty((9, 20))
    assert life.bounding_box is None
    life[2:5, 11:14] = GLIDER
    assert life.bounding_box == np.s_[2:5, 11:14]


@given(boards(*[st.integers(0, 7)] * 2), st.integers(0, 40), rules, boundaries, engines)
def test_settling_agrees_with_remembering_every_generation(board, limit, rule, boundary, engine):
    life = Life(board, rule, boundary, engine)
    period = life.settle(limit)
    cells, generation, expected = settled(board, limit, rule, boundary)
    assert (life[:].tolist(), life.generation, period) == (cells, generation, expected or None)


def test_the_generation_never_overflows():
    life = Life(BLINKER)
    life.advance(2**64 - 2)
    with pytest.raises(ValueError, match="generation reached"):
        life.advance(2)
    with pytest.raises(ValueError, match="generations must be"):
        life.advance(-1)
    assert (life.generation, life.settle()) == (2**64 - 2, None)
    assert life.generation == 2**64 - 1


@pytest.mark.parametrize("copier", COPIERS)
@given(boards(sides, sides), rules, boundaries, engines)
def test_a_copy_is_equal_and_independent(copier, board, rule, boundary, engine):
    life = Life(board, rule, boundary, engine)
    life.advance(2)
    twin = copier(life)
    assert settings_of(twin) == settings_of(life)
    twin.advance()
    assert_array_equal(life, convolved(board, 2, rule, boundary))
    assert_array_equal(twin, convolved(board, 3, rule, boundary))


@pytest.mark.parametrize("engine", ["auto", "sparse", "hashlife"])
@pytest.mark.parametrize("copier", COPIERS)
def test_a_vast_board_takes_memory_only_for_what_lives(engine, copier):
    life = Life.empty((10**9, 2 * 10**9), engine=engine)
    life[:3, :3] = GLIDER
    life[-2:, -2:] = 1
    life.advance(400)
    life = copier(life)
    assert (life.population, life[100:103, 100:103].tolist()) == (9, GLIDER)
    assert life[:: 10**9 - 1, :: 2 * 10**9 - 1].tolist() == [[0, 0], [0, 1]]
    with pytest.raises(MemoryError):
        np.asarray(life)


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("shape", [(2**31, 2**31), (2**63 - 1, 2**63 - 1), (1, 2**63 - 1)])
def test_a_huge_size_works_or_is_a_memory_error(engine, shape):
    try:
        life = Life.empty(shape, engine=engine)
    except MemoryError as error:
        assert "too large" in str(error)
    else:
        life[-1, -3:] = 1
        life.advance()
        assert (life[-1, -3:].tolist(), life.population) == ([0, 1, 0], min(shape[0], 2))


def test_a_subclass_keeps_its_attributes_when_copied():
    life = Labelled(GLIDER)
    life.labels = ["glider"]
    for copier in COPIERS:
        twin = copier(life)
        assert (type(twin), twin.labels, twin.population) == (Labelled, ["glider"], 5)
        assert (twin.labels is life.labels) == (copier is copy.copy)


class Labelled(Life):
    pass


def test_an_unknown_engine_is_told_the_known_ones():
    with pytest.raises(ValueError, match="bitpacked"):
        Life(BLINKER, engine="fast")


def picture_of(life):
    return np.asarray(Image.open(io.BytesIO(life._repr_png_())).convert("L"))


@pytest.mark.parametrize(("shape", "zoom"), [((5, 9), 16), ((70, 3), 7), ((512, 300), 1)])
def test_the_picture_shows_each_cell_of_a_small_board(shape, zoom):
    board = random_board(shape)
    picture = picture_of(Life(board))
    assert picture.shape == (shape[0] * zoom, shape[1] * zoom)
    assert_array_equal(picture[::zoom, ::zoom] == picture.max(), board)


@pytest.mark.parametrize("shape", [(513, 700), (10**9, 2 * 10**9), (1, 10**6)])
def test_the_picture_of_a_large_board_shows_a_lone_cell(shape):
    life = Life.empty(shape)
    empty = picture_of(life)
    life[-1, -1] = 1
    assert np.flatnonzero(picture_of(life) != empty).tolist() == [empty.size - 1]
    assert 256 < empty.shape[1] <= 512


def test_a_board_with_no_cells_has_no_picture():
    assert Life.empty((0, 5))._repr_png_() is None


def test_repr_sums_it_up():
    assert repr(Life(GLIDER, "HighLife", "wrap", "naive")) == (
        "<Life shape=(3, 3) rule='B36/S23' boundary='wrap' engine='naive' "
        "generation=0 population=5>"
    )


@pytest.mark.parametrize("function", [step, settle])
def test_a_list_of_lifes_is_not_run_under_other_rules(function):
    boards = [Life(BLINKER), Life(BLINKER, boundary="wrap")]
    with pytest.raises(ValueError, match=r"board\[1\] is a Life with .*boundary='wrap'"):
        function(boards)
    with pytest.raises(ValueError, match=r"board\[0\]\[1\] is a Life with"):
        function([boards])


@pytest.mark.parametrize("first", ["auto", "sparse", "hashlife"])
@pytest.mark.parametrize("second", ["auto", "sparse", "hashlife"])
def test_a_vast_board_moves_to_another_engine(first, second):
    vast = Life.empty((10**9, 10**9), engine=first)
    vast[:3, :3] = vast[-3:, -3:] = GLIDER
    moved = Life(vast, engine=second)
    vast[0, 0] = 1
    assert (moved.engine, moved.shape, moved.population) == (second, vast.shape, 10)
    assert_array_equal(moved[-3:, -3:], GLIDER)


class Seeded(Life):
    __slots__ = ("seed", "unset")


@pytest.mark.parametrize("copier", COPIERS)
def test_a_subclass_keeps_its_slots_when_copied(copier):
    life = Seeded(BLINKER)
    life.seed = 7
    twin = copier(life)
    assert twin.seed == 7 and not hasattr(twin, "unset")


def test_a_long_row_is_read_with_a_stride():
    board = random_board((2, 10_001))
    assert_array_equal(Life(board)[:, ::-2], board[:, ::-2])
