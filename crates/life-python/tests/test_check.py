import numpy as np
import pytest
from reference import convolved

from life_engines import step
from life_engines.testing import check


def report_on(function, **settings):
    with pytest.raises(AssertionError) as failure:
        check(function, **{"effort": "quick", **settings})
    return str(failure.value)


def wrapping(board):
    return convolved(board, boundary="wrap")


def test_step_passes_the_whole_suite():
    report = check(step)
    assert int(report.split()[-2]) > 10_000 and "No fault found" in report
    assert "program" not in report


def test_scipy_passes_under_the_stated_rule_and_boundary():
    def high_life(board):
        return convolved(board, 1, "B36/S23", "wrap").tolist()

    assert "No fault" in check(high_life, rule="HighLife", boundary="wrap", effort="quick")
    assert "No fault" in check(wrapping, boundary="plane", effort="quick")


def test_a_fault_is_shrunk_and_explained_in_pythons_terms():
    report = report_on(wrapping)
    assert "wrapping fails the check" in report and "Smallest case" in report
    assert 'say so with `boundary="wrap"`' in report
    assert "--" not in report and "printf" not in report


@pytest.mark.parametrize(
    ("function", "advice"),
    [
        (lambda board: step(board, 1, "B36/S23", "wrap"), '`rule="B36/S23"`'),
        (lambda board: wrapping(board) if min(board.shape) > 2 else board, "`min_shape=(3, 3)`"),
    ],
)
def test_advice_names_our_arguments(function, advice):
    assert advice in report_on(function, boundary="wrap")


def test_the_test_to_paste_fails_until_the_fault_is_fixed():
    source = report_on(wrapping, dtype=bool).split("A test to paste:")[1]
    names = {"np": np, "wrapping": wrapping}
    exec(source, names)  # noqa: S102
    with pytest.raises(AssertionError):
        names["test_smallest_failure"]()
    names["wrapping"] = convolved
    names["test_smallest_failure"]()


def test_no_test_is_offered_for_a_fault_that_does_not_repeat():
    calls = []

    def once(board):
        calls.append(board)
        return 1 - step(board) if len(calls) == 8 else step(board)

    report = report_on(once)
    assert "passes when it is tried again" in report and "paste" not in report


def test_the_text_of_an_exception_is_quoted_as_it_is():
    def complaining(board):
        raise ValueError("use `--min-size 3x3`\nTo find it again, ask")

    assert "use `--min-size 3x3`\nTo find it again, ask" in report_on(complaining)


def test_a_function_may_overwrite_its_input_or_reuse_its_output():
    outputs = {}

    def in_place(board):
        board[:] = step(board)
        return board

    def reusing(board):
        output = outputs.setdefault(board.shape, board)
        output[:] = step(board)
        return output

    assert all("No fault" in check(function, effort="quick") for function in (in_place, reusing))


@pytest.mark.parametrize(
    ("function", "complaint"),
    [
        (lambda board: None, "returned None"),
        (lambda board: step(board)[1:], "given the shape (1, 1), and returned (0, 1)"),
        (lambda board: step(board).ravel(), "and returned (1,)"),
        (lambda board: step(board) * 255, "is 255, but a cell must be 0 or 1"),
        (lambda board: [[0], [0, 0]], "not rectangular"),
        (lambda board: "dead", "must hold bools"),
    ],
)
def test_a_result_that_is_no_board_is_a_failure(function, complaint):
    assert complaint in report_on(function)


def test_an_exception_is_shrunk_and_becomes_the_cause():
    def narrow(board):
        if board.shape[1] > 5:
            raise IndexError(f"{board.shape} is too wide \ud800")
        return step(board)

    with pytest.raises(AssertionError, match=r"raised IndexError: \(1, 6\) is too wide") as failure:
        check(narrow, effort="quick")
    assert str(failure.value.__cause__).startswith("(1, 6) is too wide")


@pytest.mark.parametrize("kind", [KeyboardInterrupt, SystemExit])
@pytest.mark.parametrize("function", [step, wrapping])
def test_an_interrupt_ends_the_run_at_once(kind, function):
    calls = []

    def interrupted(board):
        calls.append(board)
        if len(calls) == 10:
            raise kind
        return function(board)

    with pytest.raises(kind):
        check(interrupted)
    assert len(calls) == 10


def seen_by_a_function(**settings):
    boards = []
    check(lambda board: boards.append(board) or step(board), effort="quick", **settings)
    return boards


def test_the_stated_shapes_and_dtype_are_kept_to():
    limits = {"min_shape": (4, 9), "max_shape": (6, 12), "shape_multiple": (2, 3)}
    boards = seen_by_a_function(dtype=np.float32, **limits)
    assert {board.shape for board in boards} <= {(4, 9), (4, 12), (6, 9), (6, 12)}
    assert {board.dtype.name for board in boards} == {"float32"}
    boards = seen_by_a_function(square_only=True, powers_of_two=True)
    assert {board.shape for board in boards} <= {(2**power,) * 2 for power in range(14)}


def test_the_seed_decides_the_boards():
    def drawn(seed):
        return [board.tobytes() for board in seen_by_a_function(seed=seed)]

    assert drawn(1) == drawn(1) != drawn(2)


@pytest.mark.parametrize(
    ("settings", "kind", "message"),
    [
        ({"min_shape": (9, 9), "max_shape": (3, 3)}, ValueError, "allow no board"),
        ({"shape_multiple": (2047, 2048), "square_only": True}, ValueError, "allow no board"),
        ({"min_shape": (10**9, 1)}, ValueError, "from 1 to 2048"),
        ({"shape_multiple": (0, 1)}, ValueError, "from 1 to 2048"),
        ({"rule": "B0/S", "boundary": "plane"}, ValueError, "no case on the plane"),
        ({"boundary": "mirror"}, ValueError, "mirror"),
        ({"effort": "slow"}, ValueError, "unknown effort"),
        ({"dtype": str}, TypeError, "dtype must hold"),
    ],
)
def test_a_bad_setting_is_named(settings, kind, message):
    with pytest.raises(kind, match=message):
        check(step, **settings)
