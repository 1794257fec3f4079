"""What a pattern is, and what soups leave."""

from typing import NamedTuple, SupportsIndex

from numpy.typing import ArrayLike

from . import _convert, _native
from ._life import Life, expect_rules
from ._patterns import pattern


class Objects(NamedTuple):
    """How many objects of one kind a pattern leaves."""

    apgcode: str
    name: str | None
    count: int  # type: ignore[assignment]


class Identity(NamedTuple):
    """What `identify` found. A field is None where it does not apply.

    Attributes:
        kind: "still life", "oscillator" or "spaceship" if the pattern itself recurs. Otherwise
            "dies", "settles", or "unknown" at the limit.
        period: After how many generations it recurs.
        dx: How far it has moved by then, to the right.
        dy: Likewise, down.
        apgcode: Its code, which is the same in every phase and orientation.
        name: Its common name.
        lifespan: The first generation from which there are only objects that never meet.
        objects: Those objects, the commonest first.
    """

    kind: str
    period: int | None
    dx: int | None
    dy: int | None
    apgcode: str | None
    name: str | None
    lifespan: int | None
    objects: list[Objects] | None


class Count(NamedTuple):
    """A row of a `census`: how many objects of one kind there were, and the first soup with one."""

    apgcode: str
    name: str | None
    count: int  # type: ignore[assignment]
    first_seed: int


def identify(
    board: Life | ArrayLike | str,
    limit: SupportsIndex | None = None,
    rule: str | None = None,
    boundary: str | None = None,
) -> Identity:
    """Says what a pattern is, or how long it lives and which objects it leaves.

        >>> identify([[1, 1, 1]])[:6]
        ('oscillator', 2, 0, 0, 'xp2_7', 'blinker')

    Args:
        board: A `Life`, which does not move; one board, as an array; or a name for `pattern`.
        limit: The longest lifespan to look for. Without it that is 2**17 generations, or fewer
            for a pattern that keeps growing on the plane.
        rule: Any Life-like rule. Without it, that of a `Life`, or else "B3/S23".
        boundary: "dead", "wrap" or "plane". Without it, that of a `Life`, or else "plane".
    """
    if isinstance(board, Life):
        expect_rules(board, rule or board.rule, boundary or board.boundary)
    else:
        cells = pattern(board) if isinstance(board, str) else board
        board = Life(cells, rule or "B3/S23", boundary or "plane")
    limit = None if limit is None else _convert.count("limit", limit)
    with board._lock():
        kind, whole, shift, lifespan, objects = _native.identify(board._board, limit)
    apgcode, name, period = whole or (None, None, None)
    dx, dy = shift or (None, None)
    left = None if lifespan is None else [Objects(*row) for row in objects]
    return Identity(kind, period, dx, dy, apgcode, name, lifespan, left)


def census(
    soup: _convert.Shape,
    count: SupportsIndex,
    *,
    seed: SupportsIndex = 1,
    density: float = 0.5,
    rule: str = "B3/S23",
    boundary: str | None = None,
    shape: _convert.Shape | None = None,
    limit: SupportsIndex | None = None,
) -> list[Count]:
    """Counts the objects that many soups leave, and returns the commonest first.

    Soups that do not settle are counted under the apgcode "unsettled".

    Args:
        soup: The (height, width) of each soup.
        count: How many soups.
        seed: That of the first soup, as in `soup(shape, seed)`. The others follow it.
        density: The share of their cells that are alive.
        rule: Any Life-like rule.
        boundary: "dead", "wrap" or "plane". Without it, "plane", or with a `shape`, "dead".
        shape: The (height, width) of a bounded board. Without it, that of the soup.
        limit: As in `identify`.
    """
    boundary = boundary or ("plane" if shape is None else "dead")
    if boundary == "plane" and shape is not None:
        raise ValueError("the plane has no shape")
    sides = _convert.sides("soup", soup)
    board = sides if shape is None else _convert.sides("shape", shape)
    soups = {
        "soup": sides,
        "count": _convert.count("count", count),
        "seed": _convert.count("seed", seed),
        "density": density,
        "rule": rule,
        "boundary": boundary,
        "shape": None if boundary == "plane" else board,
        "limit": None if limit is None else _convert.count("limit", limit),
    }
    return [Count(*named, first_seed) for named, first_seed in _native.census(soups)]
