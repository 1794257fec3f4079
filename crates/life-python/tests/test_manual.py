"""The examples in the manual, the README and the docstrings give what they say."""

import doctest
import re
from pathlib import Path

import pytest

import life_engines

CRATE = Path(__file__).resolve().parents[1]


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE
    )


def assert_examples_hold(text, names):
    examples = doctest.DocTestParser().get_doctest(text, names, "examples", None, 0)
    results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert results.attempted > 0 and results.failed == 0


@pytest.mark.parametrize("page", [CRATE.parents[1] / "docs/python.md", CRATE / "README.md"])
def test_a_page(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert_examples_hold("\n".join(blocks(page, "pycon")), {})


def test_the_docstrings():
    names = {name: getattr(life_engines, name) for name in life_engines.__all__}
    docstrings = [item.__doc__ for item in [life_engines, *names.values()]]
    assert_examples_hold("\n\n".join(docstrings), names)
