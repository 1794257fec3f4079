import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal
from reference import BLINKER, boards, boundaries, rules, settled

from life_engines import Life, settle, soup, step

small = st.integers(0, 7)
wide = small.filter(lambda width: width != 1)
seeds = st.integers(0, 3) | st.integers(2**64 - 3, 2**64 - 1)


@given(boards(st.integers(0, 4), small, wide), st.integers(0, 40), rules, boundaries)
def test_settling_agrees_with_remembering_every_generation(batch, limit, rule, boundary):
    result = settle(batch.astype(np.float32), limit, rule, boundary)
    assert (result.board.shape, result.board.dtype) == (batch.shape, np.float32)
    found = list(zip(result.board.tolist(), result.generation, result.period))
    assert found == [settled(board, limit, rule, boundary) for board in batch]


def test_a_large_batch_settles_as_its_boards_do_alone():
    batch = soup((1100, 12, 10), 1)
    for board, after, generation, period in zip(batch, *settle(batch)):
        life = Life(board, engine="bitpacked")
        assert (life.settle(), life.generation) == (period, generation)
        assert np.array_equal(life, after)


def test_one_board_gives_scalars():
    board, generation, period = settle(BLINKER)
    assert (board.tolist(), generation, period) == (BLINKER, 0, 2)
    assert type(generation) is type(period) is np.int64


def test_settling_refuses_a_bad_limit_and_too_many_boards():
    with pytest.raises(ValueError, match="limit must be from 0"):
        settle(BLINKER, -1)
    with pytest.raises(MemoryError):
        settle(np.empty((2**62, 0, 0), bool))


def test_a_seed_gives_the_soup_that_it_gives_in_rust():
    first_output_of_splitmix64 = 0xE220A8397B1DCDAF
    bits = [first_output_of_splitmix64 >> x & 1 for x in range(64)]
    assert_array_equal(soup((1, 64), 0), np.uint8([bits]), strict=True)
    assert step(soup((1024, 1024), 1), 1000).sum() == 43_952


@given(st.lists(seeds, max_size=6), small, st.integers(0, 70), st.floats(0, 1))
def test_each_of_the_seeds_gives_its_own_soup(seeds, height, width, density):
    batch = soup((height, width), density=density, seeds=seeds)
    assert batch.shape == (len(seeds), height, width)
    for seed, board in zip(seeds, batch):
        assert_array_equal(board, soup((height, width), seed, density))


def test_seeds_may_have_any_shape_and_the_shape_may_repeat_it():
    flat = soup((4, 5), seeds=range(600))
    assert_array_equal(flat[599], soup((4, 5), 599))
    for shape in [(4, 5), (20, 30, 4, 5)]:
        batch = soup(shape, seeds=np.arange(600).reshape(20, 30))
        assert_array_equal(batch, flat.reshape(20, 30, 4, 5))


def test_batches_share_no_board_with_each_other_or_with_single_soups():
    starts = [0, 1, 2, 1000, 2**32, 2**63, 2**64 - 1]
    batches = [soup((1000, 8, 8), seed) for seed in starts] + [soup((8, 8), seeds=range(1000))]
    assert len({board.tobytes() for batch in batches for board in batch}) == 8000


def test_a_batch_is_the_same_in_every_release_and_in_any_arrangement():
    first = 0x9AE1AC9CFFCD3F38
    assert_array_equal(soup((6, 8, 8), 1), soup((8, 8), seeds=range(first, first + 6)))
    assert_array_equal(soup((2, 3, 8, 8), 1).reshape(6, 8, 8), soup((700, 8, 8), 1)[:6])
    assert soup((10**15, 0, 4), 1).shape == (10**15, 0, 4)


@pytest.mark.parametrize("leading", [(2, 3), (1, 1), (2, 1, 3), (2, 0)])
def test_any_leading_axes_are_a_batch(leading):
    batch = soup((*leading, 6, 7), 1)
    flat = batch.reshape(-1, 6, 7)
    assert_array_equal(step(batch, 2), step(flat, 2).reshape(batch.shape), strict=True)
    for found, expected in zip(settle(batch), settle(flat)):
        assert_array_equal(found, expected.reshape(leading + expected.shape[1:]), strict=True)


@pytest.mark.parametrize("shape", [(5, 5, 1), (2, 5, 5, 1)])
def test_a_last_axis_of_channels_is_refused(shape):
    for call in (step, settle, lambda image: soup(image.shape, 1)):
        with pytest.raises(ValueError, match="last axis.*channel"):
            call(np.zeros(shape))


def test_density_is_the_share_that_lives():
    assert soup((500, 500), 1, density=0.2).mean() == pytest.approx(0.2, abs=0.005)


@pytest.mark.parametrize(
    ("arguments", "kind", "message"),
    [
        ({}, TypeError, "seed or seeds"),
        ({"seed": 1, "seeds": [1]}, TypeError, "seed or seeds"),
        ({"seeds": 5}, TypeError, "seeds must be a sequence"),
        ({"seeds": [1.0]}, TypeError, "must be an integer"),
        ({"seeds": np.array([1, -1])}, ValueError, "not -1"),
        ({"seeds": [2**64]}, ValueError, "must be from 0"),
        ({"seeds": range(2**64)}, MemoryError, "too large"),
        ({"seeds": [1, 2], "shape": (3, 8, 8)}, ValueError, r"seeds has the shape \(2,\)"),
    ],
)
def test_bad_seeds_are_refused(arguments, kind, message):
    with pytest.raises(kind, match=message):
        soup(**{"shape": (8, 8)} | arguments)


@pytest.mark.parametrize(
    ("arguments", "kind", "message"),
    [
        (((8, 8), -1), ValueError, "seed must be"),
        (((8, 8), 1, 1.5), ValueError, "density"),
        (((0, 0), 1, np.nan), ValueError, "density"),
        ((8, 1), TypeError, "shape must be"),
        (((8,), 1), ValueError, "shape must be"),
        (((8, -8), 1), ValueError, "negative"),
        (((8, 8.0), 1), TypeError, "must be an integer"),
        (((2**30, 2**30), 1), MemoryError, "allocate"),
        (((2**40, 2**40), 1), MemoryError, "too large"),
        (((10**30, 1), 1), MemoryError, "too large"),
    ],
)
def test_a_bad_soup_is_refused(arguments, kind, message):
    with pytest.raises(kind, match=message):
        soup(*arguments)
