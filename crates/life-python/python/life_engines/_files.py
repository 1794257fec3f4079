"""Pattern files."""

import os
import warnings
import zlib
from typing import IO, Any, SupportsIndex, TypeAlias

from numpy.typing import ArrayLike

from . import _convert, _native, _streams
from ._life import Life

File: TypeAlias = str | os.PathLike[str] | IO[str] | IO[bytes]

# This asks zlib for the header of a gzip file.
_GZIP = 16 + zlib.MAX_WBITS


def read(
    file: File,
    *,
    shape: _convert.Shape | None = None,
    margin: SupportsIndex | None = None,
    at: tuple[SupportsIndex, SupportsIndex] | None = None,
    rule: str | None = None,
    boundary: str | None = None,
    engine: str = "auto",
    max_cells: SupportsIndex | None = None,
    alive: str | int | None = None,
) -> Life:
    """Returns the board in a pattern file, with the file's rule, boundary and generation.

    The format is told by content: RLE, plaintext, Life 1.05 or 1.06, macrocell, MCell, rows of
    characters such as ".#." or "010", CSV, TSV, an array in JSON or source code, or a PNG, PBM
    or PGM image, plain or gzipped. Anything doubtful in the file is a `UserWarning`.

    A picture or a table is its own board, and so is a file that states one. Any other pattern runs
    on the open plane, unless `shape`, `margin` or `boundary` asks for a board.

    Args:
        file: A path or an open file. For text that you have, pass `io.StringIO(text)`.
        shape: The board's (height, width).
        margin: Instead of `shape`, the dead cells to add on each side of the file's board, or of
            its pattern. With 0, a pattern gets a board that just fits it.
        at: The (y, x) of the pattern's top left corner. Without it, the pattern goes where Golly
            would put it, which is usually the middle.
        rule: Replaces the file's rule.
        boundary: Replaces the file's boundary: "dead", "wrap", or "plane" to drop its board.
        engine: One of `engines()`.
        max_cells: The most cells that the board may have. Without it that is 2**34, but a sparse
            board that `write` saved opens at any size.
        alive: The live symbol of a picture, a table or an array, where that is not plain. For an
            image, "light" or "dark".

    Raises:
        ValueError: If the file is no pattern, or a live cell would fall outside the board.
    """
    options = {
        "shape": None if shape is None else _convert.sides("shape", shape),
        "margin": None if margin is None else _convert.count("margin", margin),
        "at": None if at is None else _place(at),
        "rule": rule,
        "boundary": boundary,
        "engine": engine,
        "alive": None if alive is None else str(alive),
        "max_cells": None if max_cells is None else _convert.count("max_cells", max_cells),
    }
    if shape is not None and margin:
        raise ValueError("give shape or margin, not both")
    if isinstance(file, str | os.PathLike):
        source: str | bytes = os.fsdecode(file)
    else:
        source = _streams.read_all(_opened(file, "read"))
    board, doubts = _native.read(source, options)
    for doubt in doubts:
        warnings.warn(doubt, stacklevel=2)
    return Life._of(board)


def write(
    file: File,
    board: Life | ArrayLike,
    format: str | None = None,
    *,
    generations: SupportsIndex | None = None,
    every: SupportsIndex | None = None,
    fps: SupportsIndex | None = None,
    scale: SupportsIndex | None = None,
) -> None:
    """Writes a pattern file or an image. Whatever a pattern's format cannot keep is a `UserWarning`.

    Args:
        file: A path or an open file. A path is replaced whole or not at all, and is gzipped if it
            ends in ".gz".
        board: A `Life`, or an array, which is saved under Conway's rule with a dead boundary.
        format: "rle", "cells", "picture" (text, as in ".#."), "digits", "life106", "macrocell",
            "png" or "gif". Without it, the path's ending decides: ".rle", ".cells", ".txt", ".lif",
            ".life", ".mc", ".png" or ".gif". Any other is a `ValueError`. An open file, or a path
            with no ending, gets RLE.
        generations: How many steps a GIF shows. Without it that is 1. A `Life` does not move.
        every: The generations from one frame to the next. Without it there are about 300 frames.
        fps: The frames in a second, from 1 to 50. Without it that is 20.
        scale: The pixels to the side of a cell in an image. Without it, what suits the board.
    """
    out = os.fsdecode(file) if isinstance(file, str | os.PathLike) else _opened(file, "write")
    life = board if isinstance(board, Life) else Life(board, engine="bitpacked")
    image = format or (os.path.splitext(out)[1][1:].lower() if isinstance(out, str) else None)
    if image != "gif" and any(given is not None for given in (generations, every, fps)):
        raise ValueError("generations, every and fps are for a GIF")
    if image in ("png", "gif"):
        steps = _convert.count("generations", 1 if generations is None else generations)
        limits = ("scale", scale, 2**14), ("every", every, 2**64 - 1), ("fps", fps, 50)
        options = tuple(_from_one_to(*limit) for limit in limits)
        return _write_image(out, life, steps if image == "gif" else None, options)
    if scale is not None:
        raise ValueError("scale is for a PNG or a GIF")
    with life._lock():
        if isinstance(out, str):
            losses = _save(life._board, out, _native.format_for(out) if format is None else format)
        else:
            format = "rle" if format is None else format
            losses = _native.send(life._board, _streams.writer(out), format)
    if losses:
        warnings.warn(f"this format does not keep {', '.join(losses)}", stacklevel=2)


def _from_one_to(name: str, value: SupportsIndex | None, most: int) -> int | None:
    number = None if value is None else _convert.integer(name, value)
    if number is not None and not 1 <= number <= most:
        raise ValueError(f"{name} must be from 1 to {most}, not {number}")
    return number


def _write_image(out: Any, life: Life, steps: int | None, options: tuple[int | None, ...]) -> None:
    if not isinstance(out, str) and hasattr(out, "encoding"):
        raise TypeError("an image needs a file that is open for bytes")
    with life._lock():
        contents, thinned_to = _native.draw(life._board, steps, options)
    if not isinstance(out, str):
        _streams.writer(out)(contents)
    elif stream := _streams.open_stream(out):
        with stream:
            _streams.writer(stream)(contents)
    else:
        _native.save_bytes(out, contents)
    if thinned_to is not None:
        warnings.warn(f"to fit, the GIF has one frame in {thinned_to} generations", stacklevel=3)


def _save(board: _native.Board, path: str, format: str) -> list[str]:
    stream = _streams.open_stream(path)
    if stream is None:
        return _native.save(board, path, format)
    with stream:
        put = _streams.writer(stream)
        try:
            if not path.lower().endswith(".gz"):
                return _native.send(board, put, format)
            gzip = zlib.compressobj(wbits=_GZIP)
            losses = _native.send(board, lambda piece: put(gzip.compress(piece)), format)
            put(gzip.flush())
        except OSError as error:
            error.filename = path
            raise
    return losses


def _opened(file: object, method: str) -> Any:
    if not hasattr(file, method):
        raise TypeError(f"file must be a path or an open file, not {type(file).__name__}")
    return file


def _place(at: tuple[SupportsIndex, SupportsIndex]) -> tuple[int, ...]:
    place = tuple(_convert.integer("each part of at", index) for index in at)
    if len(place) != 2 or max(map(abs, place)) >= 2**63:
        raise ValueError(f"at must be (y, x), each within 64 bits, not {place}")
    return place
