import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal
from reference import BLINKER, boards, boundaries, rules, settled

from life_engines import Life, settle, soup, step

small = st.integers(0, 7)


@given(boards(st.integers(0, 4), small, small), st.integers(0, 40), rules, boundaries)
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


@given(st.integers(0, 5), small, st.integers(0, 70), st.integers(0, 2**63), st.floats(0, 1))
def test_a_batch_of_soups_counts_up_from_the_seed(count, height, width, seed, density):
    batch = soup((count, height, width), seed, density)
    assert batch.shape == (count, height, width)
    for index, board in enumerate(batch):
        assert_array_equal(board, soup((height, width), seed + index, density))


def test_density_is_the_share_that_lives():
    assert soup((500, 500), 1, density=0.2).mean() == pytest.approx(0.2, abs=0.005)


def test_the_last_seed_can_be_used():
    assert_array_equal(soup((2, 8, 8), 2**64 - 2)[1], soup((8, 8), 2**64 - 1))


@pytest.mark.parametrize(
    ("arguments", "kind", "message"),
    [
        (((8, 8), -1), ValueError, "seed must be"),
        (((2, 8, 8), 2**64 - 1), ValueError, "last board's seed"),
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
