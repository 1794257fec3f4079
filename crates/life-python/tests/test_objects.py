"""`identify`, `census`, and images from `write`."""

import io
from collections import Counter

import numpy as np
import pytest
from PIL import Image
from reference import GLIDER

from life_engines import Life, census, identify, pattern, soup, write


def test_an_array_or_a_name_is_on_the_plane_and_a_life_on_its_own_board():
    expected = ("spaceship", 4, 1, 1, "xq4_153", "glider", 0, [("xq4_153", "glider", 1)])
    assert identify(GLIDER) == identify("glider") == expected
    assert identify(pattern("xq4_153", margin=0)).apgcode == "xq4_153"
    life = Life(pattern("glider"))
    assert identify(life) == identify(pattern("glider"), boundary="dead")
    assert (identify(life).objects, life.generation) == ([("xs4_33", "block", 1)], 0)
    assert identify("r-pentomino", 1000) == ("unknown", *[None] * 7)
    with pytest.raises(ValueError, match="rule"):
        identify(life, rule="B36/S23")


@pytest.mark.parametrize("boundary", ["plane", "dead", "wrap"])
def test_a_census_counts_what_each_soup_leaves(boundary):
    expected = Counter()
    for board in soup((9, 14), seeds=range(3, 43)):
        expected.update(
            {row.apgcode: row.count for row in identify(board, boundary=boundary).objects}
        )
    found = census((9, 14), 40, seed=3, boundary=boundary)
    assert {row.apgcode: row.count for row in found} == expected


@pytest.mark.parametrize(
    "options",
    [{"shape": (4, 4)}, {"shape": (9, 9), "boundary": "plane"}, {"density": 2}, {"rule": "B0/S"}],
)
def test_a_census_refuses_soups_that_cannot_be_made(options):
    with pytest.raises(ValueError):
        census((8, 8), 1, **options)


def test_a_png_shows_the_board_and_a_gif_its_next_generations(tmp_path):
    life = Life(np.pad(GLIDER, 2))
    write(tmp_path / "a.PNG", life, scale=1)
    pixels = np.asarray(Image.open(tmp_path / "a.PNG"))
    assert np.array_equal(pixels != pixels[0, 0], life)
    file = io.BytesIO()
    write(file, life, "gif", generations=8, every=2, fps=10)
    film = Image.open(file)
    assert (film.n_frames, film.info["duration"], life.generation) == (5, 100, 0)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("a.rle", {"scale": 2}),
        ("a.png", {"generations": 2}),
        ("a.gif", {"fps": 0}),
        ("a.png", {"scale": 10**4}),
    ],
)
def test_options_that_do_not_suit_the_file_are_refused(tmp_path, name, options):
    with pytest.raises((ValueError, MemoryError)):
        write(tmp_path / name, GLIDER, **options)
    assert not list(tmp_path.iterdir())
