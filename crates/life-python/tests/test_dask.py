import subprocess
import sys

import dask.array as da
import numpy as np
import pytest
from dask.distributed import Client, LocalCluster
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_array_equal
from reference import boundaries, convolved, random_board, rules

from life_engines import step

chunks = st.lists(st.integers(0, 20), min_size=1, max_size=4).map(tuple)


@settings(max_examples=60)
@given(chunks, chunks, st.integers(0, 12), rules, boundaries)
def test_any_chunks_give_the_exact_board(rows, columns, generations, rule, boundary):
    board = random_board((sum(rows), sum(columns))).astype(bool)
    lazy = step(da.from_array(board, (rows, columns)), generations, rule, boundary)
    assert (lazy.chunks, lazy.dtype) == ((rows, columns), bool)
    found = lazy.compute(scheduler="sync")
    assert_array_equal(found, convolved(board, generations, rule, boundary))


@pytest.mark.parametrize("boundary", ["dead", "wrap"])
@pytest.mark.parametrize("generations", [200, 10**15])
def test_a_long_run_of_a_batch_takes_few_rounds(generations, boundary):
    boards = random_board((3, 20, 33))
    lazy = step(da.from_array(boards, (2, 10, 16)), generations, boundary=boundary)
    assert len(lazy.dask) < 50_000
    assert_array_equal(lazy.compute(scheduler="sync"), step(boards, generations, boundary=boundary))


def test_two_processes_share_a_board():
    board = random_board((600, 500))
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster):
        for boundary in ("dead", "wrap"):
            lazy = step(da.from_array(board, (256, 200)), 70, boundary=boundary)
            assert_array_equal(lazy.compute(), step(board, 70, boundary=boundary))


def test_bad_arguments_are_refused_at_once_and_a_bad_cell_when_it_is_met():
    lazy = da.from_array(np.full((8, 8), 2), 4)
    for call, error, cause in [
        (lambda: step(lazy, rule="B9"), ValueError, "B9"),
        (lambda: step(lazy, boundary="plane"), ValueError, "use a Life"),
        (lambda: step(lazy[0]), ValueError, "must have the shape"),
        (lambda: step(lazy[..., None]), ValueError, "channel"),
        (lambda: step(lazy[lazy[:, 0] > 0]), ValueError, "compute_chunk_sizes"),
        (lambda: step(lazy, out=np.zeros((8, 8))), TypeError, "takes no out"),
        (lambda: step(lazy).compute(scheduler="sync"), ValueError, "chunks, board.* is 2"),
    ]:
        with pytest.raises(error, match=cause):
            call()


def test_dask_is_not_imported():
    code = "import sys, life_engines; life_engines.step([[1]]); assert 'dask' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)
