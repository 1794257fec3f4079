"""Ctrl-C, threads, `fork` and a shortage of memory. A time limit here only ends a hang."""

import io
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import numpy as np
import pytest
from reference import ENGINES

from life_engines import Life, read, settle, soup, step, write

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="uses signals, fork and /proc"),
    pytest.mark.filterwarnings("ignore:.*multi-threaded.*fork:DeprecationWarning"),
]

CHAOS = {"rule": "B2/S", "boundary": "wrap"}
"""A soup never repeats under these, so a long run ends only when it is stopped."""
FOR_EVER = 10**18


@contextmanager
def stopped_by(handler=signal.default_int_handler):
    """Another thread sends the signal, which it can do only if the GIL has been released."""
    previous = signal.signal(signal.SIGINT, handler)
    timer = threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT))
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            yield
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, previous)


@pytest.mark.parametrize(
    ("run", "shape", "generations"),
    [
        (step, (100, 100), FOR_EVER),
        (step, (3, 100, 100), FOR_EVER),
        (step, (20_000, 32, 32), 10**6),
        (settle, (100, 100), None),
        (settle, (2000, 32, 32), None),
    ],
)
def test_ctrl_c_stops_a_function(run, shape, generations):
    board = soup(shape, 1)
    with stopped_by():
        run(board, generations, **CHAOS)


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("method", [Life.advance, Life.settle])
def test_ctrl_c_leaves_a_life_at_the_generation_that_it_states(engine, method):
    board = soup((100, 100), 1)
    life = Life(board, engine=engine, **CHAOS)
    with stopped_by():
        method(life, FOR_EVER)
    life.advance()
    assert np.array_equal(life, step(board, life.generation, **CHAOS))


@pytest.mark.parametrize("name", ["old.cells", "old.cells.gz"])
def test_ctrl_c_stops_a_write_and_leaves_the_old_file(tmp_path, name):
    path, life = tmp_path / name, Life.empty((10**5, 10**5))
    path.write_text("old")
    with stopped_by():
        write(path, life)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")


def test_ctrl_c_stops_a_write_that_waits_for_a_pipe(tmp_path):
    board, path = soup((2000, 2000), 1), tmp_path / "pipe"
    os.mkfifo(path)
    with stopped_by():
        write(path, board)
    with open(path, "r+b", buffering=0) as pipe:
        for file in (path, f"/dev/fd/{pipe.fileno()}", pipe):
            with stopped_by():
                write(file, board)


@pytest.mark.parametrize("name", ["pipe", "pipe.mc.gz"])
def test_a_named_pipe_gets_what_a_file_would(tmp_path, name):
    board, path = soup((600, 600), 1), tmp_path / name
    os.mkfifo(path)
    with ThreadPoolExecutor(1) as pool:
        contents = pool.submit(path.read_bytes)
        write(path, board)
    assert contents.result().startswith(b"\x1f\x8b") == name.endswith(".gz")
    assert np.array_equal(read(io.BytesIO(contents.result())), board)


def test_standard_output_can_be_named():
    assert run_python(' le.write("/dev/stdout", [[1, 0]], "digits"); print("end")') == "10\nend"


def test_a_signal_handler_cannot_see_a_board_in_mid_step():
    life = Life(soup((100, 100), 1), **CHAOS)

    def handler(*_):
        with pytest.raises(RuntimeError, match="middle of a call"):
            life.advance()
        raise KeyboardInterrupt

    with stopped_by(handler):
        life.advance(FOR_EVER)


def test_threads_take_turns_with_one_life():
    board = soup((300, 300), 1)
    life = Life(board)
    possible = {step(board, 10 * turns).tobytes() for turns in range(1, 41)}

    def advance_and_look(_):
        life.advance(10)
        return np.asarray(life).tobytes()

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(advance_and_look, range(40))) <= possible
    assert life.generation == 400 and np.array_equal(life, step(board, 400))


def in_a_fork(work):
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=lambda: sender.send(work()))
    child.start()
    sender.close()
    try:
        assert receiver.poll(120), "the child hangs"
        return receiver.recv()
    finally:
        child.kill()
        child.join()


def use_every_engine():
    """Each of these is large enough to be shared among threads, except on the reference."""
    board, batch = soup((2048, 2048), 1), soup((8192, 24, 24), 1)
    results = [step(board, 30), step(batch, 30), settle(batch, 100).period]
    for engine in ENGINES:
        life = Life(board[:200, :200] if engine in ("naive", "hashlife") else board, engine=engine)
        life.advance(30)
        life.settle(4)
        results.append(life[:])
    return [int(result.sum()) for result in results]


def test_a_child_of_fork_works_after_its_parent_has_used_threads():
    expected = use_every_engine()
    assert in_a_fork(use_every_engine) == expected
    assert use_every_engine() == expected


@pytest.mark.skipif(os.cpu_count() == 1, reason="one core needs no threads")
def test_that_work_does_start_threads():
    code = """
        before = len(os.listdir("/proc/self/task"))
        le.step(le.soup((2048, 2048), 1), 30)
        print(len(os.listdir("/proc/self/task")) - before)
    """
    assert run_python(code, RAYON_NUM_THREADS="3") == "3"


@pytest.mark.parametrize("engine", ["parallel", "sparse", "auto"])
def test_a_child_of_fork_carries_on_with_its_parents_life(engine):
    life = Life(soup((2048, 2048), 1), engine=engine)
    life.advance(30)

    def carry_on():
        life.advance(30)
        return life.population

    assert in_a_fork(carry_on) == carry_on()


def test_a_child_of_fork_does_not_wait_for_a_thread_that_it_lacks():
    life, found = Life(soup((100, 100), 1), **CHAOS), []

    def look():
        try:
            return life.population
        except RuntimeError as error:
            return str(error)

    def fork_and_stop():
        while not found or isinstance(found[-1], int):
            found.append(in_a_fork(look))
        os.kill(os.getpid(), signal.SIGINT)

    thread = threading.Thread(target=fork_and_stop)
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        thread.start()
        life.advance(FOR_EVER)
    signal.signal(signal.SIGINT, previous)
    thread.join()
    assert "middle of a call" in found[-1]


def run_python(code, **environment):
    code = f"import os, life_engines as le, numpy as np\nif True:{code}"
    options = {"env": os.environ | environment, "capture_output": True, "text": True}
    done = subprocess.run([sys.executable, "-c", code], check=False, timeout=120, **options)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.strip()


def test_python_can_exit_while_a_daemon_thread_is_stepping():
    code = f"""
        import threading, time
        run = (le.soup((100, 100), 1), {FOR_EVER}, "B2/S", "wrap")
        threading.Thread(target=le.step, args=run, daemon=True).start()
        time.sleep(0.1)
        print("done")
    """
    assert run_python(code) == "done"


def test_running_out_of_memory_is_a_memory_error():
    code = """
        import copy, pickle, resource
        board = le.soup((16384, 16384), 1)
        lives = [le.Life(board, engine=engine) for engine in ("naive", "bitpacked", "sparse")]
        calls = [(le.step, board), (le.settle, board), (pickle.dumps, lives[1])]
        calls += [(le.Life, board, "Life", "dead", engine) for engine in le.engines()]
        calls += [(use, life) for life in lives for use in (copy.copy, le.Life.settle, np.asarray)]
        in_use = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (in_use + (16 << 20), -1))
        for function, *arguments in calls:
            try:
                function(*arguments)
                print("no error from", function)
            except MemoryError:
                pass
        print(le.step([[1, 1], [1, 0]]).sum(), lives[1].population == np.count_nonzero(board))
    """
    assert run_python(code, RAYON_NUM_THREADS="1") == "4 True"
