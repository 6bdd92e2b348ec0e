"""The examples in the docstrings and in the docs do what they say."""

import doctest
import pathlib
import re

import pytest
import tromino


@pytest.mark.parametrize("module", [tromino, tromino._board, tromino._answers])
def test_the_docstrings(module):
    results = doctest.testmod(module, extraglobs={"pathlib": pathlib})
    assert results.attempted > 0 and results.failed == 0


def test_the_page():
    page = (pathlib.Path(__file__).parents[3] / "docs/python.md").read_text()
    names = {"my_solver": lambda k, row, col: tromino.solve(k=k, hole=(row, col)).tolist()}
    for block in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(block, names)  # noqa: S102
    assert next(names["examples"](0))[1].shape == (64, 64)
    names["test_every_hole"]()
    names["my_solver"] = lambda k, row, col: tromino.solve(k=k, hole=(col, row)).tolist()
    with pytest.raises(AssertionError, match="look swapped"):
        names["test_every_hole"]()
