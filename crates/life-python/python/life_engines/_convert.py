"""Checks arguments, and converts arrays to and from the one byte a cell that the engines take."""

import operator
import sys
from collections.abc import Iterable
from numbers import Number
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native

Cells: TypeAlias = NDArray[np.uint8]
Shape: TypeAlias = Iterable[SupportsIndex]

LARGEST_COUNT = 2**64 - 1
UINT8 = np.dtype(np.uint8)


def integer(name: str, value: SupportsIndex) -> int:
    """An integer of any type as an `int`."""
    try:
        return operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {value!r}") from None


def count(name: str, value: SupportsIndex) -> int:
    """An integer that fits in 64 unsigned bits."""
    number = integer(name, value)
    if not 0 <= number <= LARGEST_COUNT:
        raise ValueError(f"{name} must be from 0 to 2**64 - 1, not {number}")
    return number


def sides(name: str, shape: Shape, *, batch: bool = False) -> tuple[int, ...]:
    """A height and a width. With `batch`, any other axes may come before them."""
    expected = _expected_shape(batch)
    if not isinstance(shape, Iterable):
        raise TypeError(f"{name} must be {expected}, not {shape!r}")
    lengths = tuple(integer(f"each side of {name}", side) for side in shape)
    if len(lengths) < 2 or (len(lengths) > 2 and not batch) or min(lengths) < 0:
        raise ValueError(f"{name} must be {expected}, with none negative, not {lengths}")
    if max(lengths) > sys.maxsize:
        raise MemoryError(f"{name} {lengths} is too large")
    return lengths


def refuse_channels(name: str, shape: tuple[int, ...]) -> None:
    """Refuses a batch of boards one cell wide, which is far more likely to be an image."""
    if len(shape) > 2 and shape[-1] == 1:
        raise ValueError(
            f"{name} is {shape}, and a last axis of 1 looks like an image's channel, but the last "
            "two axes are the board's height and width: drop that axis, as x[..., 0] does"
        )


def new_array(shape: tuple[int, ...], dtype: np.dtype[Any] = UINT8) -> NDArray[Any]:
    """As `numpy.empty`, which raises a `ValueError` for the very largest sizes."""
    try:
        return np.empty(shape, dtype)
    except ValueError:
        raise MemoryError(f"an array of shape {shape} is too large to fit in memory") from None


def as_array(value: ArrayLike, name: str) -> NDArray[Any]:
    """A plain array of numbers, which shares the memory of `value` if it can."""
    if type(value) is np.ndarray:
        array = value
    else:
        try:
            array = np.asarray(value)
        except ValueError as error:
            if not isinstance(value, list | tuple):
                raise
            raise ValueError(f"{name} is not rectangular: {error}") from None
        _refuse_masked(value, name, array.ndim)
    dtype = array.dtype
    is_added = dtype.isbuiltin == 2  # Another package defines it, as ml_dtypes does bfloat16.
    if not (np.can_cast(dtype, float) if is_added else dtype.kind in "biufO"):
        raise TypeError(f"{name} must hold bools, integers or floats, not {dtype}")
    if is_added and np.arange(2, dtype=UINT8).astype(dtype).astype(float).tolist() != [0, 1]:
        raise TypeError(f"{name} is of {dtype}, which cannot hold both 0 and 1")
    return array


def as_boards(value: ArrayLike, name: str, *, batch: bool) -> NDArray[Any]:
    """As `as_array`, for one board or, with `batch`, perhaps several."""
    array = as_array(value, name)
    if array.ndim == 2 or (array.ndim > 2 and batch):
        refuse_channels(f"the shape of {name}", array.shape)
        return array
    if array.ndim == 0 and not isinstance(value, np.ndarray):
        raise TypeError(f"{name} must be an array or nested lists, not {type(value).__name__}")
    message = f"{name} must have the shape {_expected_shape(batch)}, not {array.shape}"
    if isinstance(value, tuple) and array.shape == (2,):
        message += f": for an empty board of that size, use Life.empty({value})"
    raise ValueError(message)


def check_output(out: object, shape: tuple[int, ...]) -> None:
    """Refuses an `out` that cannot hold boards of this shape."""
    if not isinstance(out, np.ndarray) or isinstance(out, np.ma.MaskedArray):
        raise TypeError(f"out must be a NumPy array with no mask, not {type(out).__name__}")
    if as_array(out, "out").shape != shape:
        raise ValueError(f"out has the shape {out.shape}, but board has {shape}")
    if not out.flags.writeable:
        raise ValueError("out is read-only")


def is_bytes(dtype: np.dtype[Any]) -> bool:
    """Whether the values 0 and 1 are the bytes 0 and 1. In a float of one byte they are not."""
    return dtype.char in "?bB" and dtype.isbuiltin != 2


def to_cells(array: NDArray[Any], name: str) -> Cells:
    """One byte a cell in C order, in which 0 is dead. It may share the memory of `array`."""
    if is_bytes(array.dtype):
        cells = as_bytes(array)
        # NumPy takes any byte but 0 in an array of bools as true, and so do the engines.
        if array.dtype.kind == "b" or _native.is_binary(cells):
            return cells
    return compare(array, name)


def as_bytes(array: NDArray[Any]) -> Cells:
    """The bytes of an array whose items are one byte each, in C order and unchecked."""
    array = np.asarray(array, order="C")
    return array if array.dtype is UINT8 else array.view(UINT8)


def compare(array: NDArray[Any], name: str) -> Cells:
    """Finds the cells of an array of any type by comparing each value with 0 and with 1."""
    try:
        alive, is_valid = np.asarray(array == 1, order="C"), array == 0
    except TypeError:
        # Some objects, such as `pandas.NA`, cannot say whether they equal a number.
        is_number = np.vectorize(lambda value: isinstance(value, Number | np.bool_))(array)
        numbers = np.where(is_number, array, np.nan)
        alive, is_valid = np.asarray(numbers == 1, order="C"), numbers == 0
    is_valid |= alive
    if not is_valid.all():
        place = np.unravel_index(np.argmin(is_valid), array.shape)
        found = array[place]
        shown = str(found) if isinstance(found, np.generic) else repr(found)
        raise ValueError(f"{_subscript(name, place)} is {shown}, but a cell must be 0 or 1")
    return alive.view(UINT8)


def from_cells(cells: Cells, dtype: np.dtype[Any]) -> NDArray[Any]:
    """Bytes that are 0 or 1 as another type, which shares their memory if it can."""
    if dtype is UINT8:
        return cells
    return cells.view(dtype) if is_bytes(dtype) else cells.astype(dtype)


def from_buffer(shape: tuple[int, int], cells: bytes) -> Cells:
    """A read-only array over `cells`."""
    return np.frombuffer(cells, UINT8).reshape(shape)


def _expected_shape(batch: bool) -> str:
    return "(height, width)" + " or (..., height, width)" * batch


def _refuse_masked(value: object, name: str, ndim: int) -> None:
    """`numpy.asarray` drops a mask, and would let the values under it pass for cells."""
    if isinstance(value, np.ma.MaskedArray):
        if np.ma.is_masked(value):
            place = np.argwhere(np.ma.getmaskarray(value))[0]
            raise ValueError(f"{_subscript(name, place)} is masked, but a cell must be 0 or 1")
    elif ndim > 1 and isinstance(value, list | tuple):
        for index, part in enumerate(value):
            _refuse_masked(part, f"{name}[{index}]", ndim - 1)


def _subscript(name: str, place: Iterable[SupportsIndex]) -> str:
    indexes = ", ".join(map(str, place))
    return f"{name}[{indexes}]" if indexes else name
