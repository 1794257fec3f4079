"""A board that stays inside an engine."""

import io
import os
import threading
import warnings
from collections.abc import Iterator, MutableSequence
from copy import deepcopy
from typing import Any, Self, SupportsIndex, cast, overload

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _convert, _index, _native
from ._window import Window

_INTEGERS = (int, np.integer)

# Asking the system every time would be a quarter of the cost of reading a cell.
_process = {"id": os.getpid()}
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=lambda: _process.update(id=os.getpid()))


def engines() -> dict[str, str]:
    """Returns the name of each engine that a `Life` can run on, and what it is good for."""
    return dict(_native.engines())


class Life:
    """A board that stays inside an engine between calls, at one bit a cell or less.

    Index it as an array, to read or to edit a cell or a window. `numpy.asarray` copies all of it.

        >>> life = Life([[0, 1, 0], [0, 1, 0], [0, 1, 0]])
        >>> life.advance()
        >>> life[1, :]
        array([1, 1, 1], dtype=uint8)

    On the plane, an index is a place, which may be negative, and the open end of a slice is the edge
    of the live cells. So `life[...]`, `shape` and the picture cover just those.

    `copy.copy` and `pickle` work on it, and a notebook shows it as a picture. Threads may share it:
    each call waits for the one before.

    Args:
        board: One board, in any form that `step` takes. It is copied.
        rule: Any Life-like rule, such as "B36/S23" or "HighLife".
        boundary: "dead" if the cells outside the board are dead, "wrap" for a torus, or "plane"
            for no edge at all, with the corner of `board` at (0, 0).
        engine: One of `engines()`. All give the same answers, at different speeds.
        memory: The first value of the property `memory`.
    """

    __slots__ = (
        "__weakref__",
        "_board",
        "_boundary",
        "_engine",
        "_frame",
        "_inner",
        "_locks",
        "_rule",
    )

    def __init__(
        self,
        board: ArrayLike,
        rule: str = "B3/S23",
        boundary: str = "dead",
        engine: str = "auto",
        *,
        memory: SupportsIndex | None = None,
    ) -> None:
        if isinstance(board, Life):
            expect_rules(board, rule, boundary)
            with board._lock():
                self._hold(board._board.on_engine(engine))
            self._board.set_generation(0)
        else:
            cells = _convert.to_cells(_convert.as_boards(board, "board", batch=False), "board")
            self._hold(_native.Board.from_cells(cells, rule, boundary, engine))
        if memory is not None:
            self.memory = memory

    @classmethod
    def empty(
        cls,
        shape: _convert.Shape | None = None,
        rule: str = "B3/S23",
        boundary: str = "dead",
        engine: str = "auto",
    ) -> Self:
        """Returns a board of (height, width) with no live cell.

        On "auto", "sparse" and "hashlife" it may be far larger than any array. The plane needs no
        `shape`, and is the same with any.
        """
        if shape is None and boundary != "plane":
            raise ValueError("give a shape, or boundary='plane'")
        sides = (0, 0) if shape is None else _convert.sides("shape", shape)
        return cls._of(_native.Board(sides, rule, boundary, engine))

    @classmethod
    def _of(cls, board: _native.Board) -> Self:
        life = cls.__new__(cls)
        life._hold(board)
        return life

    def _hold(self, board: _native.Board) -> None:
        self._board = board
        (height, width), (top, left), self._rule, self._boundary, self._engine = board.settings()
        # The indexes of the rows and the columns that the engine holds.
        self._frame = range(top, top + height), range(left, left + width)
        # Those that may be edited. Life on the plane's outermost cells would spread beyond them.
        self._inner = [side[1:-1] if self._boundary == "plane" else side for side in self._frame]
        self._locks: dict[int, threading.RLock] = {}

    def _lock(self) -> "threading.RLock":
        # Each process has its own: a child of `fork` may inherit a lock whose owner is gone.
        process = _process["id"]
        return self._locks.get(process) or self._locks.setdefault(process, threading.RLock())

    @property
    def shape(self) -> tuple[int, int]:
        """The height and the width of the board, or on the plane of the live cells."""
        rows, columns = self._shown()
        return len(rows), len(columns)

    @property
    def rule(self) -> str:
        """The rule, spelt as in "B3/S23"."""
        return self._rule

    @property
    def boundary(self) -> str:
        """What lies beyond the edge: "dead" or "wrap", or "plane" if there is no edge."""
        return self._boundary

    @property
    def engine(self) -> str:
        """The name of the engine."""
        return self._engine

    @property
    def memory(self) -> int | None:
        """The most bytes that HashLife may remember, on "hashlife" or "auto", and otherwise None.

        It starts at 256 MiB. Set it higher to speed up a long run of a large pattern.
        """
        with self._lock():
            return self._board.memory()

    @memory.setter
    def memory(self, value: SupportsIndex) -> None:
        with self._lock():
            self._board.set_memory(_convert.count("memory", value))

    @property
    def generation(self) -> int:
        """The number of the present generation. It starts at 0, or at the number in a file."""
        with self._lock():
            return self._board.generation()

    @property
    def population(self) -> int:
        """The number of live cells."""
        with self._lock():
            return self._board.population()

    @property
    def bounding_box(self) -> tuple[slice, slice] | None:
        """The index of the smallest window that holds every live cell, or None if none lives."""
        rows, columns = self._live()
        return (slice(rows.start, rows.stop), slice(columns.start, columns.stop)) if rows else None

    def _live(self) -> tuple[range, range]:
        with self._lock():
            box = self._board.bounding_box()
        if box is None:
            return range(0), range(0)
        return self._frame[0][box[0] : box[1]], self._frame[1][box[2] : box[3]]

    def _shown(self) -> tuple[range, range]:
        return self._live() if self._boundary == "plane" else self._frame

    def advance(self, generations: SupportsIndex = 1) -> None:
        """Steps the board in place. After Ctrl-C, `generation` says how far it got."""
        generations = _convert.count("generations", generations)
        with self._lock():
            _convert.count("the generation reached", self._board.generation() + generations)
            self._board.advance(generations)

    def settle(self, limit: SupportsIndex | None = None) -> int | None:
        """Advances to the first generation that recurs, and returns the period.

        If no board recurs within `limit` more generations, it advances by that many and returns
        None. With no limit, a chaotic rule or a glider on a vast board can run for years.

        The plane has settled once it holds only objects that never meet, and the period is that of
        their shapes. That search has the limit of `identify`, and warns if it gives up there.
        """
        limit = None if limit is None else _convert.count("limit", limit)
        with self._lock():
            period = self._board.settle(limit)
        if period is None and limit is None and self._boundary == "plane":
            warnings.warn("no period was found: it may grow or change for ever", stacklevel=2)
        return period

    @overload
    def __getitem__(self, key: tuple[int, int]) -> int: ...  # type: ignore[overload-overlap]
    @overload
    def __getitem__(self, key: _index.Key) -> NDArray[np.uint8]: ...
    def __getitem__(self, key: _index.Key) -> int | NDArray[np.uint8]:
        """Returns the cell `life[y, x]` as 0 or 1, or a window such as `life[:8, :8]`.

        A window holds the cells as they are now. It is read-only, so that `life[y][x] = 1` is an
        error and not a lost edit, but an operator such as `|=` on it edits the board.
        """
        if cell := self._inner_cell(key):
            with self._lock():
                return self._board.get(cell)
        with self._lock():
            selection = self._select(key)
            cells, generation = self._read(selection), self._board.generation()

        def write_back(edited: _convert.Cells) -> tuple[Life, _index.Key, _index.Selection]:
            with self._lock():
                is_current = self.generation == generation
                if not (is_current and np.array_equal(self._read(selection), cells)):
                    raise ValueError(
                        "the board has changed since this window was read: read it again to edit "
                        "the board, or edit its copy()"
                    )
                self._write(selection, edited)
            return self, key, selection

        return Window.over(cells, write_back) if selection.shape else int(cells.item())

    def __setitem__(self, key: _index.Key, value: ArrayLike) -> None:
        """Overwrites a cell or a window. `value` is broadcast to it, as in NumPy."""
        if isinstance(value, _INTEGERS) and value in (0, 1) and (cell := self._inner_cell(key)):
            with self._lock():
                return self._board.set(cell, bool(value))
        # `life[...] &= mask` ends here, and on the plane its edit may have moved the open ends.
        edit = value._last_edit if isinstance(value, Window) else None
        with self._lock():
            if edit is not None and edit[0] is self and edit[1] is key:
                self._write(edit[2], value)
            else:
                self._write(self._select(key), value)

    def __iter__(self) -> Iterator[NDArray[np.uint8]]:
        """Yields the rows of `life[...]`, each as it is when its turn comes."""
        rows, columns = self._shown()
        return (self[y, columns.start : columns.stop] for y in rows)

    def _inner_cell(self, key: _index.Key) -> tuple[int, int] | None:
        """The engine's row and column, if the key is plainly one cell. This is only a short cut."""
        if type(key) is not tuple or len(key) != 2:
            return None
        y, x = key
        if type(y) is not int or type(x) is not int:
            if not (isinstance(y, np.integer) and isinstance(x, np.integer)):
                return None
            y, x = int(y), int(x)
        (rows, columns), (down, across) = self._inner, self._frame
        return (y - down.start, x - across.start) if y in rows and x in columns else None

    def _select(self, key: _index.Key) -> _index.Selection:
        if self._boundary == "plane":
            down = _index.unbounded("row", lambda: self._live()[0])
            return _index.select(key, down, _index.unbounded("column", lambda: self._live()[1]))
        height, width = self.shape
        return _index.select(key, _index.bounded("row", height), _index.bounded("column", width))

    def _read(self, selection: _index.Selection) -> _convert.Cells:
        out = _convert.new_array((len(selection.rows), len(selection.columns)))
        if out.size:
            self._board.read(*self._on_board(selection), out)
        return out.reshape(selection.shape)

    def _write(self, selection: _index.Selection, value: ArrayLike) -> None:
        rows, columns, shape = selection
        if self._boundary == "plane" and rows and columns:
            for name, indexes, inner in zip(("row", "column"), (rows, columns), self._inner):
                if indexes[0] not in inner or indexes[-1] not in inner:
                    raise IndexError(
                        f"the {self._engine} engine has room only for {name}s {inner[0]} to "
                        f"{inner[-1]} of the plane"
                    )
        given = _convert.to_cells(_convert.as_array(value, "value"), "value")
        cells = _convert.new_array(shape)
        cells[...] = given
        if cells.size:
            self._board.write(*self._on_board(selection), cells.reshape(len(rows), len(columns)))

    def _on_board(self, selection: _index.Selection) -> tuple[tuple[int, int], tuple[int, int]]:
        return (
            _index.start_and_step(selection.rows, self._frame[0].start),
            _index.start_and_step(selection.columns, self._frame[1].start),
        )

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a Life keeps its cells packed, so an array of them is always a copy")
        with self._lock():
            return np.asarray(self._read(self._select(...)), dtype)

    def __copy__(self) -> Self:
        with self._lock():
            twin = self._of(self._board.copy())
        twin._set_attributes(self._attributes())
        return twin

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = memo[id(self)] = self.__copy__()
        twin._set_attributes(deepcopy(self._attributes(), memo))
        return twin

    def _attributes(self) -> dict[str, Any]:
        """Whatever a subclass has added, in its dictionary or in slots."""
        own, slots = cast(tuple[Any, dict[str, Any]], object.__getstate__(self))
        return (own or {}) | {name: slots[name] for name in slots if name not in Life.__slots__}

    def _set_attributes(self, attributes: dict[str, Any]) -> None:
        for name, value in attributes.items():
            object.__setattr__(self, name, value)

    # Every release has to load this state, so keys may be added but never changed. The cells are a
    # pattern file, which keeps a vast board small and does not depend on the engine.
    def __getstate__(self) -> dict[str, Any]:
        with self._lock():
            cells = io.BytesIO()
            _native.send(self._board, cells.write, None)
            return {
                "cells": cells.getvalue(),
                "shape": None if self._boundary == "plane" else self.shape,
                "rule": self._rule,
                "boundary": self._boundary,
                "engine": self._engine,
                "generation": self._board.generation(),
                "attributes": self._attributes(),
            }

    def __setstate__(self, state: dict[str, Any]) -> None:
        options = {**state, "margin": None, "at": None, "alive": None}
        options["max_cells"] = _convert.LARGEST_COUNT
        board, _ = _native.read(state["cells"], options)
        board.set_generation(state["generation"])
        self._hold(board)
        self._set_attributes(state["attributes"])

    def _repr_png_(self) -> bytes | None:
        """Notebooks call this for a picture of the board."""
        with self._lock():
            return self._board.png() if min(self.shape) > 0 else None

    def __repr__(self) -> str:
        return (
            f"<Life shape={self.shape} rule={self._rule!r} boundary={self._boundary!r} "
            f"engine={self._engine!r} generation={self.generation} population={self.population}>"
        )


def expect_rules(board: object, rule: str, boundary: str, name: str = "board") -> None:
    """Refuses a `Life`, alone or in nested lists, whose rules differ from those of the call."""
    if type(board) is np.ndarray:
        return
    if isinstance(board, Life):
        *_, rule, boundary, _ = _native.Board((0, 0), rule, boundary, "auto").settings()
        if board.boundary == "plane" and boundary != "plane":
            raise ValueError(
                f"{name} is a Life on the open plane, and this call is for a bounded board: "
                "call its own advance or settle, or give read or parse a margin"
            )
        if (rule, boundary) != (board.rule, board.boundary):
            raise ValueError(
                f"{name} is a Life with rule={board.rule!r}, boundary={board.boundary!r}, but this "
                f"call has rule={rule!r}, boundary={boundary!r}: pass the same, or pass "
                "numpy.asarray(board) to take only its cells"
            )
    elif isinstance(board, tuple | MutableSequence):
        for index, part in enumerate(board):
            # A row of cells holds no board, and looking through it would be slow.
            if isinstance(part, int | float | np.generic):
                break
            expect_rules(part, rule, boundary, f"{name}[{index}]")
