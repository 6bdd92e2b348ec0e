import dataclasses
import json
from pathlib import Path

import numpy as np
import pytest
from tromino import Board, explain, solve, verify

GRID = solve(8, hole=(1, 2))
FORMS = [
    lambda grid: grid,
    lambda grid: grid.tolist(),
    lambda grid: tuple(grid),
    lambda grid: np.asfortranarray(grid),
    lambda grid: np.repeat(grid[::-1], 2, axis=1)[::-1, ::2],
    *[lambda grid, name=name: grid.astype(name) for name in ["i1", ">i8", "f2", "f8", "O", "U2"]],
    lambda grid: [[int(label) or None for label in row] for row in grid],
    lambda grid: [[f"t{label}" if label else "X" for label in row] for row in grid],
    lambda grid: "".join(" ".join(map(str, row)) + "\n" for row in grid),
]


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_grid_gets_its_verdict(form):
    verdict = verify(form(GRID), k=3, hole=(1, 2))
    assert verdict, verdict
    assert (verdict.k, verdict.size, verdict.hole, verdict.fault) == (3, (8, 8), (1, 2), None)
    assert verify(form(GRID), hole=(2, 1)).fault.kind == "misplaced-hole"
    assert verify(form(GRID), k=2).fault.kind == "wrong-size"
    spoilt = GRID.copy()
    spoilt[7, 7] = 3
    assert not verify(form(spoilt))


@pytest.mark.parametrize(
    "answer",
    [
        [[1, 1], [1]],
        [[1, 1], [1, 0], []],
        [[1, 1], [1, 0], [5]],
        [["x"], [1, 1], [1, 0]],
        [["a", "b"], [1, 1], [1, 0]],
        [[1, 1], [1, np.nan]],
        [],
        [[]],
        "",
        [[1.5, 1], [1, 0]],
    ],
)
def test_what_is_no_grid_does_not_pass(answer):
    try:
        assert not verify(answer)
    except ValueError as error:
        assert "whole" in str(error)


def test_an_array_may_be_any_rectangle_or_a_stack():
    assert verify(Board((6, 9), hole=None, mark="colour"), mark="colour").size == (6, 9)
    verdict = verify(np.stack([GRID, GRID.T, GRID * 0]))
    assert (bool(verdict), verdict.valid_boards, verdict.boards) == (False, 2, 3)


def test_what_is_no_answer_raises():
    for answer, error in [
        (None, TypeError),
        ([1, 1, 1, 0], ValueError),
        (Path("gone"), FileNotFoundError),
        (np.broadcast_to(1, (1 << 20, 1 << 20)), MemoryError),
    ]:
        with pytest.raises(error):
            verify(answer)


def test_a_verdict_is_the_commands(command):
    Path("a.txt").write_text("2 2 3 3\n2 0 1 3\n4 1 1 5\n4 5 4 5\n")
    verdict = verify(Path("a.txt"))
    assert f"a.txt: {verdict}\n".encode() == command("verify a.txt")
    expected = json.loads(command("verify --json a.txt"))
    assert expected.pop("error") is None
    fields = dataclasses.asdict(verdict)
    assert json.loads(json.dumps({key: fields[key] for key in expected})) == expected
    assert "<svg" in verdict._repr_svg_() and "[4]" in repr(verdict)


def test_advice_names_keywords():
    printed = "Enter k: 1 1\n1 0\nDone\n"
    assert str(verify(printed)).endswith("(try loose=True)")
    assert verify(printed, loose=True, hole=(2, 2), base=1)


def test_an_explanations_settings_write_the_answer(command):
    command("solve -n 5x8 --hole 2,2 --tile-mark shape --alphabet w,x,y,z --sep \\t -o a.txt")
    found = explain(Path("a.txt"))
    assert found and f"{found}\n".encode() == command("explain a.txt")
    layout = dict(found.settings)
    Board(layout.pop("size"), hole=layout.pop("hole")).write("b.txt", **layout)
    assert Path("b.txt").read_bytes() == Path("a.txt").read_bytes()


def test_two_answers_are_compared():
    assert explain(GRID, GRID.astype(float).tolist())
    found = explain(GRID, solve(8, hole=(1, 2), numbering="postorder"))
    assert not found and found.differences[0].startswith("numbering")


def test_cells_are_data_and_never_text():
    rows = solve(4, hole=(1, 2)).tolist()
    assert verify([*rows, [""] * 4], k=2).fault.kind == "wrong-size"
    assert not verify([[*row, ""] for row in rows])
    assert not verify([["Board", "of", "size", "four"], *rows], loose=True)
    assert verify([[f"tile {label}, [{label}]" if label else "" for label in row] for row in rows])
    assert verify(np.array(rows).astype("S1")).hole == (1, 2)
    large = [[(1 << 63) + label if label > 1 else label - 1 for label in row] for row in rows]
    assert verify(large).hole == (1, 2)
    with pytest.raises(ValueError, match="one word each"):
        explain([["a b", "a b"], ["a b", "c"]])


def test_a_table_is_read_by_its_rows_and_not_by_its_names():
    class Table:
        def __iter__(self):
            return iter(["left", "right"])

        def __array__(self, dtype=None, copy=None):
            return np.array([["a", "a"], ["X", "a"]], dtype=dtype)

    assert verify(Table()).hole == (1, 0)


def test_a_verdict_counts_earlier_boards_and_a_folder_takes_no_keywords(tmp_path):
    assert verify("1 1\n1 1\n\n1 1\n1 0\n", k=1, loose=True).earlier_boards == 1
    with pytest.raises(ValueError, match="leave out width"):
        verify(tmp_path, width=3)
