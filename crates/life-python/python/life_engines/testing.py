"""The conformance suite, for a step function written in Python."""

import reprlib
from collections.abc import Callable
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _convert, _native
from ._arrays import step

__all__ = ["check"]

_MOST_PASTED_CELLS = 100


def check(
    step_function: Callable[[NDArray[Any]], ArrayLike],
    *,
    rule: str = "B3/S23",
    boundary: str = "dead",
    dtype: DTypeLike = "uint8",
    min_shape: _convert.Shape = (1, 1),
    max_shape: _convert.Shape | None = None,
    shape_multiple: _convert.Shape = (1, 1),
    square_only: bool = False,
    powers_of_two: bool = False,
    effort: str = "normal",
    seed: SupportsIndex = 0,
) -> str:
    """Tests a function from one board to the next, and shows the smallest board that it gets wrong.

    Args:
        step_function: Takes an array of shape (height, width), which it may change. Returns the
            next generation, as an array of any dtype or as nested lists. For a function that takes
            lists, pass `lambda board: function(board.tolist())`.
        rule: The rule that it is meant to run.
        boundary: "dead", "wrap", or "plane" if it has no edge. On the plane, it is given only
            boards on which life keeps off the outermost cells.
        dtype: The type of the arrays that it is given.
        min_shape: It is given no board lower or narrower than this (height, width).
        max_shape: Nor one that is taller or wider than this.
        shape_multiple: It is given only heights and widths that are multiples of these.
        square_only: It is given only square boards.
        powers_of_two: It is given only sides that are powers of two.
        effort: "quick" for hundreds of boards, "normal" for tens of thousands, or "thorough" for
            still more, and larger ones.
        seed: Draws other random boards.

    Returns:
        The report of a run that found no fault.

    Raises:
        AssertionError: With the report, if the function gives a wrong answer or raises an
            `Exception`. That exception is then the error's cause.
    """
    __tracebackhide__ = True  # Makes pytest show the caller's line, and not this function.
    if not callable(step_function):
        raise TypeError(f"step_function must be callable, not {reprlib.repr(step_function)}")
    cell_type = _convert.as_array(np.empty(0, dtype), "dtype").dtype
    settings = {
        "rule": rule,
        "boundary": boundary,
        "min_shape": _convert.sides("min_shape", min_shape),
        "max_shape": None if max_shape is None else _convert.sides("max_shape", max_shape),
        "shape_multiple": _convert.sides("shape_multiple", shape_multiple),
        "square_only": bool(square_only),
        "powers_of_two": bool(powers_of_two),
        "effort": effort,
        "seed": _convert.count("seed", seed),
    }
    latest_error: Exception | None = None

    def answer(shape: tuple[int, int], cells: bytes) -> bytes | str:
        nonlocal latest_error
        try:
            result = step_function(_convert.from_buffer(shape, cells).astype(cell_type))
        except Exception as error:  # noqa: BLE001 - whatever it raises goes into the report
            latest_error = error
            # A message may hold half of a surrogate pair, which Rust's strings cannot.
            message = f"it raised {type(error).__name__}: {error}"
            return message.encode(errors="backslashreplace").decode()
        return _cells_or_complaint(result, shape)

    name = getattr(step_function, "__name__", "")
    name = name if name.isidentifier() else "step_function"
    is_ok, report, failure = _native.check(answer, name, settings)
    if is_ok:
        return report

    report += "\nSizes here are width x height, and cells are (x, y), which is board[y, x].\n"
    latest_error = None
    if failure is not None:
        smallest, stands_alone = failure
        answer(*smallest)
        board = _convert.from_buffer(*smallest)
        if stands_alone and board.sum() <= _MOST_PASTED_CELLS:
            expected = step(board, rule=rule, boundary="dead" if boundary == "plane" else boundary)
            report += f"\nA test to paste:\n\n{_test_to_paste(name, board, expected, cell_type)}"
    raise AssertionError(report) from latest_error


def _cells_or_complaint(result: ArrayLike | None, shape: tuple[int, int]) -> bytes | str:
    if result is None:
        return "it returned None, and has to return the next board"
    try:
        array = _convert.as_array(result, "its result")
        if array.shape != shape:
            return f"it was given the shape {shape}, and returned {array.shape}"
        return _convert.to_cells(array, "result").tobytes()
    except (TypeError, ValueError) as error:
        return str(error)


def _test_to_paste(
    name: str, board: _convert.Cells, expected: _convert.Cells, dtype: np.dtype[Any]
) -> str:
    lines = ["def test_smallest_failure():", f'board = np.zeros({board.shape}, "{dtype}")']
    if board.any():
        rows, columns = np.nonzero(board)
        lines.append(f"board[{rows.tolist()}, {columns.tolist()}] = 1")
    lines += [
        f"after = np.asarray({name}(board))",
        f"assert after.shape == {board.shape} and np.isin(after, [0, 1]).all()",
        f"assert np.argwhere(after).tolist() == {np.argwhere(expected).tolist()}",
    ]
    return "\n    ".join(lines)
