import io

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from reference import GLIDER

from life_engines import pattern, patterns, read, settle, step


def test_patterns_have_room_to_do_what_they_are_known_for():
    assert [settle(pattern(name)).period for name in ("block", "pulsar")] == [1, 3]
    assert [step(pattern("diehard"), count).any() for count in (129, 130)] == [True, False]
    assert step(pattern("R pentomino"), 1103).sum() == 116


@pytest.mark.parametrize("name", patterns())
def test_a_pattern_is_centred_as_a_file_of_it_would_be(name):
    text = "\n".join("".join(map(str, row)) for row in pattern(name, margin=0))
    for board in (pattern(name), pattern(name, shape=(41, 50))):
        assert np.array_equal(board, read(io.StringIO(text), shape=board.shape))


def test_a_margin_goes_on_every_side():
    assert_array_equal(pattern("glider", margin=2), np.pad(np.uint8(GLIDER), 2), strict=True)


@pytest.mark.parametrize(
    ("name", "options", "kind", "message"),
    [
        ("slider", {}, ValueError, "unknown pattern.*glider"),
        ("glider", {"shape": (2, 9)}, ValueError, "does not fit"),
        ("glider", {"shape": (9, 9), "margin": 0}, ValueError, "not both"),
        ("glider", {"margin": -1}, ValueError, "margin must be"),
        ("glider", {"margin": 2**40}, MemoryError, "too large"),
    ],
)
def test_a_bad_request_is_refused(name, options, kind, message):
    with pytest.raises(kind, match=message):
        pattern(name, **options)
