"""Reads and writes all of an open file, however little it passes in one call."""

import codecs
import errno
import io
import os
import stat
from collections.abc import Callable
from typing import Any


def read_all(file: Any) -> bytes:
    """The rest of a file of text or of bytes."""
    pieces = [file.read()]
    # A file that does not block returns what has arrived so far, which may look like a whole board.
    while pieces[-1] and not _blocks(file):
        pieces.append(file.read())
    if pieces[-1] is None:
        raise BlockingIOError(errno.EAGAIN, "the file does not block, and has not ended yet")
    return b"".join(piece.encode() if isinstance(piece, str) else piece for piece in pieces)


def writer(file: Any) -> Callable[[bytes], None]:
    """A function that writes each piece of some UTF-8 in full, to a file of text or of bytes."""
    # Only a text file has an encoding. Its class is no guide, since it may be a wrapper.
    if not hasattr(file, "encoding"):
        return lambda piece: _write_all(file, piece)
    decode = codecs.getincrementaldecoder("utf-8")().decode
    if not isinstance(getattr(file, "buffer", None), io.RawIOBase):
        return lambda piece: _write_all(file, decode(piece))
    # Text straight over a raw stream, as under `python -u`, would hide a short write.
    file.flush()
    encode = codecs.getincrementalencoder(file.encoding)(file.errors).encode
    return lambda piece: _write_all(file.buffer, encode(decode(piece)))


def open_stream(path: str) -> io.FileIO | None:
    """Opens `path` for writing if it is a pipe or a device, and not a file to be replaced.

    These can keep us waiting, and only Python's own calls stop waiting at Ctrl-C.
    """
    try:
        found = os.stat(path)
    except OSError:
        return None
    if stat.S_ISREG(found.st_mode) or stat.S_ISDIR(found.st_mode):
        return None
    # Standard output may be a socket, which cannot be opened again.
    if path in ("/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"):
        return io.FileIO(1, "w", closefd=False)
    return io.FileIO(path, "a")


def _write_all(file: Any, rest: bytes | str) -> None:
    while rest:
        taken = file.write(rest)
        # Many objects that stand in for a file take everything, and return no count.
        if type(taken) is not int and not isinstance(file, io.RawIOBase) and _blocks(file):
            return
        if not taken:
            raise BlockingIOError(errno.EAGAIN, "the file does not block, and took only a part")
        rest = rest[taken:]


def _blocks(file: Any) -> bool:
    try:
        return os.get_blocking(file.fileno())
    except (AttributeError, OSError, TypeError):
        return True
