"""What every later release has to keep. Add to this file, and change nothing in it."""

import inspect
import pickle
from importlib import metadata, resources
from pathlib import Path

import numpy as np
import pytest
from reference import GLIDER

import life_engines
from life_engines import Life, Settled, testing

RULES = "rule='B3/S23', boundary='dead'"
SIGNATURES = {
    life_engines.step: f"(board, generations=1, {RULES}, *, out=None)",
    life_engines.trajectory: f"(board, generations, {RULES})",
    life_engines.settle: f"(board, limit=None, {RULES})",
    life_engines.soup: "(shape, seed=None, density=0.5, *, seeds=None)",
    life_engines.pattern: "(name, *, shape=None, margin=None)",
    life_engines.patterns: "()",
    life_engines.engines: "()",
    life_engines.read: (
        "(file, *, shape=None, margin=None, at=None, rule=None, boundary=None, engine='auto', "
        "max_cells=None, alive=None)"
    ),
    life_engines.write: (
        "(file, board, format=None, *, generations=None, every=None, fps=None, scale=None)"
    ),
    life_engines.identify: "(board, limit=None, rule=None, boundary=None)",
    life_engines.census: (
        "(soup, count, *, seed=1, density=0.5, rule='B3/S23', boundary=None, shape=None, "
        "limit=None)"
    ),
    life_engines.Identity: "(kind, period, dx, dy, apgcode, name, lifespan, objects)",
    life_engines.Objects: "(apgcode, name, count)",
    life_engines.Count: "(apgcode, name, count, first_seed)",
    Settled: "(board, generation, period)",
    Life: f"(board, {RULES}, engine='auto', *, memory=None)",
    Life.empty: f"(shape=None, {RULES}, engine='auto')",
    Life.advance: "(self, generations=1)",
    Life.settle: "(self, limit=None)",
    testing.check: (
        f"(step_function, *, {RULES}, dtype='uint8', min_shape=(1, 1), max_shape=None, "
        "shape_multiple=(1, 1), square_only=False, powers_of_two=False, effort='normal', seed=0)"
    ),
}
PROPERTIES = {
    "shape",
    "rule",
    "boundary",
    "engine",
    "generation",
    "population",
    "bounding_box",
    "memory",
}


def public_names(item):
    return {name for name in dir(item) if not name.startswith("_")}


@pytest.mark.parametrize("item", SIGNATURES, ids=lambda item: item.__qualname__)
def test_a_signature_is_kept_and_documented(item):
    parameters = inspect.signature(item).parameters.values()
    untyped = [parameter.replace(annotation=parameter.empty) for parameter in parameters]
    assert str(inspect.Signature(untyped)) == SIGNATURES[item]
    assert item.__doc__


def test_every_public_name_is_pinned_here():
    pinned = {item.__qualname__ for item in SIGNATURES}
    methods = {f"Life.{name}" for name in public_names(Life) - PROPERTIES}
    assert public_names(life_engines) == set(life_engines.__all__)
    assert {*life_engines.__all__, *testing.__all__, *methods} == pinned | {"testing"}
    assert all(isinstance(getattr(Life, name), property) for name in PROPERTIES)


def test_the_names_of_engines_and_patterns_are_kept():
    engines = "naive u64 rows bitpacked parallel sparse hashlife auto"
    patterns = """block blinker toad beacon pulsar pentadecathlon glider lwss gosper-gun simkin-gun
        diehard r-pentomino acorn"""
    assert set(engines.split()) <= set(life_engines.engines())
    assert set(patterns.split()) <= set(life_engines.patterns())


def test_the_package_has_its_version_and_its_types():
    assert life_engines.__version__ == metadata.version("life-engines")
    assert (resources.files(life_engines) / "py.typed").is_file()


def test_a_pickle_from_the_first_release_opens():
    small, vast, settled = pickle.loads((Path(__file__).parent / "0.1.0.pickle").read_bytes())
    assert repr(small) == (
        "<Life shape=(6, 8) rule='B36/S23' boundary='wrap' engine='bitpacked' "
        "generation=4 population=5>"
    )
    assert np.array_equal(small, np.pad(GLIDER, [(1, 2), (1, 4)]))
    assert (vast.shape, vast.engine, vast.generation) == ((10**9, 10**10), "hashlife", 4_000_000)
    assert vast.bounding_box == np.s_[1_000_000:1_000_003, 1_000_000:1_000_003]
    assert vast[vast.bounding_box].tolist() == GLIDER
    assert type(settled) is Settled and settled.period == 2


def test_a_pickle_of_the_plane_opens():
    for life in pickle.loads((Path(__file__).parent / "plane.pickle").read_bytes()):
        assert (life.boundary, life.rule, life.generation) == ("plane", "B36/S23", 12)
        assert life.bounding_box == np.s_[901:904, -69:-66] and life[...].tolist() == GLIDER


def test_a_pickle_names_no_private_module():
    assert b"life_engines._" not in pickle.dumps([Life(GLIDER), life_engines.settle(GLIDER)])
