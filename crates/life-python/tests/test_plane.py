"""A `Life` on the open plane."""

import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal
from reference import BLINKER, ENGINES, GLIDER, boards, convolved
from test_files import GLIDER_RLE, parse
from test_life import COPIERS, picture_of

from life_engines import Life, pattern, read, settle, step, write

small = st.integers(0, 9)
PLACED = "#N Traveller\n#CXRLE Pos=-70,900 Gen=8\n" + GLIDER_RLE


def state_of(life):
    return life.boundary, life.rule, life.generation, life.bounding_box, life[...].tolist()


def saved(life, format=None):
    file = io.StringIO()
    write(file, life, format)
    return file.getvalue()


@given(boards(small, small), small, st.sampled_from(["auto", "sparse", "hashlife", "bitpacked"]))
def test_an_array_runs_as_if_it_had_no_edge(board, generations, engine):
    life = Life(board, boundary="plane", engine=engine)
    life.advance(generations)
    height, width = board.shape
    expected = convolved(np.pad(board, 10), generations)
    assert_array_equal(life[-10 : height + 10, -10 : width + 10], expected)
    assert_array_equal(life[height + 9 : -11 : -2, -3], expected[::-2, 7])
    assert life.shape == np.shape(life) == np.asarray(life).shape == life[...].shape
    assert np.sum(life) == life.population == expected.sum()


@pytest.mark.parametrize(
    ("text", "options", "boundary", "shape"),
    [
        ("x = 3, y = 1\n3o!", {}, "plane", (3, 1)),
        ("x = 3, y = 1\n3o!", {"rule": "HighLife", "at": (5, 5)}, "plane", (3, 1)),
        ("!Name: Blinker\nOOO", {}, "plane", (3, 1)),
        ("x = 3, y = 1\n3o!", {"margin": 0}, "dead", (1, 3)),
        ("x = 3, y = 1\n3o!", {"boundary": "dead"}, "dead", (1, 3)),
        ("x = 3, y = 1\n3o!", {"shape": (5, 6)}, "dead", (5, 6)),
        ("...\nOOO\n...", {}, "dead", (3, 3)),
        ("x = 3, y = 1, rule = B3/S23:T8,6\n3o!", {}, "wrap", (6, 8)),
        ("x = 3, y = 1, rule = B3/S23:T8,6\n3o!", {"boundary": "plane"}, "plane", (3, 1)),
        ("x = 3, y = 1, rule = B3/S23:K8*,6\n3o!", {"boundary": "plane"}, "plane", (3, 1)),
    ],
)
def test_a_file_gets_the_board_that_it_means(text, options, boundary, shape):
    life = parse(text, **options)
    life.advance()
    assert (life.boundary, life.shape) == (boundary, shape)


def test_indexes_are_places_on_the_plane():
    life = parse(PLACED)
    assert life.bounding_box == np.s_[900:903, -70:-67]
    assert life[life.bounding_box].tolist() == [row.tolist() for row in life] == GLIDER
    assert (life[900, -69], life[-1, -1], life[901:, :-68].tolist()) == (1, 0, [[0, 0], [1, 1]])
    assert life[::-1, ::-1].tolist() == np.flip(GLIDER).tolist()
    assert parse(PLACED, at=(-4, 6)).bounding_box == np.s_[-4:-1, 6:9]
    assert_array_equal(picture_of(life), picture_of(Life(GLIDER)))


def test_an_empty_plane_has_no_shape_and_can_be_edited_anywhere():
    for life in (Life.empty(boundary="plane"), Life.empty((4, 4), boundary="plane")):
        assert (life.shape, life[...].shape, list(life)) == ((0, 0), (0, 0), [])
        assert life._repr_png_() is life.bounding_box is None
        life[:3, :3] = GLIDER
        life[-(10**15), 10**15 : 10**15 + 3] = 1
        life.advance(4001)
        assert (life.population, life[1 - 10**15, 10**15 + 1]) == (8, 1)


def test_an_operator_in_place_edits_the_cells_that_it_read():
    life = Life([[1, 0, 0], [0, 0, 1]], boundary="plane")
    life[...] &= np.uint8([[0], [1]])
    assert (life.bounding_box, life.population) == (np.s_[1:2, 2:3], 1)


@pytest.mark.parametrize("engine", ENGINES)
def test_a_cell_beyond_the_engines_room_is_dead_and_cannot_be_edited(engine):
    life = Life(GLIDER, boundary="plane", engine=engine)
    for key in [(2**60, 0), (0, -(2**59)), np.s_[2**60 : 2**60 + 2, :2], np.s_[0, : 2**61 : 2**60]]:
        assert not np.any(life[key])
        with pytest.raises(IndexError, match="room"):
            life[key] = 1
    with pytest.raises(IndexError):
        life[10**30, 0]
    with pytest.raises(MemoryError):
        life[-(2**61) : 2**61, 0]
    assert_array_equal(life, GLIDER)


def test_an_engine_that_runs_out_of_room_stops_and_can_hand_over():
    life = Life(GLIDER, boundary="plane", engine="bitpacked")
    with pytest.raises(ValueError, match="reached the edge"):
        life.advance(5000)
    roomy = Life(life, boundary="plane")
    roomy.advance(5000 - life.generation)
    assert roomy.bounding_box == (slice(1250, 1253), slice(1250, 1253))


def test_settling_always_ends():
    assert parse("x = 3, y = 1\n3o!").settle() == 2
    diehard = Life(pattern("diehard", margin=0), boundary="plane")
    assert (diehard.settle(), diehard.generation) == (1, 130)
    glider = parse(GLIDER_RLE)
    assert (glider.settle(40), glider.generation) == (4, 0)
    gun = Life(pattern("gosper-gun"), boundary="plane")
    assert (gun.settle(40), gun.generation) == (None, 40)
    with pytest.warns(UserWarning, match="for ever") as reasons:
        assert gun.settle() is None
    assert reasons[0].filename == __file__


@pytest.mark.parametrize("engine", ["auto", "sparse", "hashlife", "bitpacked"])
@pytest.mark.parametrize("text", [PLACED, "x = 0, y = 0\n!"])
def test_a_copy_a_file_and_another_engine_keep_everything(engine, text):
    life = parse(text, rule="HighLife", engine=engine)
    life.advance(5)
    twins = [copier(life) for copier in COPIERS]
    twins += [parse(saved(life, format)) for format in ("rle", "macrocell", "cells", "life106")]
    for twin in twins:
        assert state_of(twin) == state_of(life)
        assert saved(twin) == saved(life)
    for other in ("sparse", "hashlife", "u64"):
        assert state_of(Life(life, life.rule, "plane", other))[3:] == state_of(life)[3:]
    assert ("Traveller" in saved(life)) == (text is PLACED)


def test_a_bounded_board_keeps_its_files_generation_and_comments():
    life = parse(PLACED, margin=2)
    assert Life(life, engine="hashlife").generation == 0
    for twin in [copier(life) for copier in COPIERS]:
        assert (twin.generation, twin.shape) == (8, (7, 7))
        assert "Traveller" in saved(twin, "life106")
    assert "\n-69 900\n" in saved(life, "life106")


def test_a_vast_pattern_is_sent_to_macrocell(tmp_path):
    life = Life(pattern("gosper-gun"), boundary="plane", engine="hashlife")
    life.advance(10**12)
    with pytest.raises(MemoryError, match="macrocell"):
        write(tmp_path / "far.rle", life)
    write(tmp_path / "far.mc", life)
    for twin in (read(tmp_path / "far.mc", engine="hashlife"), COPIERS[-1](life)):
        assert (twin.population, twin.bounding_box) == (life.population, life.bounding_box)


@pytest.mark.parametrize("take", [step, settle, Life])
def test_the_plane_is_never_walled_in_unasked(take):
    life = Life(BLINKER, boundary="plane")
    for board in (life, [[life]]):
        with pytest.raises(ValueError, match="plane|must have the shape"):
            take(board)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: step(BLINKER, boundary="plane"), "use a Life"),
        (lambda: step(parse("3o!")), "call its own advance"),
        (lambda: settle(Life(BLINKER, boundary="plane"), boundary="plane"), "use a Life"),
        (lambda: Life(BLINKER, "B0/S8", "plane"), "B0"),
        (lambda: Life(BLINKER, boundary="open"), "plane"),
        (lambda: Life.empty(), "shape"),
        (lambda: parse(GLIDER_RLE, boundary="plane", margin=0), "no shape or margin"),
        (lambda: parse(GLIDER_RLE, boundary="plane", shape=(9, 9)), "no shape or margin"),
    ],
)
def test_what_the_plane_cannot_do_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()
