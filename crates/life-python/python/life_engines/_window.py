"""Cells read from a `Life`, in an array that cannot take an edit and then lose it."""

from collections.abc import Callable
from typing import Any, Self, SupportsIndex

import numpy as np

from ._convert import Cells


class Window(np.ndarray[Any, np.dtype[np.uint8]]):
    """A read-only array, except that an operator such as `|=` edits the board that it came from.

    Python runs `life[y] |= 1` as a read, then `|=` on the result, and then an assignment, so a plain
    read-only array would refuse it. Views of a window are plainly read-only, and its copies are free.
    """

    _cells: Cells
    _write_back: Callable[[Cells], Any] | None = None
    _last_edit: Any = None
    """What `_write_back` last returned."""

    @classmethod
    def over(cls, cells: Cells, write_back: Callable[[Cells], Any]) -> Self:
        # A view of a read-only buffer cannot be made writeable again.
        window = np.asarray(cells.data.toreadonly()).view(cls)
        window._cells, window._write_back = cells, write_back
        return window

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        target = inputs[0] if method == "at" else options.get("out", [None])[0]
        write_back = target._write_back if isinstance(target, Window) else None
        edited = np.array(target) if write_back else None

        def plain(value: Any) -> Any:
            if write_back and value is target:
                return edited
            return np.asarray(value) if isinstance(value, Window) else value

        inputs = tuple(map(plain, inputs))
        options = {name: plain(value) for name, value in options.items()}
        if "out" in options:
            options["out"] = tuple(map(plain, options["out"]))
        # `ufunc.at` does not look at this flag for itself.
        if method == "at" and isinstance(target, Window) and not inputs[0].flags.writeable:
            raise ValueError("output array is read-only")
        result = getattr(ufunc, method)(*inputs, **options)
        if write_back and edited is not None:
            target._last_edit = write_back(edited)
            target._cells[...] = edited
        return target if write_back and result is edited else result

    def __reduce_ex__(self, protocol: SupportsIndex) -> Any:
        return np.array(self).__reduce_ex__(protocol)

    def __repr__(self) -> str:
        return repr(np.asarray(self))
