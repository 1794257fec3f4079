"""Conway's Game of Life, and every Life-like rule, on NumPy arrays.

A board is an array of 0 and 1, indexed `board[y, x]`. A batch of boards is `boards[..., y, x]`.

    >>> import life_engines
    >>> life_engines.step([[0, 1, 0], [0, 1, 0], [0, 1, 0]])
    array([[0, 0, 0],
           [1, 1, 1],
           [0, 0, 0]])

`step`, `trajectory` and `settle` take arrays and return new ones, and `soup` and `pattern` make
them. A `Life` keeps a board inside an engine between calls, and `read` and `write` move it to and
from files. `identify` says what a pattern is, and `census` what soups leave.
`life_engines.testing.check` tests a step function of your own.
"""

from . import _native, testing
from ._arrays import Settled, settle, soup, step, trajectory
from ._files import read, write
from ._life import Life, engines
from ._objects import Count, Identity, Objects, census, identify
from ._patterns import pattern, patterns

__all__ = [
    "Count",
    "Identity",
    "Life",
    "Objects",
    "Settled",
    "census",
    "engines",
    "identify",
    "pattern",
    "patterns",
    "read",
    "settle",
    "soup",
    "step",
    "testing",
    "trajectory",
    "write",
]
__version__: str = _native.VERSION

# Pickles name a class by its module, and only this module's name is promised to last.
Life.__module__ = Settled.__module__ = __name__
Count.__module__ = Identity.__module__ = Objects.__module__ = __name__
