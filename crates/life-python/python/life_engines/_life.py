"""A board that stays inside an engine."""

import io
import os
import threading
from collections.abc import MutableSequence
from copy import deepcopy
from typing import Any, Self, SupportsIndex, cast, overload

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _convert, _index, _native
from ._window import Window, read_only


def engines() -> dict[str, str]:
    """Returns the name of each engine that a `Life` can run on, and what it is good for."""
    return dict(_native.engines())


class Life:
    """A board that stays inside an engine between calls, at one bit a cell or less.

    Index it as an array, to read or to edit a cell or a window. `numpy.array` copies all of it.

        >>> life = Life([[0, 1, 0], [0, 1, 0], [0, 1, 0]])
        >>> life.advance()
        >>> life[1, :]
        array([1, 1, 1], dtype=uint8)

    `copy.copy` and `pickle` work on it, and a notebook shows it as a picture. Threads may share it:
    each call waits for the one before.

    Args:
        board: One board, in any form that `step` takes. It is copied.
        rule: Any Life-like rule, such as "B36/S23" or "HighLife".
        boundary: "dead" if the cells outside the board are dead, or "wrap" for a torus.
        engine: One of `engines()`. All give the same answers, at different speeds.
    """

    __slots__ = ("__weakref__", "_board", "_boundary", "_engine", "_locks", "_rule", "_shape")

    def __init__(
        self, board: ArrayLike, rule: str = "B3/S23", boundary: str = "dead", engine: str = "auto"
    ) -> None:
        if isinstance(board, Life):
            expect_rules(board, rule, boundary)
            with board._lock():
                self._hold(board._board.on_engine(engine))
        else:
            cells = _convert.to_cells(_convert.as_boards(board, "board", batch=False), "board")
            self._hold(_native.Board.from_cells(cells, rule, boundary, engine))

    @classmethod
    def empty(
        cls,
        shape: _convert.Shape,
        rule: str = "B3/S23",
        boundary: str = "dead",
        engine: str = "auto",
    ) -> Self:
        """Returns a board of (height, width) with no live cell.

        On "auto", "sparse" and "hashlife" it may be far larger than any array.
        """
        return cls._of(_native.Board(_convert.sides("shape", shape), rule, boundary, engine))

    @classmethod
    def _of(cls, board: _native.Board) -> Self:
        life = cls.__new__(cls)
        life._hold(board)
        return life

    def _hold(self, board: _native.Board) -> None:
        self._board = board
        self._shape, self._rule, self._boundary, self._engine = board.settings()
        self._locks: dict[int, threading.RLock] = {}

    def _lock(self) -> "threading.RLock":
        # Each process has its own: a child of `fork` may inherit a lock whose owner is gone.
        return self._locks.setdefault(os.getpid(), threading.RLock())

    @property
    def shape(self) -> tuple[int, int]:
        """The height and the width."""
        return self._shape

    @property
    def rule(self) -> str:
        """The rule, spelt as in "B3/S23"."""
        return self._rule

    @property
    def boundary(self) -> str:
        """What lies beyond the edge: "dead" or "wrap"."""
        return self._boundary

    @property
    def engine(self) -> str:
        """The name of the engine."""
        return self._engine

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
        with self._lock():
            box = self._board.bounding_box()
        return None if box is None else (slice(*box[:2]), slice(*box[2:]))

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
        """
        limit = _convert.LARGEST_COUNT if limit is None else _convert.count("limit", limit)
        with self._lock():
            return self._board.settle(min(limit, _convert.LARGEST_COUNT - self._board.generation()))

    @overload
    def __getitem__(self, key: tuple[int, int]) -> int: ...  # type: ignore[overload-overlap]
    @overload
    def __getitem__(self, key: _index.Key) -> NDArray[np.uint8]: ...
    def __getitem__(self, key: _index.Key) -> int | NDArray[np.uint8]:
        """Returns the cell `life[y, x]` as 0 or 1, or a window such as `life[:8, :8]`.

        A window holds the cells as they are now. It is read-only, so that `life[y][x] = 1` is an
        error and not a lost edit, but an operator such as `|=` on it edits the board.
        """
        with self._lock():
            selection = _index.select(key, self._shape)
            cells, generation = self._read(selection), self._board.generation()

        def write_back(edited: _convert.Cells) -> None:
            with self._lock():
                is_current = self.generation == generation
                if not (is_current and np.array_equal(self._read(selection), cells)):
                    raise ValueError(
                        "the board has changed since this window was read: read it again to edit "
                        "the board, or edit its copy()"
                    )
                self._write(selection, edited)

        return Window.over(cells, write_back) if selection.shape else int(cells.item())

    def __setitem__(self, key: _index.Key, value: ArrayLike) -> None:
        """Overwrites a cell or a window. `value` is broadcast to it, as in NumPy."""
        self._write(_index.select(key, self._shape), value)

    def _read(self, selection: _index.Selection) -> _convert.Cells:
        out = _convert.new_array(selection.size)
        if out.size:
            self._board.read(selection.rows, selection.columns, out)
        return out.reshape(selection.shape)

    def _write(self, selection: _index.Selection, value: ArrayLike) -> None:
        given = _convert.to_cells(_convert.as_array(value, "value"), "value")
        cells = _convert.new_array(selection.shape)
        cells[...] = given
        if cells.size:
            with self._lock():
                self._board.write(selection.rows, selection.columns, cells.reshape(selection.size))

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a Life keeps its cells packed, so an array of them is always a copy")
        with self._lock():
            cells = self._read(_index.select(..., self._shape))
        # Whoever does not ask for a copy may expect an edit to reach the board.
        return np.asarray(cells if copy else read_only(cells), dtype)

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
                "shape": self._shape,
                "rule": self._rule,
                "boundary": self._boundary,
                "engine": self._engine,
                "generation": self._board.generation(),
                "attributes": self._attributes(),
            }

    def __setstate__(self, state: dict[str, Any]) -> None:
        options = {**state, "margin": 0, "at": None, "max_cells": _convert.LARGEST_COUNT}
        board, _ = _native.read(state["cells"], options)
        board.set_generation(state["generation"])
        self._hold(board)
        self._set_attributes(state["attributes"])

    def _repr_png_(self) -> bytes | None:
        """Notebooks call this for a picture of the board."""
        with self._lock():
            return self._board.png() if min(self._shape) > 0 else None

    def __repr__(self) -> str:
        return (
            f"<Life shape={self._shape} rule={self._rule!r} boundary={self._boundary!r} "
            f"engine={self._engine!r} generation={self.generation} population={self.population}>"
        )


def expect_rules(board: object, rule: str, boundary: str, name: str = "board") -> None:
    """Refuses a `Life`, alone or in nested lists, whose rules differ from those of the call."""
    if type(board) is np.ndarray:
        return
    if isinstance(board, Life):
        _, rule, boundary, _ = _native.Board((0, 0), rule, boundary, "naive").settings()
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
