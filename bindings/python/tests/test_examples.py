"""The examples in the docstrings and in the docs do what they say."""

import doctest
import importlib.metadata
import pathlib
import re

import distributed
import pytest
import tromino


@pytest.mark.parametrize("module", [tromino, tromino._board, tromino._answers])
def test_the_docstrings(module):
    results = doctest.testmod(module, extraglobs={"pathlib": pathlib})
    assert results.attempted > 0 and results.failed == 0


def run_the_page():
    page = (pathlib.Path(__file__).parents[3] / "docs/python.md").read_text()
    names = {"my_solver": lambda k, row, col: tromino.solve(k=k, hole=(row, col)).tolist()}
    for block in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(block, names)  # noqa: S102
    return names


def test_the_recipe_for_dask_runs_on_a_cluster():
    expected = (tromino.solve(k=14, variant=1, mark="shape") == 1).sum() // 3
    with distributed.Client(n_workers=2, threads_per_worker=1, dashboard_address=None):
        assert run_the_page()["count_tiles"](1) == expected


def test_the_wheel_has_its_version_description_and_licences():
    wheel = importlib.metadata.distribution("tromino")
    assert tromino.__version__ == wheel.version
    assert "tromino.solve" in wheel.metadata["Description"]
    assert "encoding_rs" in wheel.read_text("licenses/NOTICES.txt")
    assert (
        wheel.read_text("licenses/LICENSE")
        == (pathlib.Path(__file__).parents[3] / "LICENSE").read_text()
    )


def test_a_misleading_file_name_is_refused(tmp_path):
    with pytest.raises(ValueError, match=r"would not be a \.png file"):
        tromino.Board(2).write(tmp_path / "board.PNG")
    assert not list(tmp_path.iterdir())


def test_the_page():
    names = run_the_page()
    assert next(names["examples"](0))[1].shape == (64, 64)
    names["test_every_hole"]()
    names["my_solver"] = lambda k, row, col: tromino.solve(k=k, hole=(col, row)).tolist()
    with pytest.raises(AssertionError, match="look swapped"):
        names["test_every_hole"]()
