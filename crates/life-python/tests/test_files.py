import errno
import gzip
import io
import os
from functools import partial
from pathlib import Path
from tempfile import NamedTemporaryFile

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from reference import GLIDER, random_board

from life_engines import Life, read, write

GLIDER_RLE = "x = 3, y = 3\nbo$2bo$3o!"
TEXT_FILE = partial(NamedTemporaryFile, "w+")


def parse(text, **options):
    return read(io.StringIO(text), **options)


@pytest.mark.parametrize("name", ["a.rle", "a.mc", "a.rle.gz", "no ending", "a.gz", "ü.RLE"])
def test_a_life_comes_back_whole(tmp_path, name):
    life = Life(random_board((20, 70)), "B36/S23", "wrap")
    life.advance(3)
    write(tmp_path / name, life)
    back = read(str(tmp_path / name), engine="sparse")
    assert_array_equal(back, life)
    assert (back.rule, back.boundary, back.generation) == ("B36/S23", "wrap", 3)
    assert back.engine == "sparse"


@pytest.mark.parametrize("format", [None, "rle", "cells", "picture", "digits", "macrocell"])
@pytest.mark.parametrize("opener", [io.StringIO, io.BytesIO, TEXT_FILE])
def test_an_array_comes_back_from_an_open_file(format, opener):
    board = random_board((5, 9)).astype(float)
    with opener() as file:
        write(file, board, format)
        file.seek(0)
        assert_array_equal(read(file), board)


def test_the_ending_chooses_the_format_unless_one_is_given(tmp_path):
    write(tmp_path / "a.cells.gz", GLIDER)
    assert gzip.decompress((tmp_path / "a.cells.gz").read_bytes()).endswith(b".O.\n..O\nOOO\n")
    write(tmp_path / "a.rle", GLIDER, "digits")
    assert (tmp_path / "a.rle").read_text() == "010\n001\n111\n"


@pytest.mark.parametrize("name", ["a.csv", "a.jpg", "a.npy", "a.json.gz"])
def test_another_ending_is_refused_unless_a_format_is_given(tmp_path, name):
    with pytest.raises(ValueError, match=f"{name}.*pass a format"):
        write(tmp_path / name, GLIDER)
    assert not list(tmp_path.iterdir())
    write(tmp_path / name, GLIDER, "rle")
    assert_array_equal(read(tmp_path / name), GLIDER)


def test_swapped_arguments_are_told_that_the_file_is_wrong(tmp_path):
    with pytest.raises(TypeError, match="file must be a path or an open file, not Life"):
        write(Life(GLIDER), tmp_path / "a.rle")


def test_what_numpy_saves_is_read(tmp_path):
    np.savetxt(tmp_path / "a.csv", GLIDER, delimiter=",")
    assert_array_equal(read(tmp_path / "a.csv"), GLIDER)


def test_the_board_and_the_place_can_be_chosen():
    assert_array_equal(parse(GLIDER_RLE, margin=2), np.pad(GLIDER, 2))
    assert_array_equal(parse(GLIDER_RLE, shape=(5, 7)), np.pad(GLIDER, [(1, 1), (2, 2)]))
    assert_array_equal(parse(GLIDER_RLE, shape=(5, 7), at=(0, 3)), np.pad(GLIDER, [(0, 2), (3, 1)]))


def test_the_rule_and_the_boundary_can_be_replaced():
    text = "x = 3, y = 1, rule = B2-a/S12:K8*,6\n3o!"
    with pytest.raises(ValueError, match="pass a rule"):
        parse(text)
    with pytest.raises(ValueError, match="pass a boundary"):
        parse(text, rule="Seeds")
    life = parse(text, rule="Seeds", boundary="wrap")
    assert (life.rule, life.boundary, life.shape) == ("B2/S", "wrap", (6, 8))


def test_a_doubt_and_a_loss_are_warnings_at_the_callers_line(tmp_path):
    with pytest.warns(UserWarning, match="!") as doubts:
        life = parse(GLIDER_RLE.rstrip("!"), boundary="wrap")
    with pytest.warns(UserWarning, match="does not keep the wrapping boundary") as losses:
        write(tmp_path / "a.cells", life, "picture")
    assert [warning.filename for warning in [*doubts, *losses]] == [__file__] * 2
    assert_array_equal(read(tmp_path / "a.cells"), GLIDER)


def test_a_small_file_cannot_ask_for_any_size():
    text = "x = 1000000, y = 1000000\no!"
    with pytest.raises(MemoryError, match="pass a larger max_cells"):
        parse(text, margin=0)
    assert parse(text, margin=0, max_cells=10**12).population == 1


def test_a_saved_vast_board_opens_unless_the_engine_stores_every_cell(tmp_path):
    life = Life.empty((10**6, 10**6))
    life[7, 9] = 1
    write(tmp_path / "vast.rle", life)
    assert read(tmp_path / "vast.rle").bounding_box == np.s_[7:8, 9:10]
    with pytest.raises(MemoryError, match="over the limit"):
        read(tmp_path / "vast.rle", engine="bitpacked")


@pytest.mark.parametrize(
    ("options", "kind", "message"),
    [
        ({"shape": (2, 2)}, ValueError, "does not fit"),
        ({"shape": (9, 9), "margin": 1}, ValueError, "not both"),
        ({"margin": -1}, ValueError, "margin must be"),
        ({"margin": 2**64 - 1}, MemoryError, "."),
        ({"at": (2**63 - 1, 1 - 2**63), "margin": 0}, ValueError, "does not fit"),
        ({"at": (2**63 - 1, 1 - 2**63)}, ValueError, "too far out"),
        ({"at": (2**63, 0)}, ValueError, "at must be"),
        ({"engine": "fast"}, ValueError, "unknown engine"),
        ({"rule": 3}, TypeError, "rule"),
    ],
)
def test_a_bad_option_is_named(options, kind, message):
    with pytest.raises(kind, match=message):
        parse(GLIDER_RLE, **options)


def test_a_bad_file_is_named(tmp_path):
    path = tmp_path / "bad.rle"
    with pytest.raises(FileNotFoundError, match=r"bad\.rle"):
        read(path)
    path.write_text("x = 3, y = 3\nbo$2b?o!")
    with pytest.raises(ValueError, match=r"bad\.rle: line 2, column 6"):
        read(path)
    with pytest.raises(IsADirectoryError):
        read(tmp_path)
    with pytest.raises(TypeError, match="a path or an open file, not bytes"):
        read(GLIDER_RLE.encode())


@pytest.mark.parametrize(
    ("use", "name", "number"),
    [
        (read, "missing.rle", errno.ENOENT),
        (read, "folder", errno.EISDIR),
        (partial(write, board=GLIDER), "missing/new.rle", errno.ENOENT),
        (partial(write, board=GLIDER), "folder", errno.EISDIR),
        (partial(write, board=GLIDER), "locked.rle", errno.EACCES),
        (partial(write, board=GLIDER), "locked.rle/new.rle", errno.ENOTDIR),
    ],
)
def test_an_os_error_has_its_number_and_its_file(tmp_path, use, name, number):
    (tmp_path / "folder").mkdir()
    (tmp_path / "locked.rle").touch(0o444)
    with pytest.raises(OSError) as failure:
        use(tmp_path / name)
    error = failure.value
    assert (error.errno, error.filename) == (number, str(tmp_path / name))
    assert type(error) is type(OSError(number, "")) and str(error).count(error.filename) == 1


class Trickle(io.RawIOBase):
    """Takes only a few bytes at a time."""

    taken = b""

    def writable(self):
        return True

    def write(self, contents):
        self.taken += bytes(contents[:7])
        return len(contents[:7])


@pytest.mark.parametrize("wrap", [lambda raw: raw, partial(io.TextIOWrapper, encoding="utf-8")])
def test_a_short_write_is_carried_on(wrap):
    board, raw = random_board((20, 30)), Trickle()
    write(wrap(raw), board)
    assert_array_equal(read(io.BytesIO(raw.taken)), board)


@pytest.mark.skipif(os.name != "posix", reason="needs pipes that do not block")
@pytest.mark.parametrize("buffering", [0, -1])
def test_a_stream_that_would_block_is_an_error_and_not_part_of_a_board(buffering):
    ends = os.pipe()
    for end in ends:
        os.set_blocking(end, False)
    with open(ends[0], "rb", buffering) as source, open(ends[1], "wb", 0) as sink:
        with pytest.raises(BlockingIOError):
            write(sink, random_board((2000, 1023)), "digits")
        with pytest.raises(BlockingIOError):
            read(source)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_an_os_error():
    with pytest.raises(OSError, match="/dev/full") as failure:
        write("/dev/full", random_board((500, 500)))
    assert (failure.value.errno, failure.value.filename) == (errno.ENOSPC, "/dev/full")


def test_a_failed_write_leaves_the_old_file(tmp_path):
    path = tmp_path / "old.rle"
    path.write_text(GLIDER_RLE)
    with pytest.raises(ValueError, match="is 2"):
        write(path, [[2]])
    with pytest.raises(ValueError, match="unknown format"):
        write(path, [[1]], "jpeg")
    with pytest.raises(MemoryError, match="choose rle"):
        write(path, Life.empty((10**6, 10**6)), "cells")
    with pytest.raises(FileNotFoundError):
        write(tmp_path / "missing" / "new.rle", GLIDER)
    with pytest.raises(IsADirectoryError):
        write(tmp_path, GLIDER)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], GLIDER_RLE)


def test_alive_names_the_live_symbol():
    with pytest.raises(ValueError, match="pass alive"):
        read(io.StringIO("0,255,0\n0,0,255"))
    assert read(io.StringIO("0,255,0\n0,0,255"), alive=255)[...].tolist() == [[0, 1, 0], [0, 0, 1]]
